package pipeline_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// nights makes a release of each input, all on one date, and returns their ids.
func (r *rig) nights(inputs ...string) (ids []string) {
	r.t.Helper()
	for _, input := range inputs {
		r.write("input.txt", input)
		result, err := r.try()
		must(r.t, err)
		ids = append(ids, result.Manifest.Release)
	}
	return ids
}

func (r *rig) gc(options pipeline.GCOptions) *pipeline.Garbage {
	r.t.Helper()
	garbage, err := r.GC(r.t.Context(), options)
	must(r.t, err)
	return garbage
}

func hashOf(content string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
}

func (r *rig) expectEvidence(want bool, contents ...string) {
	r.t.Helper()
	for _, content := range contents {
		if _, err := os.Stat(r.EvidencePath(hashOf(content))); (err == nil) != want {
			r.t.Errorf("the evidence %q should be kept: %v, but: %v", content, want, err)
		}
	}
}

func (r *rig) expectRebuilt(ids ...string) {
	r.t.Helper()
	for _, id := range ids {
		manifest, err := r.Manifest(id)
		must(r.t, err)
		differences, err := r.Rebuild(r.t.Context(), manifest, r.stages(), pipeline.Options{})
		if damage := r.Damage(manifest); err != nil || differences != nil || damage != nil {
			r.t.Errorf("%s: %v, %v, %v", id, err, differences, damage)
		}
	}
}

func TestGCKeepsTheNewestAndWhatTheirRebuildsNeed(t *testing.T) {
	r := newRig(t, "")
	ids := r.nights("a", "b", "c", "d", "e")
	foreseen := r.gc(pipeline.GCOptions{Keep: 2, DryRun: true})
	r.expectRebuilt(ids[0])

	garbage := r.gc(pipeline.GCOptions{Keep: 2})
	if !slices.Equal(garbage.Removed, ids[:2]) || !slices.Equal(garbage.Needed, ids[2:3]) || garbage.EvidenceFiles != 2 {
		t.Errorf("of %v: %+v", ids, garbage)
	}
	if fmt.Sprint(foreseen) != fmt.Sprint(garbage) {
		t.Errorf("the dry run gave %+v, and the real one %+v", foreseen, garbage)
	}
	r.expectEvidence(false, "a", "b")
	r.expectRebuilt(ids[3:]...)
	if again := r.gc(pipeline.GCOptions{Keep: 2}); len(again.Removed) > 0 || again.Bytes > 0 {
		t.Errorf("a second gc gave %+v", again)
	}
	r.nights("f")
	r.expectLive(seen, "a b c d e f")
}

func TestGCAfterARollbackKeepsTheReleaseThatHoldsTheRegistry(t *testing.T) {
	r := newRig(t, "")
	ids := r.nights("a", "b", "c")
	_, err := r.Rollback(ids[0])
	must(t, err)
	if garbage := r.gc(pipeline.GCOptions{Keep: 1}); !slices.Equal(garbage.Kept, ids[:1]) || !slices.Equal(garbage.Needed, ids[2:]) {
		t.Errorf("of %v: %+v", ids, garbage)
	}
	next := r.nights("d")
	r.gc(pipeline.GCOptions{Keep: 1})
	r.expectLive(seen, "a b c d")
	r.expectRebuilt(next...)
}

func TestGCKeepsWhatTheLedgerCitesAndWhatWasJustKept(t *testing.T) {
	r := newRig(t, "")
	r.nights("a", "b", "c", "d")
	for _, content := range []string{"cited", "forgotten", "fresh"} {
		hash, err := r.KeepEvidence([]byte(content))
		if err != nil || hash != hashOf(content) {
			t.Fatal(hash, err)
		}
		if longAgo := time.Now().AddDate(0, 0, -8); content != "fresh" {
			must(t, os.Chtimes(filepath.Join(r.Dir, "evidence", ".leases", hash), longAgo, longAgo))
		}
	}
	_, err := r.Append(schemas.Entry{Kind: schemas.EntryReceipt, Receipt: &schemas.Receipt{Digest: hashOf("cited")}})
	must(t, err)
	r.gc(pipeline.GCOptions{Keep: 1})
	r.expectEvidence(true, "cited", "fresh")
	r.expectEvidence(false, "forgotten", "a")
}

// judge is a stage with a verdict on each of two documents, whose bytes change with the date.
func judge(_ context.Context, env *pipeline.Env) error {
	var documents []schemas.Document
	var verdicts []schemas.Verdict
	for _, id := range []string{"judged", "other"} {
		for _, part := range []string{"page", "crop"} {
			path := filepath.Join(env.ScratchDir, id+part)
			err := os.WriteFile(path, fmt.Append(nil, id, part, env.AsOf.Day()), 0o600)
			if _, recordErr := env.Record(id+part, path); err != nil || recordErr != nil {
				return errors.Join(err, recordErr)
			}
		}
		documents = append(documents, schemas.Document{ID: schemas.DocumentID(id), SHA256: hashOf(fmt.Sprint(id, "page", env.AsOf.Day()))})
		verdicts = append(verdicts, schemas.Verdict{ID: schemas.VerdictID(id), Evidence: []schemas.Evidence{{
			SourceID: schemas.SourceID("research/document/" + id), Snippet: "what it said", Crop: hashOf(fmt.Sprint(id, "crop", env.AsOf.Day())),
		}}})
	}
	list := env.WriteFile("old/"+schemas.EvidenceList, []byte(hashOf("otherpage11")+" a page that the manifest no longer names\n"))
	return errors.Join(list, pipeline.Write(env, schemas.Documents, documents), pipeline.Write(env, schemas.Verdicts, verdicts))
}

func TestTheEvidenceOfAJudgedVerdictOutlivesItsRelease(t *testing.T) {
	r := newRig(t, "")
	writes := []schemas.TableInfo{schemas.Documents.TableInfo, schemas.Verdicts.TableInfo}
	stages := append(r.stages(), pipeline.Stage{Name: "judge", Dated: true, Online: true, Writes: writes, Run: judge})
	for day := range 4 {
		r.write("input.txt", fmt.Sprint("input", day))
		r.options.AsOf = firstNight.AddDate(0, 0, day)
		result, err := r.Run(t.Context(), stages, r.options)
		must(t, err)
		if day == 0 {
			judged := schemas.Judged{VerdictID: "judged", Release: result.Manifest.Release}
			_, err = r.Append(schemas.Entry{Kind: schemas.EntryDecision, Decision: &schemas.Decision{Judged: judged, Answer: schemas.AnswerAccept}})
			must(t, err)
		}
	}
	// The second gc no longer has the release to go by.
	for range 2 {
		r.gc(pipeline.GCOptions{Keep: 1})
		r.expectEvidence(true, "judgedpage10", "judgedcrop10", "input0", "otherpage11")
		r.expectEvidence(false, "otherpage10", "othercrop10", "judgedpage11", "input1")
	}
	record, err := os.ReadFile(filepath.Join(r.Dir, "evidence", "judged.jsonl"))
	if err != nil || strings.Count(string(record), "what it said") != 1 {
		t.Errorf("the record is %s: %v", record, err)
	}
}

func TestGCRemovesNothingWhenItCannotTellWhatIsCited(t *testing.T) {
	for name, text := range map[string]string{
		"releases/%s/manifest.json": "{", "evidence/judged.jsonl": `{"format":2}`, "ledger/ledger.jsonl": `{"format":99}`,
		"registry/index.json": `{"format_version":2,"tables":0}`,
	} {
		r := newRig(t, "")
		ids := r.nights("a", "b", "c")
		must(t, os.MkdirAll(filepath.Join(r.Dir, "ledger"), fs.ModePerm))
		r.write(strings.Replace(name, "%s", ids[1], 1), text)
		_, err := r.GC(t.Context(), pipeline.GCOptions{Keep: 1})
		if left, _ := r.Releases(); err == nil || !strings.Contains(err.Error(), filepath.Base(name)) || len(left) != len(ids) {
			t.Errorf("with %s as %s, it leaves %v: %v", text, name, left, err)
		}
	}
}
