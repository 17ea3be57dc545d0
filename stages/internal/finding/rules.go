package finding

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
)

// language is a file of data/research/patterns. That of English explains the keys.
type language struct {
	Script string            `yaml:"script"`
	Terms  map[string]string `yaml:"terms"`
	Cues   map[cue]string    `yaml:"cues"`
	// Generic and Leading words are folded once loaded.
	Generic []string    `yaml:"generic"`
	Leading []string    `yaml:"leading"`
	Names   []nameRule  `yaml:"names"`
	Values  []valueRule `yaml:"values"`

	cues map[cue]*regexp.Regexp
}

// nameRule finds a project's name, and perhaps its developer's.
type nameRule struct {
	Pattern string `yaml:"pattern"`
	// Sure marks a rule of MethodLaunch.
	Sure bool `yaml:"sure"`

	compiled *regexp.Regexp
}

// valueRule finds a value of a field: the one that it Is, or that of the group "value".
type valueRule struct {
	Field   schemas.FactType `yaml:"field"`
	Pattern string           `yaml:"pattern"`
	Is      string           `yaml:"is"`
	Unless  cue              `yaml:"unless"`

	compiled *regexp.Regexp
}

// cue names a pattern that guides the reading and gives no value.
type cue string

const (
	cueProperty     cue = "property"
	cueProject      cue = "project"
	cueNotProject   cue = "not_project"
	cueDoubt        cue = "doubt"
	cueOffTopic     cue = "off_topic"
	cueAside        cue = "aside"
	cueOtherPlace   cue = "other_place"
	cueNotSubject   cue = "not_subject"
	cueTitle        cue = "title"
	cueProjectTitle cue = "project_title"
	cueSubtitle     cue = "subtitle"
	cueInside       cue = "inside"
	cueCompany      cue = "company"
	cueLabel        cue = "label"
	cueAbbreviated  cue = "abbreviated"
	cueHoursLead    cue = "hours_lead"
	cueOtherHours   cue = "other_hours"
	cuePhone        cue = "phone"
)

var termReference = regexp.MustCompile(`\{\{\w+\}\}`)

// hamzas lets a pattern match the Arabic letters that writers spell either way.
var hamzas = strings.NewReplacer("أ", "[أإا]", "إ", "[أإا]")

var languages = sync.OnceValue(func() []*language {
	files, _ := fs.Glob(data.Files, "research/patterns/*.yaml") // The pattern is well formed.
	var loaded []*language
	for _, file := range files {
		l := embedded.MustLoad[language](file)
		l.cues = map[cue]*regexp.Regexp{}
		for _, name := range slices.Sorted(maps.Keys(l.Cues)) {
			l.cues[name] = l.compile(l.Cues[name])
		}
		for i := range l.Names {
			l.Names[i].compiled = l.compile(l.Names[i].Pattern)
		}
		for i := range l.Values {
			l.Values[i].compiled = l.compile(l.Values[i].Pattern)
		}
		for _, list := range [][]string{l.Generic, l.Leading} {
			for i := range list {
				list[i] = names.Fold(list[i])
			}
		}
		loaded = append(loaded, &l)
	}
	return loaded
})

func (l *language) compile(pattern string) *regexp.Regexp {
	for termReference.MatchString(pattern) {
		pattern = termReference.ReplaceAllStringFunc(pattern, func(reference string) string {
			term, defined := l.Terms[strings.Trim(reference, "{}")]
			if !defined {
				panic("the embedded patterns do not define " + reference)
			}
			return "(?:" + term + ")"
		})
	}
	return regexp.MustCompile(hamzas.Replace(strings.ReplaceAll(pattern, "\n", "")))
}

// languagesOf returns those whose script a text uses.
func languagesOf(text string) []*language {
	scripts := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		scripts[names.WrittenIn(word)] = true
	}
	return slices.DeleteFunc(slices.Clone(languages()), func(l *language) bool { return !scripts[l.Script] })
}

// all returns the positions of a cue's matches, in any language, with those of their groups.
func (c cue) all(text string) [][]int {
	var matches [][]int
	for _, l := range languagesOf(text) {
		if pattern := l.cues[c]; pattern != nil {
			matches = append(matches, pattern.FindAllStringSubmatchIndex(text, -1)...)
		}
	}
	return matches
}

func (c cue) in(text string) bool {
	return slices.ContainsFunc(languagesOf(text), func(l *language) bool { return l.cues[c] != nil && l.cues[c].MatchString(text) })
}

// group returns where the first of a pattern's groups of some name matched. It is empty if none did.
func group(pattern *regexp.Regexp, match []int, name string) span {
	for i, groupName := range pattern.SubexpNames() {
		if groupName == name && match[2*i] >= 0 {
			return span{match[2*i], match[2*i+1]}
		}
	}
	return span{}
}

// span is a part of a text, in bytes.
type span struct{ start, end int }

func (s span) of(text string) string    { return text[s.start:s.end] }
func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// isGeneric reports a text that names nothing, such as "The Residences" or "Tower 2".
func isGeneric(name string) bool {
	for word := range strings.FieldsSeq(names.Fold(name)) {
		isListed := slices.ContainsFunc(languages(), func(l *language) bool { return slices.Contains(l.Generic, word) })
		if !isListed && names.WrittenIn(word) != "" && (len(word) > 1 || word == names.Fold(name)) {
			return false
		}
	}
	return true
}

var owner = regexp.MustCompile(`(?:['’]s|-based)$`)

// trimLeading takes off the words that a sentence puts before a name, such as "Meanwhile" and "Dubai's".
func trimLeading(name string, possessives bool) string {
	for {
		first, rest, _ := strings.Cut(name, " ")
		isLeading := slices.ContainsFunc(languages(), func(l *language) bool { return slices.Contains(l.Leading, names.Fold(first)) })
		isOwner := possessives && rest != "" && owner.MatchString(first)
		if !isLeading && !isOwner {
			return name
		}
		name = rest
	}
}
