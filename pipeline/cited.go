package pipeline

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

const (
	// judgedFile, in the evidence store, has a line for each removed release of which the ledger judged verdicts.
	judgedFile   = "judged.jsonl"
	judgedFormat = 1
	// maxJudgedInputBytes lets go of a night's OSM extract, whose cited records the verdicts quote.
	maxJudgedInputBytes = 16 << 20
)

// judgedRelease is what outlives a release for the ledger's sake.
type judgedRelease struct {
	Format   int             `json:"format"`
	Release  string          `json:"release"`
	Verdicts []judgedVerdict `json:"verdicts"`
	// Files are the documents that the verdicts cite, and the release's smaller inputs.
	Files []schemas.File `json:"files"`
}

// judgedVerdict holds the columns of a verdict that its line in the ledger lacks.
type judgedVerdict struct {
	ID       schemas.VerdictID  `parquet:"id" json:"id"`
	Terms    []schemas.Term     `parquet:"terms,list" json:"terms"`
	Evidence []schemas.Evidence `parquet:"evidence,list" json:"evidence"`
}

type documentHash struct {
	ID     string `parquet:"id"`
	SHA256 string `parquet:"sha256"`
}

var hashText = regexp.MustCompile(`\b[0-9a-f]{64}\b`)

// noteHashes takes them from the raw text, so that those of a torn line or an unknown field count too.
func noteHashes(hashes map[string]bool, text []byte) {
	for _, hash := range hashText.FindAll(text, -1) {
		hashes[string(hash)] = true
	}
}

func (w Workspace) judgedPath() string {
	return filepath.Join(w.Dir, evidenceDir, judgedFile)
}

// citedEvidence returns the hashes that the staying releases cite, and those behind what was judged in the removed ones,
// which it also records for later.
func (w Workspace) citedEvidence(
	ctx context.Context, manifests []*schemas.Manifest, removed []string, dryRun bool,
) (map[string]bool, error) {
	judged, err := w.judgedByRelease()
	if err != nil {
		return nil, err
	}
	record, err := w.readJudged()
	if err != nil {
		return nil, err
	}
	wanted, recorded := map[string]bool{}, len(record)
	for _, manifest := range manifests {
		var line []byte
		switch ids := judged[manifest.Release]; {
		case !slices.Contains(removed, manifest.Release):
			err = w.noteCited(wanted, manifest)
		case len(ids) > 0:
			line, err = w.judgedLine(manifest, ids)
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, fmt.Errorf("reading what the release %s cites: %w", manifest.Release, err)
		}
		// A gc that was killed may have recorded the line already.
		if noteHashes(wanted, line); !bytes.Contains(record, line) {
			record = append(record, line...)
		}
	}
	if dryRun || len(record) == recorded {
		return wanted, nil
	}
	return wanted, durable.Rewrite(w.judgedPath(), record)
}

func (w Workspace) noteCited(wanted map[string]bool, manifest *schemas.Manifest) error {
	listed, err := w.listedEvidence(manifest)
	if err != nil {
		return err
	}
	for _, file := range slices.Concat(manifest.Inputs, manifest.Replies, listed) {
		wanted[file.SHA256] = true
	}
	return nil
}

// judgedByRelease counts undone entries too, since an undo can be undone.
func (w Workspace) judgedByRelease() (map[string][]schemas.VerdictID, error) {
	ledger, err := w.Ledger()
	judged := map[string][]schemas.VerdictID{}
	for _, entry := range ledger.Entries {
		if decision := entry.Decision; decision != nil {
			judged[decision.Release] = append(judged[decision.Release], decision.VerdictID)
		}
		if label := entry.Label; label != nil {
			judged[label.Release] = append(judged[label.Release], label.VerdictID)
		}
	}
	return judged, err
}

func (w Workspace) readJudged() ([]byte, error) {
	text, err := os.ReadFile(w.judgedPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(text) {
		var version struct{ Format int }
		if json.Unmarshal(line, &version) == nil && version.Format > judgedFormat {
			return nil, fmt.Errorf("%s has format version %d: a newer placegate wrote it; upgrade placegate", w.judgedPath(), version.Format)
		}
	}
	return text, nil
}

func (w Workspace) judgedLine(manifest *schemas.Manifest, ids []schemas.VerdictID) ([]byte, error) {
	verdicts, err := readOutput[judgedVerdict](w, manifest, schemas.Verdicts.TableInfo, Where("id", ids...))
	if err != nil {
		return nil, err
	}
	// The source id of a document ends in the document's id.
	var documentIDs []string
	for _, verdict := range verdicts {
		for _, evidence := range verdict.Evidence {
			documentIDs = append(documentIDs, path.Base(string(evidence.SourceID)))
		}
	}
	documents, err := readOutput[documentHash](w, manifest, schemas.Documents.TableInfo, Where("id", documentIDs...))
	if err != nil {
		return nil, err
	}
	judged := judgedRelease{Format: judgedFormat, Release: manifest.Release, Verdicts: verdicts}
	for _, document := range documents {
		file := schemas.File{Name: document.ID, SHA256: document.SHA256}
		if info, err := os.Stat(w.EvidencePath(document.SHA256)); err == nil {
			file.Bytes = info.Size()
		}
		judged.Files = append(judged.Files, file)
	}
	for _, input := range manifest.Inputs {
		if input.Bytes <= maxJudgedInputBytes {
			judged.Files = append(judged.Files, input)
		}
	}
	line, err := json.Marshal(judged)
	return append(line, '\n'), err
}

// readOutput returns some rows of a release's table, or none if the release has no such table.
func readOutput[Row any](w Workspace, manifest *schemas.Manifest, table schemas.TableInfo, filter Filter) ([]Row, error) {
	if _, found := findFile(manifest.Outputs, table.FileName()); !found {
		return nil, nil
	}
	return Collect(ReadTable(w.ReleaseDir(manifest), schemas.Table[Row]{TableInfo: table}, filter))
}
