package pilot

import (
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/sampling"
)

// trial is one scorer's pass through the gate. Its shortlists, links, verdicts and drawn are by node.
type trial struct {
	name       Scorer
	scorer     scorer
	thresholds schemas.Thresholds
	shortlists []shortlist
	links      []schemas.Link
	verdicts   []schemas.Verdict
	drawn      []bool
	samples    []schemas.AuditSample
}

func newTrial(name Scorer, by scorer, thresholds schemas.Thresholds, s *selection, plan sampling.Plan) *trial {
	t := &trial{name: name, scorer: by, thresholds: thresholds, shortlists: by.rank(thresholds), drawn: make([]bool, len(s.nodes))}
	var lots []sampling.Verdict
	nodeOf := map[schemas.VerdictID]int{}
	for i, node := range s.nodes {
		verdict := t.conclude(node, t.shortlists[i], s.boundaries)
		lots = append(lots, sampling.Verdict{ID: verdict.ID, FactType: verdict.FactType, Routed: verdict.Routed})
		nodeOf[verdict.ID] = i
	}
	t.samples = sampling.Draw(lots, plan)
	for _, sample := range t.samples {
		t.drawn[nodeOf[sample.VerdictID]] = true
	}
	return t
}

// conclude adds the link and the verdict of a node with its best candidate.
func (t *trial) conclude(node *schemas.Place, list shortlist, boundaries []*schemas.Place) schemas.Verdict {
	link := schemas.Link{
		LeftID: string(node.SourceID), Score: list.score(), Region: gate.Route(list.score(), t.thresholds),
		Terms: []schemas.Term{{Name: "candidate", Level: "none", Weight: bits(0)}},
	}
	evidence := []schemas.Evidence{evidenceOf(node)}
	if len(list) > 0 {
		boundary := boundaries[list[0].boundary]
		link.RightID, evidence = string(boundary.SourceID), append(evidence, evidenceOf(boundary))
		link.Terms, link.Relation = list[0].explain()
	}
	verdict := schemas.Verdict{
		ID: gate.ID(schemas.FactSamePlace, node.SourceID, link.RightID), Subject: node.SourceID, FactType: schemas.FactSamePlace,
		Value: link.RightID, Score: link.Score, Region: link.Region, Routed: link.Region, Terms: link.Terms, Evidence: evidence,
	}
	t.links, t.verdicts = append(t.links, link), append(t.verdicts, verdict)
	return verdict
}

func evidenceOf(place *schemas.Place) schemas.Evidence {
	return schemas.Evidence{SourceID: place.SourceID, URL: refOf(place).URL(), Snippet: strings.Join(namesOf(place), nameSeparator)}
}
