package edits

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
)

const (
	thanks = "Thank you for your message about the ferry."
	facts  = "We understand that 40 berths close on 3 May, as Maria Lopez said."
	intent = "We will publish a story on it this week."
	reply  = "Dear Sam,\n\n" + thanks + "\n\n" + facts + "\n\n" + intent + "\n\nYours sincerely,\nAnn\n"
)

func TestAChangeIsClassifiedAndGated(t *testing.T) {
	for _, test := range []struct {
		name         string
		replacements []string
		class        schemas.EditClass
		objection    string
	}{
		{"nothing", []string{"\n", "\r\n"}, schemas.EditMinor, "unchanged"},
		{"typos", []string{"message", "mesage", "the ferry", "hte Ferry", "berths", "births", "story", "story story", ".", "!"},
			schemas.EditMinor, "only"},
		{"courtesies", []string{"Dear Sam,\n\n", "Hey Sam,\n", "Yours sincerely,\n", "Cheers,\n\n"}, schemas.EditTone, ""},
		{"register", []string{"Thank you for your message", "Thanks a lot for the note"}, schemas.EditTone, ""},
		{"figures and names", []string{"40", "60", "3 May", "9 June", "Maria Lopez", "Tom Okafor"}, schemas.EditFactual, ""},
		{"one figure", []string{"40", "41"}, schemas.EditFactual, "it takes 10%"},
		{"a refusal", []string{"will publish a story on it this week", "cannot publish anything on it"}, schemas.EditIntent, ""},
		{"a dropped paragraph", []string{intent + "\n\n", ""}, schemas.EditStructural, ""},
		{"a moved paragraph", []string{facts, intent, intent, facts}, schemas.EditStructural, ""},
		{"a rewrite", []string{reply, "Sam: ring me when the boat is in.\n"}, schemas.EditRewrite, ""},
		{"a muddle", []string{"message about the ferry", "note regarding boats", "40", "60", "3 May", "9 June", "We will", "We cannot"},
			schemas.EditTone, "confidence"},
	} {
		change := Compare(schemas.DraftReply, reply, strings.NewReplacer(test.replacements...).Replace(reply))
		objection := change.Objection(time.Now(), time.Time{})
		if change.Class != test.class || !strings.Contains(objection, test.objection) || (objection == "") != (test.objection == "") {
			t.Errorf("%s: %+v: %q", test.name, change, objection)
		}
	}
}

func TestARewordedSentenceIsOneRule(t *testing.T) {
	const (
		before = "We are considering a story on this, and would be grateful if you could answer a few questions. Thank you."
		after  = "We're thinking about a story on this; could you answer a few questions? Thank you."
	)
	parts := Compare(schemas.DraftArticle, before, after).Parts
	if len(parts) != 1 || strings.Replace(before, parts[0].Rule.From, parts[0].Rule.To, 1) != after {
		t.Errorf("the parts are %+v", parts)
	}
}

func TestOtherScriptsAreCompared(t *testing.T) {
	for before, after := range map[string]string{
		"سننشر الخبر هذا الأسبوع بعد المراجعة.": "لن ننشر الخبر هذا الأسبوع بعد المراجعة.",
		"港口将于下月关闭，居民感到担忧。":                      "港口将于下月关闭，街坊感到担忧。",
	} {
		change := Compare(schemas.DraftArticle, before, after)
		if len(change.Parts) != 1 || change.Objection(time.Now(), time.Time{}) != "" {
			t.Fatalf("%s: %+v", after, change)
		}
		if rule := change.Parts[0].Rule; strings.Replace(before, rule.From, rule.To, 1) != after {
			t.Errorf("%s: the rule is %+v", after, rule)
		}
	}
}

func TestAnyTwoTextsGiveShares(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a ", "not ", "Quay ", "12 ", "港", ".", ",", "\n", "\n\n", "---\n", "\xff", "\u0301"}))
	rapid.Check(t, func(t *rapid.T) {
		before, after := strings.Join(pieces.Draw(t, "before"), ""), strings.Join(pieces.Draw(t, "after"), "")
		change := Compare(schemas.DraftReply, before, after)
		if !(change.Magnitude >= 0 && change.Magnitude <= 1 && change.Confidence > 0 && change.Confidence <= 1) {
			t.Fatalf("%+v", change)
		}
		if same := Compare(schemas.DraftReply, before, before); !same.Unchanged {
			t.Fatalf("%+v", same)
		}
	})
}
