package finding

import (
	"regexp"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/names"
)

// pairScripts gives a project the name that the document gives it in another script. The Latin one then comes first.
func (r *reading) pairScripts() {
	// A list of many projects is no place to guess at pairs.
	const mostPaired = 10
	if len(r.subjects) > mostPaired {
		return
	}
	if len(r.subjects) == 2 && isOtherScript(r.subjects[0].name, r.subjects[1].name) && r.isBilingualPair() {
		r.subjects[0].absorb(r.subjects[1])
		r.subjects = r.subjects[:1]
	}
	for _, place := range slices.Clone(r.subjects) {
		if len(place.namings) != 1 {
			continue
		}
		found, isFound := r.otherName(place.namings[0])
		if !isFound {
			continue
		}
		other := r.subjectNamed(found.name)
		if other == nil {
			other = &subject{namings: []naming{found}}
			if known := r.Gazetteer.only(found.name, (*Place).isProject); known != nil {
				other.entity = known.ID
			}
		}
		place.absorb(other)
		r.subjects = slices.DeleteFunc(r.subjects, func(s *subject) bool { return s == other })
	}
}

// isBilingualPair reports that the document's two subjects are each launched in a sentence of its own script, as one
// project is in the two halves of a brochure.
func (r *reading) isBilingualPair() bool {
	first, second := r.subjects[0].namings[0], r.subjects[1].namings[0]
	return first.method == MethodLaunch && second.method == MethodLaunch && isOtherScript(first.sentence.text, second.sentence.text)
}

func (s *subject) absorb(other *subject) {
	s.namings, other.namings = append(s.namings, other.namings...), nil
	if names.WrittenIn(s.namings[0].name) != "latin" {
		slices.Reverse(s.namings)
	}
	if s.entity == "" {
		s.entity = other.entity
	}
}

// otherName finds a name in brackets beside one, or a heading that sounds or translates like it.
func (r *reading) otherName(known naming) (naming, bool) {
	const mostWords = 6
	quoted := regexp.QuoteMeta(known.name)
	beside := regexp.MustCompile(`(?i)` + quoted + `["»”]? ?\(["«“]?([^()"»”]+)["»”]?\)`)
	for _, s := range r.sentences {
		candidates := titleParts.Split(s.text, -1)
		if parts := names.Split(s.text); len(candidates) == 1 && len(parts) > 1 {
			candidates = parts
		}
		candidates = slices.DeleteFunc(candidates, func(part string) bool { return !isOtherScript(part, known.name) || !alike(part, known.name) })
		if found := beside.FindStringSubmatch(s.text); found != nil {
			candidates = append(candidates, found[1])
		}
		for _, name := range candidates {
			isArea := slices.ContainsFunc(r.Gazetteer.Named(name), (*Place).isArea)
			if isOtherScript(name, known.name) && len(strings.Fields(name)) <= mostWords && !isGeneric(name) && !isArea && !r.isDeveloper(name) {
				return naming{name, s, known.method}, true
			}
		}
	}
	return naming{}, false
}

// alike reports names in two scripts of about one length that share the sound of a word, or a word such as "tower".
func alike(a, b string) bool {
	const fewestSounds = 2
	first, second := strings.Fields(names.Fold(a)), strings.Fields(names.Fold(b))
	if len(first) > len(second)+1 || len(second) > len(first)+1 {
		return false
	}
	return slices.ContainsFunc(first, func(word string) bool {
		sound := names.Sound(strings.TrimPrefix(word, "ال"))
		return slices.ContainsFunc(second, func(other string) bool {
			return names.Key(word) == names.Key(other) || len(sound) >= fewestSounds && sound == names.Sound(strings.TrimPrefix(other, "ال"))
		})
	})
}
