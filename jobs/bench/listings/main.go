//go:build unix

// Listings times `placegate check` on 100,000 listings and on a million, in a made-up city. It prints a Markdown table.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	fewer, more = 100_000, 1_000_000
	// mostRatio is the target for the time of the larger file over that of the smaller.
	mostRatio = 12
)

func main() {
	placegate := flag.String("placegate", "build/placegate", "the program to time")
	flag.Parse()
	if err := run(*placegate); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(placegate string) error {
	dir, err := os.MkdirTemp("", "placegate-bench-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	city, places, workspace := newCity(), filepath.Join(dir, "places.csv"), filepath.Join(dir, "city")
	if err := writeCSV(places, city.places()); err != nil {
		return err
	}
	for _, args := range [][]string{{"init", workspace, "--table", places}, {"run", "-C", workspace}} {
		if output, err := exec.Command(placegate, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", args, err, output)
		}
	}

	fmt.Printf("%s named buildings in %d communities, on %d cores.\n\n",
		humanize.Comma(int64(len(city.buildings))), len(city.communities), runtime.NumCPU())
	fmt.Println("| Listings | Time | CPU time | Peak memory | Accepted |\n|---|---|---|---|---|")
	walls, cpus := map[int]time.Duration{}, map[int]time.Duration{}
	for _, count := range []int{fewer, more} {
		feed := filepath.Join(dir, strconv.Itoa(count)+".csv")
		if err := writeCSV(feed, city.listings(count)); err != nil {
			return err
		}
		check := exec.Command(placegate, "check", "-C", workspace, feed, "-o", filepath.Join(dir, "checked.parquet"), "--format", "jsonl")
		if walls[count], err = timeCheck(check); err != nil {
			return err
		}
		cpus[count] = cpuTime(check.ProcessState)
	}
	fmt.Printf("\nA million take %.1f times as long as 100,000, and %.1f times the CPU; the target is at most %d.\n",
		walls[more].Seconds()/walls[fewer].Seconds(), cpus[more].Seconds()/cpus[fewer].Seconds(), mostRatio)
	return nil
}

func cpuTime(state *os.ProcessState) time.Duration {
	return state.UserTime() + state.SystemTime()
}

// timeCheck runs a check, prints its row of the table, and returns its wall time.
func timeCheck(check *exec.Cmd) (time.Duration, error) {
	check.Stderr = os.Stderr
	started := time.Now()
	output, err := check.Output()
	wall := time.Since(started)
	var summary struct {
		Listings int64
		Regions  struct{ Accept int64 }
	}
	if err == nil {
		err = json.Unmarshal(output, &summary)
	}
	if err != nil {
		return 0, fmt.Errorf("%v: %w", check.Args, err)
	}
	state := check.ProcessState
	peak := uint64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		// Only macOS counts in bytes.
		peak <<= 10
	}
	fmt.Printf("| %s | %.1f s | %.1f s | %s | %s |\n", humanize.Comma(summary.Listings), wall.Seconds(),
		cpuTime(state).Seconds(), humanize.IBytes(peak), humanize.Comma(summary.Regions.Accept))
	return wall, nil
}
