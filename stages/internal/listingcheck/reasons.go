package listingcheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
)

// The reasons for which a listing is rejected.
const (
	ReasonBadRow        schemas.Reason = "bad_row"
	ReasonWrongLocation schemas.Reason = "wrong_location"
)

// The reasons for which a listing needs a person.
const (
	ReasonNoAnchor           schemas.Reason = "no_anchor"
	ReasonUnknownBuilding    schemas.Reason = "unknown_building"
	ReasonAmbiguousBuilding  schemas.Reason = "ambiguous_building"
	ReasonAnchorsDisagree    schemas.Reason = "anchors_disagree"
	ReasonNoLocation         schemas.Reason = "no_location"
	ReasonUnknownLocation    schemas.Reason = "unknown_location"
	ReasonUnverifiedLocation schemas.Reason = "unverified_location"
	ReasonOnBorder           schemas.Reason = "on_border"
	ReasonPinAway            schemas.Reason = "pin_away"
	ReasonBadPin             schemas.Reason = "bad_pin"
	ReasonUnitType           schemas.Reason = "unit_type_mismatch"
	ReasonBedrooms           schemas.Reason = "bedrooms_mismatch"
	ReasonSize               schemas.Reason = "size_mismatch"
	ReasonBadBedrooms        schemas.Reason = "bad_bedrooms"
	ReasonMissingID          schemas.Reason = "missing_id"
	ReasonListerTrust        schemas.Reason = "low_lister_trust"
	ReasonLowScore           schemas.Reason = "low_score"
	ReasonHeld               schemas.Reason = "held_by_audit"
)

// The reasons that only inform.
const (
	ReasonAnchored        schemas.Reason = "anchored"
	ReasonDecided         schemas.Reason = "decided"
	ReasonRespelt         schemas.Reason = "respelt"
	ReasonSeam            schemas.Reason = "contested_seam"
	ReasonNoPin           schemas.Reason = "no_pin"
	ReasonUnknownNumber   schemas.Reason = "unknown_number"
	ReasonUnknownUnitType schemas.Reason = "unknown_unit_type"
	ReasonRepeatedID      schemas.Reason = "repeated_id"
)

// gravity is what a finding does to a listing. A lower one is graver.
type gravity uint8

const (
	overrules gravity = iota
	refutes
	doubts
	informs
)

// finding is a reason, with the sentence that tells the lister of it. Some have none.
type finding struct {
	gravity  gravity
	reason   schemas.Reason
	sentence string
}

// weights holds data/listings/weights.yaml: bits, by term and level.
var weights = sync.OnceValue(func() map[string]map[string]float64 {
	return embedded.MustLoad[map[string]map[string]float64]("listings/weights.yaml")
})

// findings is what the check of one listing has found so far.
type findings struct {
	found []finding
	terms []schemas.Term
}

func (f *findings) weigh(name, level string) {
	weight, known := weights()[name][level]
	if !known {
		panic("the embedded weights of listings lack " + name + ": " + level)
	}
	f.terms = append(f.terms, schemas.Term{Name: name, Level: level, Weight: weight})
}

func (f *findings) note(gravity gravity, reason schemas.Reason, sentence string, values ...any) {
	if len(values) > 0 {
		sentence = fmt.Sprintf(sentence, values...)
	}
	f.found = append(f.found, finding{gravity, reason, sentence})
}

// gravest returns the first of the gravest findings.
func (f *findings) gravest() finding {
	if len(f.found) == 0 {
		return finding{gravity: informs}
	}
	return slices.MinFunc(f.found, byGravity)
}

func byGravity(a, b finding) int {
	return cmp.Compare(a.gravity, b.gravity)
}

// report returns the reasons, the gravest first, and their sentences. A person's decision needs no others.
func (f *findings) report() (reasons []schemas.Reason, message string) {
	slices.SortStableFunc(f.found, byGravity)
	var sentences []string
	for _, found := range f.found {
		if !slices.Contains(reasons, found.reason) {
			reasons = append(reasons, found.reason)
		}
		if found.sentence != "" && (found.gravity == overrules || f.found[0].gravity != overrules) {
			sentences = append(sentences, found.sentence)
		}
	}
	return reasons, strings.Join(sentences, " ")
}
