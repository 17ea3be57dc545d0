package finding

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/names"
)

// Unify joins the findings of several documents, in place. A project that one of them names in two scripts becomes one
// subject. Then a developer or an area is dropped if another finding gives it better: in Latin letters, by its main
// name, or by an area inside it. Otherwise each translation would dispute its original.
func Unify(findings []Finding, known *Gazetteer) []Finding {
	joinSubjects(findings)
	type question struct {
		place string
		field schemas.FactType
	}
	answers := map[question][]Finding{}
	for _, found := range findings {
		asked := question{found.Place(), found.Field}
		if found.Field != schemas.FactDeveloper && found.Field != schemas.FactParent {
			continue
		}
		if at := slices.IndexFunc(answers[asked], func(other Finding) bool { return other.Value == found.Value }); at < 0 {
			answers[asked] = append(answers[asked], found)
		} else if found.Accuracy > answers[asked][at].Accuracy {
			answers[asked][at] = found
		}
	}
	return slices.DeleteFunc(findings, func(found Finding) bool {
		return slices.ContainsFunc(answers[question{found.Place(), found.Field}], func(other Finding) bool {
			return (!other.Method.IsModel() || found.Method.IsModel()) && known.saysBetter(found.Field, other.Value, found.Value)
		})
	})
}

// Place returns what all findings about one place share: the entity's id, or else the subject's key.
func (f Finding) Place() string {
	return cmp.Or(string(f.Entity), Key(f.Subject))
}

// IsModel reports a method whose findings may be invented.
func (m Method) IsModel() bool {
	return m == MethodModel || m == MethodVision
}

func joinSubjects(findings []Finding) {
	// joined holds the finding that pairs each name with a subject of another. It is nil for a name that two subjects claim.
	joined := map[string]*Finding{}
	for _, found := range findings {
		key := Key(found.Value)
		if found.Field != schemas.FactName || found.Method.IsModel() || key == Key(found.Subject) {
			continue
		}
		if earlier, claimed := joined[key]; !claimed {
			joined[key] = &found
		} else if earlier != nil && earlier.Place() != found.Place() {
			joined[key] = nil
		}
	}
	for i := range findings {
		if pair := joined[Key(findings[i].Subject)]; pair != nil && (findings[i].Entity == "" || findings[i].Entity == pair.Entity) {
			findings[i].Subject, findings[i].Entity = pair.Subject, pair.Entity
		}
	}
}

// saysBetter reports whether one value makes another needless.
func (g *Gazetteer) saysBetter(factType schemas.FactType, better, worse string) bool {
	if field, _ := fields.Get(factType); field.Agree(better, worse) {
		return false
	}
	inward, outward := g.Nested(better, worse), g.Nested(worse, better)
	isLatin := isOtherScript(better, worse) && names.WrittenIn(better) == "latin"
	switch {
	case inward && outward && isOtherScript(better, worse):
		return isLatin
	case inward && outward:
		return g.isMainName(better) && !g.isMainName(worse)
	case len(g.Named(better)) > 0 && len(g.Named(worse)) > 0:
		return inward
	}
	return isLatin
}

func (g *Gazetteer) isMainName(name string) bool {
	return slices.ContainsFunc(g.Named(name), func(place *Place) bool { return Key(place.Name()) == Key(name) })
}
