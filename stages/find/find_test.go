package find_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/find"
)

func TestUnknownRanksBetweenYesAndNo(t *testing.T) {
	for messages, want := range map[string]string{
		"cafe with wifi near Port Gull":            "Anchor yes, Bean There unknown, Crumb no",
		"cafe without wifi near Port Gull":         "Crumb yes, Bean There unknown, Anchor no",
		"cafe near Port Gull | with wifi":          "Anchor yes, Bean There unknown, Crumb no",
		"cafe near Port Gull open now":             "Anchor yes, Bean There unknown, Crumb no",
		"cafe near Port Gull":                      "Crumb yes, Anchor yes, Bean There yes",
		"italian restaurant":                       "Da Enzo yes, Pizza Nova unknown, Mabel unknown",
		"japanese":                                 "Koi yes",
		"chinese":                                  "Lantern yes",
		"restaurant open on Saturday at 1am":       "Da Enzo yes",
		"cafe in Highfield":                        "Daybreak yes",
		"pharmacy in Old Quay with a ramp":         "Mortar yes, Pestle unknown",
		"cafe on Rope Street":                      "Anchor yes, Bean There unknown",
		"pharmacy open round the clock":            "Mortar yes, Pestle unknown",
		"Zippo in Highfield":                       "Zippo yes",
		"frisbee":                                  "Updraught yes",
		"cafe not in Highfield open Sunday at 9am": "Anchor yes",
	} {
		if got := listOf(say(town, messages), strings.Count(want, ",")+1); got != want {
			t.Errorf("%q\n got: %s\nwant: %s", messages, got, want)
		}
	}
}

func TestEachWishHasAReasonWithItsEvidence(t *testing.T) {
	reply := say(town, "quiet café with wifi open late near the port")
	cite := func(node, snippet string) []find.Evidence {
		return []find.Evidence{{SourceID: schemas.SourceID("node/" + node), URL: "https://www.openstreetmap.org/node/" + node, Snippet: snippet}}
	}
	want := []find.Reason{
		{Slot: find.SlotKind, Fit: find.Yes, Text: "café", Evidence: cite("10", "amenity=cafe")},
		{Slot: find.SlotFeature, Fit: find.Yes, Text: "Wi-Fi", Evidence: cite("10", "internet_access=wlan")},
		{Slot: find.SlotOpen, Fit: find.Yes, Text: "open late (Mo-Su 08:00-23:00)", Evidence: cite("10", "opening_hours=Mo-Su 08:00-23:00")},
		{Slot: find.SlotNear, Fit: find.Yes, Text: "100 m from Port Gull", Evidence: cite("3", "name=Port Gull")},
	}
	if diff := cmp.Diff(want, reply.Results[0].Why); diff != "" || reply.Matches != 1 {
		t.Errorf("%d matches; %s", reply.Matches, diff)
	}
	if unknown := reply.Results[1].Why[1]; unknown.Fit != find.Unknown || unknown.Evidence != nil {
		t.Errorf("an unknown has the reason %+v", unknown)
	}
}

func TestRemarksSayWhatWasLeftOut(t *testing.T) {
	for message, want := range map[string]string{
		"a quiet cafe": "“quiet”", "cafe near Castle Zenda": "Zenda”", "qzxv": "not understood", "a cafe": "", "cafe | no preference": "",
		"cafe near the palace": "“palace”", "cafe by the lake": "“lake”", "cafe near the water": "“water”", "by the way, a cafe": "",
		"hotel with parking": "have “parking”", "cafe near me": "position is not known",
		"cafe in the old town": "“old town”", "cafe in the city centre with wifi": "“city centre”", "a bar in the centre": "“centre”",
		"cafe in the west end open late": "“west end”", "cafe near the new part of town": "“new part of town”",
		"cafe in the city": "", "cafe in town": "", "on the other hand, a cafe": "", "cafe in the old quay": "", "cafe near the town museum": "",
		"a cafe, thanks": "", "cafe | no thanks": "",
	} {
		if got := strings.Join(say(town, message).Remarks, " "); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q has the remarks %q, want %q", message, got, want)
		}
	}
}

func TestTheQuestionSplitsWhatRemains(t *testing.T) {
	// Every restaurant is in one area, and they differ in cuisine. Of two pharmacies, one has a ramp.
	for messages, want := range map[string]string{"hello": find.SlotKind, "a restaurant": find.SlotCuisine, "a cafe": find.SlotNear} {
		if question := say(town, messages).Question; question.Slot != want || len(question.Options) < 2 {
			t.Errorf("%q leads to %+v, want a question about %s", messages, question, want)
		}
	}
	if question := say(town, "a restaurant | no preference").Question; question.Slot == find.SlotCuisine {
		t.Errorf("it asks again: %+v", question)
	}
	if question := say(town, "pharmacy").Question; question.Value != "Wheelchair accessible" {
		t.Fatalf("it asks %+v", question)
	}
	expectWishes(t, map[string]string{
		"pharmacy | yes please": "pharmacy; Wheelchair accessible", "pharmacy | no": "pharmacy", "pharmacy | ok, doesn't matter": "pharmacy",
		"a cafe | port gull": "café; near Port Gull", "a cafe | the park": "café; near any park",
	})
}

func TestBrowsingIsVariedAndMoreIsNew(t *testing.T) {
	ask := func(messages ...string) find.Reply {
		return must(town.Answer(t.Context(), find.Conversation{Messages: messages, Limit: 2}))
	}
	if reply := ask("fast food"); reply.Mode != find.Browsing || listOf(reply, 2) != "Zippo yes, Kiosk Nine yes" {
		t.Errorf("%s gives %s", reply.Mode, listOf(reply, 2))
	}
	if reply := ask("fast food near the port"); reply.Mode != find.Deciding {
		t.Errorf("a requirement is taken for %s", reply.Mode)
	}
	first, more := ask("restaurant"), ask("restaurant", "show me more")
	for _, result := range more.Results {
		if result.Fit != find.Yes || slices.ContainsFunc(first.Results, func(old find.Result) bool { return old.ID == result.ID }) {
			t.Errorf("after %s come %s", listOf(first, 2), listOf(more, 2))
		}
	}
}

func TestThePublicViewHasNothingRestricted(t *testing.T) {
	const secret = "Secret Garden Tearoom"
	public := must(find.Open(t.Context(), release, find.OpenOptions{Public: true}))
	for _, message := range []string{"cafe with wifi", "tearoom secret", "bar near the Secret Garden Tearoom"} {
		if got := cmp.Diff(find.Reply{}, say(town, message)); !strings.Contains(got, secret) {
			t.Errorf("%q does not find it: %s", message, got)
		}
		reply := say(public, message)
		// A remark may repeat the person's own words.
		if reply.Remarks = nil; strings.Contains(cmp.Diff(find.Reply{}, reply), secret) {
			t.Errorf("%q shows it: %+v", message, reply)
		}
	}
	if matches := say(town, "cafe with wifi").Matches; matches != 3 {
		t.Errorf("with the guide's column, %d cafés have Wi-Fi", matches)
	}
}

func TestBaselines(t *testing.T) {
	ask := func(strategy find.Strategy, messages ...string) find.Reply {
		return must(town.Answer(t.Context(), find.Conversation{Messages: messages, Strategy: strategy}))
	}
	if got := ask(find.LastMessage, "Pestle pharmacy", "sushi").Results[0].Name; got != "Koi" {
		t.Errorf("the last message alone finds %s", got)
	}
	if got := ask(find.AllMessages, "Pestle pharmacy", "sushi").Results[0].Name; got != "Pestle" {
		t.Errorf("all messages find %s", got)
	}
	if got := ask(find.FixedOrder, "a restaurant").Question.Slot; got != find.SlotArea {
		t.Errorf("the fixed order starts with %s", got)
	}
}

func TestAConversationAtFaultIsRefused(t *testing.T) {
	for want, conversation := range map[string]find.Conversation{
		"not 0":      {},
		"not 51":     {Messages: make([]string, 51)},
		"1000 bytes": {Messages: []string{strings.Repeat("a", 1001)}},
		"UTF-8":      {Messages: []string{"caf\xe9"}},
		"not 101":    {Messages: []string{"cafe"}, Limit: 101},
		`"best"`:     {Messages: []string{"cafe"}, Strategy: "best"},
	} {
		if _, err := town.Answer(t.Context(), conversation); !errors.Is(err, find.ErrConversation) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := town.Answer(ended, find.Conversation{Messages: []string{"cafe"}}); !errors.Is(err, context.Canceled) {
		t.Errorf("after its context has ended: %v", err)
	}
}

func TestAnyWordsGetAFullOrderedListAndTheSameOneAgain(t *testing.T) {
	words := strings.Fields(`cafe restaurant wifi not no or near in the by far from forget actually any yes more Zippo Highfield Port Gull park
		Rope Street sushi open at until 9 9:30 pm 0 km half past Sunday late now , . - & ' é 北京 مقهى ½ 99999999999999999999 |`)
	rapid.Check(t, func(t *rapid.T) {
		messages := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 14).Draw(t, "words"), " ")
		reply := say(town, messages)
		ordered := slices.IsSortedFunc(reply.Results, func(a, b find.Result) int { return int((b.Score - a.Score) * 1e6) })
		if diff := cmp.Diff(reply, say(town, messages)); diff != "" || len(reply.Results) != 10 || !ordered {
			t.Fatalf("%+v\n%s", reply, diff)
		}
	})
}

func TestThanksLeaveTheListAsItWas(t *testing.T) {
	before := say(town, "a cafe")
	for _, thanks := range []string{"thanks", "Great, thank you so much!", "merci"} {
		after := say(town, "a cafe | "+thanks)
		if diff := cmp.Diff(before.Results, after.Results); diff != "" {
			t.Errorf("%q changes the list: %s", thanks, diff)
		}
		if after.Question != nil || strings.Join(after.Remarks, " ") != "You are welcome." {
			t.Errorf("%q gets the question %v and the remarks %q", thanks, after.Question, after.Remarks)
		}
	}
	if got := wishesOf(say(town, "a cafe | thanks | with wifi")); got != "café; Wi-Fi" {
		t.Errorf("the conversation goes on with %q", got)
	}
}
