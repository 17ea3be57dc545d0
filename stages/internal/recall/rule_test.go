package recall

import (
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestARuleChangesOnlyOurOwnWords(t *testing.T) {
	replace := func(from, to string) schemas.MemoryRule {
		return schemas.MemoryRule{Kind: schemas.RuleReplace, From: from, To: to}
	}
	const spared = "\n\n> The residents left.\n\n“Our residents,” she said of [residents](https://a.example/residents) and presidents.\n"
	for _, test := range []struct {
		rule       schemas.MemoryRule
		text, want string
	}{
		{replace("residents", "neighbours"), "Residents met residents." + spared, "Neighbours met neighbours." + spared},
		{replace("a (b)", "$1"), "See a\n(b).\n", "See $1.\n"},
		{replace("居民", "街坊"), "港口的居民感到担忧。\n", "港口的街坊感到担忧。\n"},
		{schemas.MemoryRule{Kind: schemas.RuleDrop, From: "## Sources"}, "One.\n\n## Sources\n\n- a\n\nTwo.\n", "One.\n\nTwo.\n"},
		{schemas.MemoryRule{Kind: schemas.RuleAdd, From: "One.", To: "By {editor} {name}."}, "One.\n\nTwo.\n", "One.\n\nBy Ann.\n\nTwo.\n"},
		{schemas.MemoryRule{Kind: schemas.RuleAdd, To: "Two."}, "Two.\n\nOne.\n", "Two.\n\nOne.\n"},
	} {
		draft := &schemas.Draft{Kind: schemas.DraftArticle, Text: test.text, Fields: map[string]string{"editor": "Ann"}}
		changedBy := Shape(draft, []*Known{{Memory: schemas.Memory{ID: "m1", Rule: &test.rule}}})
		if draft.Text != test.want || (len(changedBy) == 1) != (test.text != test.want) {
			t.Errorf("%+v gives %q, changed by %v", test.rule, draft.Text, changedBy)
		}
	}
}
