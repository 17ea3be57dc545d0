//go:build unix

// Site times a release of 10,000 location pages and one of 100,000, and then a night that changes one place. It prints a
// Markdown table. The times include all that the runner does with the files.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/site"
)

const (
	fewer, more = 10_000, 100_000
	// mostRatio is the target for the time of the larger site over that of the smaller.
	mostRatio = 12
)

var firstNight = time.Date(2026, 7, 10, 0, 0, 0, 0, time.UTC)

func main() {
	rounds := flag.Int("rounds", 3, "how often to build each site; the median counts")
	flag.Parse()
	if err := run(max(*rounds, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// night is the cost and the outcome of one run.
type night struct {
	wall, cpu time.Duration
	outputs   []schemas.File
}

func run(rounds int) error {
	// Nothing is deleted until the end, since ext4 is slow to reuse the inodes of files that have just gone.
	root, err := os.MkdirTemp("", "placegate-bench-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	var workspace pipeline.Workspace
	nights := map[int][]night{}
	for range rounds {
		for _, pages := range []int{fewer, more} {
			if workspace.Dir, err = os.MkdirTemp(root, ""); err != nil {
				return err
			}
			timed, err := timeNight(workspace, city{Pages: pages}, firstNight)
			if err != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "%7d pages: %.1f s, and %.1f s of CPU\n", pages, timed.wall.Seconds(), timed.cpu.Seconds())
			nights[pages] = append(nights[pages], timed)
		}
	}
	next, err := timeNight(workspace, city{Pages: more, Changed: true}, firstNight.AddDate(0, 0, 1))
	if err != nil {
		return err
	}

	small, large := median(nights[fewer]), median(nights[more])
	fmt.Printf("Location pages of a made-up city, on %d cores.\n\n", runtime.NumCPU())
	fmt.Println("| Night | Time | CPU time | Files | Size |\n|---|---|---|---|---|")
	small.print(humanize.Comma(fewer) + " pages")
	large.print(humanize.Comma(more) + " pages")
	next.print("The next, with a floor more on one building")
	fmt.Printf("\nTen times the pages take %.1f times as long, and %.1f times the CPU time. The target is at most %d.\n",
		large.wall.Seconds()/small.wall.Seconds(), large.cpu.Seconds()/small.cpu.Seconds(), mostRatio)
	fmt.Printf("The next night changed: %s\n", strings.Join(changedFiles(large, next), ", "))
	return nil
}

// timeNight makes the city's tables first, and does not count that.
func timeNight(workspace pipeline.Workspace, c city, asOf time.Time) (night, error) {
	options := site.DefaultOptions()
	options.Market, options.BaseURL = "Gridtown", "https://gridtown.example/"
	pages := site.New(options)
	stages := []pipeline.Stage{c.stage(), pages}
	settings := pipeline.RunOptions{Options: pipeline.Options{AsOf: asOf}, Until: stages[0].Name}
	if _, err := workspace.Run(context.Background(), stages, settings); err != nil {
		return night{}, err
	}
	runtime.GC()
	settings.Until = ""
	started, cpuBefore := time.Now(), cpuTime()
	result, err := workspace.Run(context.Background(), stages, settings)
	if err != nil {
		return night{}, err
	}
	timed := night{wall: time.Since(started), cpu: cpuTime() - cpuBefore}
	timed.outputs = slices.DeleteFunc(result.Manifest.Outputs, func(file schemas.File) bool { return !strings.HasPrefix(file.Name, "site/") })
	return timed, nil
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	// It fails only for an unknown first argument.
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func median(nights []night) night {
	slices.SortFunc(nights, func(a, b night) int { return int(a.wall - b.wall) })
	return nights[len(nights)/2]
}

func (n night) print(title string) {
	var bytes uint64
	for _, file := range n.outputs {
		bytes += uint64(file.Bytes)
	}
	fmt.Printf("| %s | %.1f s | %.1f s | %s | %s |\n",
		title, n.wall.Seconds(), n.cpu.Seconds(), humanize.Comma(int64(len(n.outputs))), humanize.Bytes(bytes))
}

func changedFiles(before, after night) []string {
	hashes := map[string]string{}
	for _, file := range before.outputs {
		hashes[file.Name] = file.SHA256
	}
	var changed []string
	for _, file := range after.outputs {
		if hashes[file.Name] != file.SHA256 {
			changed = append(changed, file.Name)
		}
	}
	return changed
}
