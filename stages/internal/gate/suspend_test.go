package gate

import (
	"fmt"
	"slices"
	"testing"

	"github.com/placegate/placegate/schemas"
)

// acceptLabels labels the accepts of a release that score 0.9, the wrong ones first.
func acceptLabels(release, by string, wrong, right int) []schemas.Entry {
	entries := make([]schemas.Entry, wrong+right)
	for i := range entries {
		judged := schemas.Judged{
			VerdictID: schemas.VerdictID(fmt.Sprint(release, i)), FactType: "phone", Score: 0.9, Routed: schemas.RegionAccept, Release: release,
		}
		label := &schemas.Label{Judged: judged, Question: schemas.AuditCorrect, Answer: schemas.AnswerYes}
		if i < wrong {
			label.Answer = schemas.AnswerNo
		}
		entries[i] = schemas.Entry{Kind: schemas.EntryLabel, By: by, Label: label}
	}
	return entries
}

func withLabels(entries []schemas.Entry, change func(*schemas.Label)) []schemas.Entry {
	for _, entry := range entries {
		change(entry.Label)
	}
	return entries
}

func calibratedTo(accept, bound float64, labels int) []schemas.Entry {
	return []schemas.Entry{{Kind: schemas.EntryCalibration, Calibration: &schemas.Calibration{
		FactType: "phone", Thresholds: schemas.Thresholds{Accept: accept}, TargetError: 0.05, Labels: labels, Error: 0.01, ErrorBound: bound,
	}}}
}

func TestAFactTypeLosesAutoAcceptUntilItIsCertified(t *testing.T) {
	bad := func() []schemas.Entry { return acceptLabels("a", "ann", 3, 37) }
	unsure := func(label *schemas.Label) { label.Answer = schemas.AnswerUnsure }
	for name, test := range map[string]struct {
		ledger    [][]schemas.Entry
		suspended bool
	}{
		"over the target":        {[][]schemas.Entry{bad()}, true},
		"on the target":          {[][]schemas.Entry{acceptLabels("a", "ann", 2, 38)}, false},
		"two early mistakes":     {[][]schemas.Entry{acceptLabels("a", "ann", 2, 3)}, false},
		"three early mistakes":   {[][]schemas.Entry{acceptLabels("a", "ann", 3, 0)}, true},
		"wrong ones came first":  {[][]schemas.Entry{acceptLabels("a", "ann", 3, 97)}, false},
		"later good labels":      {[][]schemas.Entry{bad(), acceptLabels("b", "ann", 0, 200)}, true},
		"a changed mind":         {[][]schemas.Entry{bad(), acceptLabels("a", "ann", 0, 1)}, false},
		"no longer sure":         {[][]schemas.Entry{bad(), withLabels(acceptLabels("a", "ann", 3, 0), unsure)}, false},
		"a tie":                  {[][]schemas.Entry{bad(), acceptLabels("a", "bo", 0, 3)}, true},
		"outvoted":               {[][]schemas.Entry{bad(), acceptLabels("a", "bo", 0, 3), acceptLabels("a", "cy", 0, 3)}, false},
		"two on one mistake":     {[][]schemas.Entry{acceptLabels("a", "ann", 2, 0), acceptLabels("a", "bo", 2, 0)}, false},
		"another region":         {[][]schemas.Entry{withLabels(bad(), func(l *schemas.Label) { l.Routed = schemas.RegionReview })}, false},
		"another question":       {[][]schemas.Entry{withLabels(bad(), func(l *schemas.Label) { l.Question = schemas.AuditDemoted })}, false},
		"certified":              {[][]schemas.Entry{bad(), calibratedTo(0.85, 0.04, 200)}, false},
		"a bound over target":    {[][]schemas.Entry{bad(), calibratedTo(0.85, 0.06, 200)}, true},
		"trust alone":            {[][]schemas.Entry{bad(), calibratedTo(0.85, 1, 0)}, true},
		"bad luck after":         {[][]schemas.Entry{calibratedTo(0.85, 0.04, 200), acceptLabels("b", "ann", 2, 18)}, false},
		"clearly worse after":    {[][]schemas.Entry{calibratedTo(0.85, 0.04, 2000), acceptLabels("b", "ann", 5, 15)}, true},
		"slowly worse after":     {[][]schemas.Entry{calibratedTo(0.85, 0.04, 60), acceptLabels("b", "ann", 13, 187)}, true},
		"an old sheet, too late": {[][]schemas.Entry{calibratedTo(0.95, 0.04, 200), acceptLabels("a", "ann", 20, 0)}, false},
	} {
		g := New(schemas.DefaultGate(), slices.Concat(test.ledger...))
		verdict := g.Decide(Claim{FactType: "phone", Terms: []schemas.Term{{Weight: 10}}})
		if g.Policy("phone").Suspended != test.suspended || (verdict.Ruling == schemas.RulingSuspended) != test.suspended {
			t.Errorf("%s: got %+v", name, g.Policy("phone"))
		}
		if g.Policy("website").Suspended {
			t.Errorf("%s: another fact type is suspended", name)
		}
	}
}
