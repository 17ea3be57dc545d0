package release

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAWorkspaceFromWindowsKeepsItsLiveRelease(t *testing.T) {
	store := Store{Root: t.TempDir()}
	if err := writeLinkFile(filepath.Join(releasesDir, "first"), filepath.Join(store.Root, currentLink)); err != nil {
		t.Fatal(err)
	}
	if id, err := store.LiveID(); id != "first" || err != nil {
		t.Fatalf("the live release is %q (%v)", id, err)
	}
	if err := store.Switch("second"); err != nil {
		t.Fatal(err)
	}
	if id, err := store.LiveID(); id != "second" || err != nil {
		t.Errorf("after a switch, the live release is %q (%v)", id, err)
	}
}

func TestAnotherFileNamedCurrentIsNotReplaced(t *testing.T) {
	store := Store{Root: t.TempDir()}
	if err := os.WriteFile(filepath.Join(store.Root, currentLink), []byte("my notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := store.Switch("first"); err == nil {
		t.Error("the file was replaced")
	}
}
