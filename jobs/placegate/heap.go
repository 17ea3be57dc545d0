package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// roomyHeapBytes is how far a small heap may grow between collections. With the program's own size, that stays under 2 GiB.
	roomyHeapBytes = 1400 << 20
	// A heap grows by between these shares of what is live. The least is Go's default, which a large heap keeps.
	leastGrowthPercent, mostGrowthPercent = 100, 400
	heapCheckInterval                     = 20 * time.Millisecond
)

// collectSeldom lets the heap grow further between collections while it is small, until the context ends.
// At Go's default, a fifth of a night goes on marking the same tables again and again.
func collectSeldom(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		ticker := time.NewTicker(heapCheckInterval)
		defer ticker.Stop()
		for percent := leastGrowthPercent; ctx.Err() == nil; <-ticker.C {
			metrics.Read(live)
			if next := growthPercent(live[0].Value.Uint64()); next != percent {
				percent = next
				debug.SetGCPercent(percent)
			}
		}
	}()
}

func growthPercent(liveBytes uint64) int {
	const whole = 100
	percent := int(whole*roomyHeapBytes/max(liveBytes, whole<<10)) - whole
	return min(max(percent, leastGrowthPercent), mostGrowthPercent)
}
