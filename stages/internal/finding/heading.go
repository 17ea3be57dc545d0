package finding

import (
	"regexp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
)

// particulars are the fields that a project's own page gives, and a page on an area or a service seldom does.
var particulars = []schemas.FactType{"floors", "units", fields.UnitMix, fields.DeliveryDate}

var afterName = regexp.MustCompile(` [|\p{Pd}·] |[:,] | (?:by|BY|at|in) `)

// readOwnHeading takes the heading of a developer's page as the name of a project that no sentence announces. The page must
// give some particulars. The name is sure if the running text uses it too.
func (r *reading) readOwnHeading() {
	const leastIfUsed, leastIfUnused = 2, 3
	if r.Document.Channel != channels.Developer {
		return
	}
	title := Key(afterName.Split(r.Document.Title, 2)[0])
	for i, s := range r.sentences[:min(firstLines, len(r.sentences))] {
		name := afterName.Split(s.text, 2)[0]
		if Key(name) != title || !cueTitle.in(name) {
			continue
		}
		isUsed, given := slices.ContainsFunc(r.sentences[i+1:], func(later sentence) bool { return usesName(later.text, name) }), r.particulars()
		if isUsed && given >= leastIfUsed || given >= leastIfUnused {
			r.introduce(i, nameRule{Sure: isUsed}, span{0, len(name)}, nil)
		}
		return
	}
}

// usesName reports a full sentence that holds a name, with its capital.
func usesName(text, name string) bool {
	spelling := regexp.MustCompile(`(?i)(?:^|\PL)(` + regexp.QuoteMeta(name) + `)(?:\PL|$)`)
	match := spelling.FindStringSubmatchIndex(text)
	return match != nil && strings.HasSuffix(text, ".") && standsAlone(text, span{match[2], match[3]})
}

// particulars returns how many of them the text gives.
func (r *reading) particulars() int {
	given := map[schemas.FactType]bool{}
	for _, s := range r.sentences {
		if cueOffTopic.in(s.text) {
			continue
		}
		for _, l := range languagesOf(s.text) {
			for _, rule := range l.Values {
				if !given[rule.Field] && slices.Contains(particulars, rule.Field) && rule.compiled.MatchString(s.text) {
					given[rule.Field] = true
				}
			}
		}
	}
	return len(given)
}

// addsKind reports a name that is another and then a word for a building, as "Avocet Tower" is of "Avocet".
func addsKind(long, short string) bool {
	word, isLonger := strings.CutPrefix(Key(long), Key(short)+"-")
	if !isLonger || strings.Contains(word, "-") {
		return false
	}
	kind, _ := fields.Get(schemas.FactEntityType)
	return slices.Equal(kind.InProse(word), []string{string(schemas.TypeBuilding)})
}
