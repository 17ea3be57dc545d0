package assessment_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/assessment"
	"github.com/placegate/placegate/stages/internal/calibration"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/sampling"
	"github.com/placegate/placegate/stages/internal/testenv"
	"github.com/placegate/placegate/stages/link"
)

const (
	studySeeds  = 200
	studyTarget = 0.05
)

// studySizes are the 400 labels that docs/audit.md suggests for a calibration.
var studySizes = sampling.Sizes{Accept: 280, Review: 90, Reject: 30}

// geoER links one set with the default settings, and returns the verdicts of the pairs that it has labels for.
func geoER(t *testing.T, set string) market {
	t.Helper()
	dir, out := testenv.SharedFile(t, "linkage/"+set), t.TempDir()
	files := link.Files{
		Options: link.DefaultOptions(),
		Left:    link.File{Path: filepath.Join(dir, "left.csv")}, Right: link.File{Path: filepath.Join(dir, "right.csv")},
	}
	if _, err := files.Export(t.Context(), out, pipeline.Options{AsOf: time.Unix(0, 0)}); err != nil {
		t.Fatal(err)
	}
	listed := listedPairs(t, filepath.Join(dir, "labels.csv"))
	m := market{truth: map[schemas.VerdictID]bool{}}
	for row, err := range pipeline.ReadTable(out, schemas.Links) {
		if err != nil {
			t.Fatal(err)
		}
		if same, known := listed[[2]string{row.LeftID, row.RightID}]; known {
			claim := gate.Claim{FactType: schemas.FactSamePlace, Subject: schemas.SourceID(set + "/" + row.LeftID), Value: row.RightID}
			claim.Terms = row.Terms
			v := gate.Decide(claim, files.Thresholds)
			m.add(sampling.Verdict{ID: v.ID, FactType: v.FactType, Routed: v.Routed, Region: v.Region, Score: v.Score, Doubted: v.Doubted()}, same)
		}
	}
	return m
}

func listedPairs(t *testing.T, path string) map[[2]string]bool {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	same := map[[2]string]bool{}
	for _, row := range rows[1:] {
		same[[2]string{row[0], row[1]}] = row[2] == "1"
	}
	return same
}

// study is how the audit and the search fared over many draws. All but the thresholds are shares.
type study struct {
	trueError, covered, gap, proposed, met, saved float64
	thresholds                                    []float64
}

func (m market) study(sizes sampling.Sizes, seeds int64) study {
	thresholds := schemas.DefaultGate().Thresholds
	s := study{trueError: m.errorFrom(thresholds.Accept, nil)}
	for seed := range seeds {
		samples := sampling.Draw(m.verdicts, sampling.Plan{Seed: seed, Sizes: sizes})
		audit := assessment.New(m.verdicts, samples, m.label(samples, "auditor"))[0]
		bound := *assessment.Findings(audit).AcceptError.Upper
		s.gap += (bound - s.trueError) / float64(seeds)
		if bound >= s.trueError {
			s.covered++
		}
		proposal := calibration.Lowest(audit.Search(thresholds, studyTarget).Trials())
		if proposal == nil {
			continue
		}
		s.thresholds = append(s.thresholds, proposal.Threshold)
		if m.errorFrom(proposal.Threshold, samples) <= studyTarget {
			s.met++
		}
		now, after := audit.Workload(proposal.Threshold)
		s.saved += float64(now-after) / float64(now)
	}
	slices.Sort(s.thresholds)
	proposals := float64(len(s.thresholds))
	s.covered, s.proposed, s.met, s.saved = s.covered/float64(seeds), proposals/float64(seeds), s.met/proposals, s.saved/proposals
	return s
}

func (s study) String() string {
	return fmt.Sprintf("error %.1f%%, covered %.1f%%, gap %.1f points, proposed %.1f%%, met %.1f%%, median threshold %v, review saved %.0f%%",
		100*s.trueError, 100*s.covered, 100*s.gap, 100*s.proposed, 100*s.met, s.thresholds[len(s.thresholds)/2], 100*s.saved)
}

// Run it with -v for the table in docs/audit.md.
func TestGeoERLabelsStandInForTheAuditor(t *testing.T) {
	pooled := market{truth: map[schemas.VerdictID]bool{}}
	for _, set := range []string{"geoer-fsq-sin", "geoer-fsq-edi", "geoer-yelp-sin", "geoer-yelp-edi"} {
		m := geoER(t, set)
		for _, verdict := range m.verdicts {
			pooled.add(verdict, m.truth[verdict.ID])
		}
		t.Logf("%s: %v", set, m.study(studySizes, studySeeds))
	}
	t.Logf("pooled, in the default proportions: %v", pooled.study(sampling.Sizes{Accept: 188, Review: 94, Reject: 118}, studySeeds))
	got := pooled.study(studySizes, studySeeds)
	t.Logf("pooled: %v", got)
	if got.covered < 0.93 || got.gap > 0.04 || got.proposed < 0.8 || got.met < 0.9 || got.saved <= 0 {
		t.Error("the pooled study misses a target")
	}
}
