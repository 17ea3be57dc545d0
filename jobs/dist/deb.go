package main

import "fmt"

// nfpm is run at a version rather than imported, which keeps its dependencies out of go.mod.
const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"

// writeDeb packs a staged folder as deb/nfpm.yaml lays it out.
func (r *release) writeDeb(path, staged string, target platform) error {
	_, err := output([]string{
		"STAGED=" + staged, "VERSION=" + r.version, "PROCESSOR=" + target.processor, fmt.Sprint("SOURCE_DATE_EPOCH=", r.modified.Unix()),
	}, "go", "run", nfpm, "package", "--config", "jobs/dist/deb/nfpm.yaml", "--packager", "deb", "--target", path)
	return err
}
