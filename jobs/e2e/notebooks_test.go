//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// `make notebooks` runs them on the demo, which has only a map. The example town has an archive, lists and a queue too.
func TestTheNotebooksRunOnAMarketWithDocuments(t *testing.T) {
	t.Parallel()
	tools, err := filepath.Abs("../../build/notebooks/venv/bin")
	check(t, err)
	if _, err := os.Stat(tools); err != nil {
		t.Skip("run `make notebooks` first, which installs Jupyter")
	}
	town := filepath.Join(t.TempDir(), "l'été [1], c=d")
	placegate(t, "init", town, "--example")
	placegate(t, "run", "-C", town)

	jupyter := exec.CommandContext(t.Context(), filepath.Join(tools, "jupyter"), "execute", "market.ipynb", "linkage.ipynb")
	jupyter.Dir = "../../notebooks"
	jupyter.Env = append(os.Environ(), "WORKSPACE="+town, "PATH="+tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	if output, err := jupyter.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, output)
	}
}
