// Package critic compares findings with one another and with what is known, and demotes those that it doubts. It can
// do nothing else to them. See docs/reading.md.
package critic

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/grounding"
	"github.com/placegate/placegate/stages/internal/llm"
)

// Case is what the reviewer is given.
type Case struct {
	Findings  []finding.Finding
	Documents []schemas.Document
	// Gazetteer and Model may be nil.
	Gazetteer *finding.Gazetteer
	Model     *llm.Client
	AsOf      time.Time
}

// fault is a kind of doubt.
type fault string

const (
	faultConflict      fault = "conflict"
	faultAtOdds        fault = "at_odds"
	faultStale         fault = "stale"
	faultOvertaken     fault = "overtaken"
	faultMisattributed fault = "misattributed"
	faultInvented      fault = "invented"
	faultOfModel       fault = "model"
)

// settings are those of data/research/review.yaml.
type settings struct {
	Bits      map[fault]float64 `yaml:"bits"`
	StaleDays int               `yaml:"stale_days"`
	GraceDays int               `yaml:"grace_days"`
	Progress  []string          `yaml:"progress"`
}

var load = sync.OnceValue(func() settings { return embedded.MustLoad[settings]("research/review.yaml") })

// claim is a grounded finding under review.
type claim struct {
	*finding.Finding
	field    fields.Field
	document *schemas.Document
}

// demote is the only way in which a finding changes. Doubts do not add up, since they often have one cause.
func (c claim) demote(kind fault, format string, values ...any) {
	reason := fmt.Sprintf(format, values...)
	c.Demotion = max(c.Demotion, load().Bits[kind])
	if !strings.Contains(c.Reason, reason) {
		c.Reason = strings.TrimSpace(c.Reason + " " + reason)
	}
}

// profile is all that is claimed of one place.
type profile struct {
	*Case
	claims []claim
	// known is nil for a place that is new.
	known *finding.Place
}

// Review returns a copy of the findings, in order, with Demotion and Reason added to those that it doubts. One that is
// not grounded is left alone and counts against no other. A model's failure is a problem, and the rules' work stands.
func Review(ctx context.Context, given Case) ([]finding.Finding, []schemas.Problem, error) {
	given.Findings = slices.Clone(given.Findings)
	var problems []schemas.Problem
	profiles := given.profiles()
	for _, key := range slices.Sorted(maps.Keys(profiles)) {
		place := profiles[key]
		for _, c := range place.claims {
			place.checkConflict(c)
			place.checkPosition(c)
			place.checkStale(c)
			place.checkAttribution(c)
		}
		place.checkInvented()
		if given.Model == nil {
			continue
		}
		if err := place.askModel(ctx); err != nil {
			problem, isModels := llm.Problem(schemas.SourceID(schemas.ResearchSource+"/review/"+key), err)
			if !isModels {
				return nil, nil, err
			}
			problems = append(problems, problem)
		}
	}
	return given.Findings, problems, nil
}

func (c *Case) profiles() map[string]*profile {
	profiles, texts := map[string]*profile{}, map[schemas.DocumentID]grounding.Text{}
	documents := map[schemas.DocumentID]*schemas.Document{}
	for i := range c.Documents {
		documents[c.Documents[i].ID] = &c.Documents[i]
	}
	for i := range c.Findings {
		found := &c.Findings[i]
		field, known := fields.Get(found.Field)
		document := documents[found.Document]
		if !known || document == nil {
			continue
		}
		// The rules give only grounded findings.
		if found.Method.IsModel() {
			if _, prepared := texts[document.ID]; !prepared {
				texts[document.ID] = finding.Evidence(document)
			}
			if texts[document.ID].Check(field, found.Value, found.Snippet, found.Crop != nil) != nil {
				continue
			}
		}
		key := found.Place()
		if profiles[key] == nil {
			profiles[key] = &profile{Case: c, known: c.Gazetteer.Place(found.Entity)}
		}
		profiles[key].claims = append(profiles[key].claims, claim{found, field, document})
	}
	return profiles
}
