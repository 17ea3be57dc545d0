package main

import "testing"

func TestOnlyASmallHeapGrowsBeyondTheDefault(t *testing.T) {
	for liveMiB, want := range map[uint64]int{0: 400, 100: 400, 350: 300, 560: 150, 700: 100, 5000: 100} {
		if got := growthPercent(liveMiB << 20); got != want {
			t.Errorf("%d MiB may grow by %d%%, want %d%%", liveMiB, got, want)
		}
	}
}
