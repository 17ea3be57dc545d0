package tagrules

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/osmdata"
)

// The ways in which a rule of rules/features.yaml can match.
const (
	matchValues  = "values"
	matchPresent = "present"
	matchLate    = "late"
	matchEach    = "each"
)

// labelRule is an entry of rules/features.yaml.
type labelRule struct {
	Label  string   `yaml:"label"`
	Key    string   `yaml:"key"`
	Match  string   `yaml:"match"`
	Values []string `yaml:"values"`
	Limit  int      `yaml:"limit"`
	Scored bool     `yaml:"scored"`
}

var labelRules = sync.OnceValue(func() []labelRule { return embedded.MustLoad[[]labelRule]("rules/features.yaml") })

var labelKeys = sync.OnceValue(func() *keySet {
	var keys keySet
	for _, rule := range labelRules() {
		keys.add(rule.Key)
	}
	return &keys
})

// Label is something that a place offers, and the tag that says so.
type Label struct {
	Text string
	Tag  osmdata.Tag
}

// Labels returns the labels that tags support, each once, in the order of the rules. schedule is the opening_hours tag,
// or nil if that is unknown.
func Labels(tags osmdata.Tags, schedule *hours.Schedule) []Label {
	if !labelKeys().mayHoldAny(tags) {
		return nil
	}
	var labels []Label
	for _, rule := range labelRules() {
		tag := osmdata.Tag{Key: rule.Key, Value: tags.Find(rule.Key)}
		if tag.Value == "" {
			continue
		}
		for _, text := range rule.texts(strings.ToLower(strings.TrimSpace(tag.Value)), schedule) {
			if !slices.ContainsFunc(labels, func(label Label) bool { return label.Text == text }) {
				labels = append(labels, Label{text, tag})
			}
		}
	}
	return labels
}

// IsScored reports whether the labels of a tag key count toward a record's completeness score.
func IsScored(key string) bool {
	return slices.ContainsFunc(labelRules(), func(rule labelRule) bool { return rule.Key == key && rule.Scored })
}

func (r *labelRule) texts(value string, schedule *hours.Schedule) []string {
	switch {
	case r.Match == matchEach:
		return valueLabels(value, r.Limit)
	case r.Match == matchValues && slices.Contains(r.Values, value),
		r.Match == matchPresent && !isBlank(value),
		r.Match == matchLate && schedule != nil && schedule.OpenLate():
		return []string{r.Label}
	default:
		return nil
	}
}

// isBlank reports whether a value, in lower case, states nothing positive.
func isBlank(value string) bool {
	return value == "" || value == "no" || value == "none"
}

// valueLabels turns "coffee_shop;tea" into "Coffee shop" and "Tea". Commas part values too, so no label holds one.
func valueLabels(value string, limit int) []string {
	var labels []string
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ';' || r == ',' }) {
		part = strings.TrimSpace(strings.ReplaceAll(part, "_", " "))
		if isBlank(part) || part == "yes" || len(labels) == limit {
			continue
		}
		first, size := utf8.DecodeRuneInString(part)
		if label := string(unicode.ToTitle(first)) + part[size:]; !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return labels
}
