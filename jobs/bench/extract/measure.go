//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// contestant is one way to do a job: some commands, run one after another.
type contestant struct {
	name     string
	commands [][]string
	// follows marks one that works on what the contestant before it left.
	follows bool
}

// measurement is the median wall time of a contestant's runs, and the most memory that any took.
type measurement struct {
	wall      time.Duration
	peakBytes int64
}

// race runs the contestants in turn, round after round, so that a change in the machine's load falls on all alike.
// Before each run, unless it follows another, it empties outputDir.
func race(rounds int, outputDir string, contestants ...contestant) ([]measurement, error) {
	runs := make([][]measurement, len(contestants))
	for range rounds {
		for i, c := range contestants {
			run, err := c.run(outputDir)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(os.Stderr, "%-45s %6.2f s\n", c.name, run.wall.Seconds())
			runs[i] = append(runs[i], run)
		}
	}
	results := make([]measurement, len(contestants))
	for i, own := range runs {
		slices.SortFunc(own, func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
		results[i].wall = own[len(own)/2].wall
		for _, run := range own {
			results[i].peakBytes = max(results[i].peakBytes, run.peakBytes)
		}
	}
	return results, os.RemoveAll(outputDir)
}

func (c contestant) run(outputDir string) (measurement, error) {
	if !c.follows {
		if err := errors.Join(os.RemoveAll(outputDir), os.MkdirAll(outputDir, 0o777)); err != nil {
			return measurement{}, err
		}
	}
	// What an earlier run left unwritten is not this one's to pay for.
	syscall.Sync()
	var result measurement
	started := time.Now()
	for _, args := range c.commands {
		command := exec.Command(args[0], args[1:]...)
		if output, err := command.CombinedOutput(); err != nil {
			return measurement{}, fmt.Errorf("%v: %w\n%s", args, err, output)
		}
		peak := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
		if runtime.GOOS != "darwin" {
			// Only macOS counts in bytes.
			peak <<= 10
		}
		result.peakBytes = max(result.peakBytes, peak)
	}
	result.wall = time.Since(started)
	return result, nil
}
