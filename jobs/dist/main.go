// Dist builds what users install: an archive for each platform, a .deb for each Linux one, and their checksums.
// It runs from the root of the repository, and needs only Go.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	allPlatforms  = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64"
	checksumsFile = "SHA256SUMS"
)

type options struct {
	dir, version, platforms, program string
}

func main() {
	var o options
	flag.StringVar(&o.dir, "o", "build/dist", "the `DIR` to write to")
	flag.StringVar(&o.version, "version", "", "stamp this `VERSION`, such as v1.2.0, in place of the one that Go reads from git")
	flag.StringVar(&o.platforms, "platforms", "", "the `LIST` to build for (default "+allPlatforms+")")
	flag.StringVar(&o.program, "program", "", "pack this `FILE` for the machine's own platform, and build nothing")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	platforms, err := o.targets()
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "placegate-dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	r, err := newRelease(work, o.program, o.version)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(o.dir, dirMode); err != nil {
		return err
	}
	var checksums strings.Builder
	for _, target := range platforms {
		paths, err := r.pack(target, o.dir)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(content), filepath.Base(path))
			fmt.Println(path)
		}
	}
	return os.WriteFile(filepath.Join(o.dir, checksumsFile), []byte(checksums.String()), fileMode)
}

func (o options) targets() ([]platform, error) {
	switch {
	case o.program != "" && o.version+o.platforms != "":
		return nil, errors.New("a program that is built already has its own version and platform")
	case o.program != "":
		return []platform{host}, nil
	case o.platforms == "":
		return parsePlatforms(allPlatforms)
	default:
		return parsePlatforms(o.platforms)
	}
}

// output runs a command with more variables in its environment, and returns what it prints.
func output(environment []string, program string, args ...string) ([]byte, error) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	printed, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", program, strings.Join(args, " "), err)
	}
	return printed, nil
}
