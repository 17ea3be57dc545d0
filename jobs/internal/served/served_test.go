package served

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestTheSiteOpensOnlyItsPublicFiles(t *testing.T) {
	dir, manifest := t.TempDir(), &schemas.Manifest{}
	if err := os.Mkdir(filepath.Join(dir, "site"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, isPublic := range map[string]bool{"site/index.html": true, "site/draft.html": false, "names.parquet": true} {
		manifest.Outputs = append(manifest.Outputs, schemas.File{Name: name, SHA256: "0a", Public: isPublic})
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	manifest.Outputs = append(manifest.Outputs, schemas.File{Name: "site/link.html", SHA256: "0a", Public: true})
	if err := os.Symlink("../names.parquet", filepath.Join(dir, "site", "link.html")); err != nil {
		t.Fatal(err)
	}
	for path, opens := range map[string]bool{"index.html": true, "draft.html": false, "../names.parquet": false, "link.html": false} {
		file, err := siteOf(dir, manifest).Open(path)
		if file.Close(); (err == nil) != opens {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestTheOriginCreditsEachSourceOnce(t *testing.T) {
	curator, table := Evidence{SourceID: "ledger/7"}, Evidence{SourceID: "portal/1", Licence: "CC0-1.0"}
	for want, evidence := range map[Origin][]Evidence{
		{"original", "placegate"}:                                            nil,
		{"original", "ledger"}:                                               {curator},
		{"user_material", "portal (CC0-1.0); ledger"}:                        {table, curator, {SourceID: "portal/1"}},
		{"web", "© OpenStreetMap contributors (ODbL-1.0); portal (CC0-1.0)"}: {{SourceID: "way/2"}, table, {SourceID: "node/1"}},
	} {
		if got := provenanceOf(modeFact, evidence...).Origin; got != want {
			t.Errorf("%v gives %v, want %v", evidence, got, want)
		}
	}
}
