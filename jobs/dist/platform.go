package main

import (
	"fmt"
	"runtime"
	"strings"
)

const versionVariable = "github.com/placegate/placegate/pipeline.linkedVersion"

// platform is a GOOS and a GOARCH.
type platform struct {
	system, processor string
}

var host = platform{runtime.GOOS, runtime.GOARCH}

func parsePlatforms(list string) ([]platform, error) {
	var platforms []platform
	for name := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		system, processor, _ := strings.Cut(name, "/")
		if system == "" || processor == "" {
			return nil, fmt.Errorf("%q is not a platform such as linux/amd64", name)
		}
		platforms = append(platforms, platform{system, processor})
	}
	return platforms, nil
}

func (p platform) String() string {
	return p.system + "/" + p.processor
}

func (p platform) executable() string {
	if p.system == "windows" {
		return "placegate.exe"
	}
	return "placegate"
}

// build compiles a static program that holds no path of this machine. With no version, Go stamps the one of the commit.
func (p platform) build(path, version string) error {
	linking := fmt.Sprintf("-ldflags=-s -w -X %s=%s", versionVariable, version)
	_, err := output([]string{"CGO_ENABLED=0", "GOOS=" + p.system, "GOARCH=" + p.processor},
		"go", "build", "-trimpath", linking, "-o", path, "./jobs/placegate")
	return err
}
