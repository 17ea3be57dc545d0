package factscore

import (
	"cmp"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/provenance"
)

// surest keeps the log odds of a re-estimated trust finite.
const surest = 0.999

type rules struct {
	WitnessShare float64            `yaml:"witness_share"`
	MaxDemotion  float64            `yaml:"max_demotion"`
	Superseded   float64            `yaml:"superseded"`
	Accuracy     map[string]float64 `yaml:"accuracy"`
	EchoDays     int                `yaml:"echo_days"`
}

var load = sync.OnceValue(func() rules { return embedded.MustLoad[rules]("facts/scoring.yaml") })

// Accuracy returns the share of extractions with a level of confidence, such as "high", that are taken to be right.
func Accuracy(level string) (float64, bool) {
	accuracy, known := load().Accuracy[level]
	return accuracy, known
}

// Statement is one source's word on one field of a place.
type Statement struct {
	Subject  schemas.SourceID
	EntityID schemas.EntityID
	Value    string
	Language string
	// Source is the record or document that says it, and Channel the one that it claims.
	Source       schemas.SourceID
	Channel      string
	Lineage      provenance.Lineage
	URL, Snippet string
	Title        string
	Tier         schemas.Tier
	Licence      string
	Restricted   bool
	// Extraction is nil for a tag or a cell, which is its own evidence.
	Extraction *Extraction
}

// Extraction is how a statement was drawn from a document.
type Extraction struct {
	// Date is that of the document, or zero.
	Date     time.Time
	Grounded bool
	// Crop is the hash of an image in the evidence store.
	Crop string
	// Accuracy is above 0 and up to 1, and Confidence is its name.
	Accuracy   float64
	Confidence string
	// Demotion is the bits that a reviewer takes off, for a Reason.
	Demotion float64
	Reason   string
}

// IsWord reports a record of a trusted channel, which is accepted while nothing disputes it.
func (s *Statement) IsWord(facet schemas.Facet) bool {
	return s.Extraction == nil && channels.Trust(s.Channel, facet) >= channels.Trusted()
}

// Scorer scores the statements of one fact type.
type Scorer struct {
	Field fields.Field
	// Calibrated is the re-estimated trust in some channels.
	Calibrated map[string]float64
}

// Trust returns the prior of a channel, as a probability.
func (s Scorer) Trust(channel string) float64 {
	if trust, found := s.Calibrated[channel]; found {
		return min(max(trust, 1-surest), surest)
	}
	return channels.Trust(channel, s.Field.Facet)
}

// Prior returns the term of a channel's prior.
func (s Scorer) Prior(channel string) schemas.Term {
	return schemas.Term{Name: TermPrior, Level: channel, Weight: logOdds(s.Trust(channel))}
}

// Witness is a statement with the trust that it has earned.
type Witness struct {
	*Statement
	// Scored is the channel whose prior it takes.
	Scored string
	// trust is that prior, less the errors of extraction.
	trust float64
	// strong goes by day-one trust, so that a calibration moves scores but not who may dispute whom.
	strong bool
	// normal is the value as it is compared. It is "" if the value cannot be read.
	normal string
}

func (s Scorer) witness(statement *Statement) *Witness {
	witness := &Witness{Statement: statement, Scored: statement.Channel}
	accuracy := statement.extraction().Accuracy
	if !witness.Grounded() {
		witness.Scored = channels.Model
	}
	witness.trust = s.Trust(witness.Scored) * accuracy
	witness.strong = channels.Trust(witness.Scored, s.Field.Facet)*accuracy >= channels.Trusted()
	if normal, err := s.Field.Normalise(statement.Value); err == nil {
		witness.normal = normal
	}
	return witness
}

// Grounded reports a statement that its source was found to make.
func (s *Statement) Grounded() bool {
	return s.extraction().Grounded
}

// verbatim stands for the extraction of a tag or a cell.
var verbatim = &Extraction{Grounded: true, Accuracy: 1}

func (s *Statement) extraction() *Extraction { return cmp.Or(s.Extraction, verbatim) }
func (s *Statement) date() time.Time         { return s.extraction().Date }
func (s *Statement) crop() string            { return s.extraction().Crop }

// isInCapitals reports a value as a heading prints it, which is a poor spelling to publish.
func (s *Statement) isInCapitals() bool {
	return s.Extraction != nil && s.Value == strings.ToUpper(s.Value) && s.Value != strings.ToLower(s.Value)
}

// demotion is bounded on both sides, so that a reviewer can neither raise a score nor outweigh all evidence.
func (s *Statement) demotion() float64 {
	return min(max(s.extraction().Demotion, 0), load().MaxDemotion)
}

// weight is what the witness adds to a value that it agrees with, or takes from one that it contradicts.
func (w *Witness) weight() float64 {
	return -load().WitnessShare * math.Log2(1-w.trust)
}

// bestFirst orders witnesses whatever order they came in. A demotion only parts those that are otherwise alike.
func bestFirst(a, b *Witness) int {
	return cmp.Or(
		order.TrueFirst(a.Grounded(), b.Grounded()), cmp.Compare(b.trust, a.trust), order.TrueFirst(!a.Restricted, !b.Restricted),
		order.FalseFirst(a.isInCapitals(), b.isInCapitals()),
		order.TrueFirst(!a.date().IsZero(), !b.date().IsZero()), a.date().Compare(b.date()),
		cmp.Compare(a.Source, b.Source), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.EntityID, b.EntityID),
		cmp.Compare(a.Value, b.Value), cmp.Compare(a.Snippet, b.Snippet), cmp.Compare(a.crop(), b.crop()),
		cmp.Compare(a.extraction().Confidence, b.extraction().Confidence),
		cmp.Compare(a.extraction().Reason, b.extraction().Reason), cmp.Compare(a.demotion(), b.demotion()),
	)
}

// repeats says why a witness adds nothing to one that is counted already.
func (w *Witness) repeats(counted *Witness) provenance.Reason {
	if reason := w.Lineage.Shares(counted.Lineage); reason != provenance.Independent {
		return reason
	}
	switch {
	case w.Extraction == nil || counted.Extraction == nil || w.normal != counted.normal:
		return provenance.Independent
	case w.echoes(counted) || counted.echoes(w):
		return provenance.ByTiming
	case provenance.SameWording(w.Snippet, counted.Snippet):
		return provenance.ByText
	}
	return provenance.Independent
}

// echoes reports an untrusted document that came out just after another, as rewrites of a press release do.
func (w *Witness) echoes(earlier *Witness) bool {
	first, second := earlier.date(), w.date()
	return !w.strong && !first.IsZero() && !second.Before(first) && !second.After(first.AddDate(0, 0, load().EchoDays))
}

func (w *Witness) evidence(field fields.Field, role schemas.Role) schemas.Evidence {
	return schemas.Evidence{
		SourceID: w.Source, URL: w.URL, Snippet: w.Snippet, Role: role, Grounded: w.Extraction != nil && w.Grounded(), Crop: w.crop(),
		Shape: Shape(field.Type, w.Value), Restricted: w.Restricted, Title: w.Title, Tier: w.Tier,
	}
}

// Shape returns the point to draw for a location, and nil for any other value.
func Shape(factType schemas.FactType, value string) schemas.Blob {
	if factType != schemas.FactLocation {
		return nil
	}
	point, err := fields.ParseLocation(value)
	if err != nil {
		return nil
	}
	shape, _ := point.Columns()
	return shape
}

// logOdds is in bits.
func logOdds(probability float64) float64 {
	return math.Log2(probability / (1 - probability))
}
