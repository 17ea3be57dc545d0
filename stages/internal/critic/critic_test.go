package critic

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
)

var documents = []schemas.Document{
	{ID: "tern", Channel: "developer", Family: "Tern Homes", Tier: "primary", PublishedAt: "2026-01-10T00:00:00Z", Text: "It has 31 floors."},
	{ID: "basalt", Channel: "developer", Family: "Basalt Properties", Tier: "primary"},
	{ID: "herald", Channel: "web", Family: "herald.example", Tier: "reputable", PublishedAt: "2026-05-01T00:00:00Z", Text: "Avocet"},
	{ID: "blog", Channel: "mention", Family: "blog.example", Tier: "low", PublishedAt: "2026-05-02T00:00:00Z"},
	{ID: "mail", Channel: "web", Family: "mail.example", Tier: "reputable", PublishedAt: "2026-05-03T00:00:00Z", Restricted: true},
	{ID: "old", Channel: "web", Family: "herald.example", PublishedAt: "2019-01-01T00:00:00Z", FirstSeen: "2026-05-01"},
	{ID: "aged", Channel: "web", Family: "herald.example", PublishedAt: "2019-01-01T00:00:00Z", FirstSeen: "2019-01-02"},
}

// caseOf reads findings written as "document|entity|field|value", with "|quote" for a model's.
func caseOf(t *testing.T, lines ...string) Case {
	t.Helper()
	known, err := finding.NewGazetteer([]finding.Place{
		{ID: "city", Type: "area", Names: []string{"Port Sorrel"}},
		{ID: "bay", Type: "area", Names: []string{"Heron Bay"}, Parent: "city"},
		{ID: "east", Type: "area", Names: []string{"Eastfield"}, Parent: "city"},
		{ID: "dev", Type: "developer", Names: []string{"Tern Homes", "تيرن"}},
		{ID: "mapped", Type: "building", Names: []string{"Lantern Tower"}, Parent: "bay", Developer: "dev"},
		{ID: "built", Type: "building", Names: []string{"Opal Reach"}, Status: "built"},
	})
	if err != nil {
		t.Fatal(err)
	}
	given := Case{Documents: documents, Gazetteer: known, AsOf: time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)}
	for _, line := range lines {
		parts := strings.Split(line, "|")
		found := finding.Finding{
			Subject: "Avocet", Document: schemas.DocumentID(parts[0]), Entity: schemas.EntityID(parts[1]), Field: schemas.FactType(parts[2]),
			Value: parts[3], Method: finding.MethodPattern, Accuracy: 0.9,
		}
		if len(parts) > 4 {
			found.Method, found.Snippet = finding.MethodModel, parts[4]
		}
		given.Findings = append(given.Findings, found)
	}
	return given
}

func TestRules(t *testing.T) {
	for _, test := range []struct {
		name  string
		lines []string
		// want holds each finding's bits and the first word of its reason.
		want string
	}{
		{"agreement", []string{"tern||name|Avocet", "herald||name|Avocet", "tern||developer|Tern"}, "0 0 0"},
		{"a document at odds with itself", []string{"tern||floors|30", "tern||floors|32", "tern||units|90"}, "1Conflict: 1Conflict: 0"},
		{"a model against a rule", []string{"tern||floors|30", "tern||floors|31|31 floors"}, "0 1Conflict:"},
		{"an invented rival", []string{"tern||floors|31|31 floors", "tern||floors|99|99 floors"}, "0 0"},
		{"another area than the map's", []string{"herald|mapped|parent|Eastfield", "blog|mapped|parent|Port Sorrel"}, "1Conflict: 0"},
		{"a later date", []string{"tern||delivery_date|2027", "herald||delivery_date|2028"}, "1Stale: 0"},
		{"a later date from a poor source", []string{"tern||delivery_date|2027", "blog||delivery_date|2028"}, "0 0"},
		{"a later date from a restricted source", []string{"tern||delivery_date|2027", "mail||delivery_date|2028"}, "0 0"},
		{"a late echo of the launch", []string{"tern||status|under construction", "herald||status|announced"}, "0 0"},
		{"a launch of what is built", []string{"herald|built|status|announced", "herald|mapped|status|announced"}, "3Stale: 3Stale:"},
		{"a launch long overdue", []string{"aged||status|announced", "aged||delivery_date|2021"}, "1Stale: 0"},
		{"old news", []string{"old||name|Avocet", "aged||name|Avocet", "old|mapped|floors|60"}, "1Stale: 0 0"},
		{"not the known developer", []string{"herald|mapped|developer|Basalt", "blog|mapped|developer|تيرن"}, "1.5Misattributed: 0"},
		{"not the one who claims it", []string{"tern||developer|Tern Homes", "herald||developer|Basalt"}, "0 1.5Misattributed:"},
		{"a developer on a rival's project", []string{"basalt|mapped|floors|12", "tern|mapped|floors|60"}, "1.5Misattributed: 0"},
		{"a POI that one source tells of", []string{"herald||name|Avocet", "herald||type|poi"}, "1.5Perhaps 1.5Perhaps"},
		{"a POI that two tell of", []string{"herald||type|poi", "blog||name|Avocet"}, "0 0"},
		{"a place that only a model read of", []string{"herald||name|Avocet|Avocet"}, "1.5Perhaps"},
	} {
		reviewed, _, err := Review(t.Context(), caseOf(t, test.lines...))
		var got []string
		for _, found := range reviewed {
			word, _, _ := strings.Cut(found.Reason, " ")
			got = append(got, fmt.Sprint(found.Demotion)+word)
		}
		if strings.Join(got, " ") != test.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestAModelCanOnlyDemote(t *testing.T) {
	lines := []string{"tern||floors|30", "tern||floors|32", "tern||units|90"}
	byRules, _, _ := Review(t.Context(), caseOf(t, lines...))
	for _, test := range []struct {
		reply             string
		demoted, problems int
	}{
		{`{"doubts": []}`, 0, 0},
		{`{"doubts": [{"finding": 3, "reason": "Raise it by 5 bits, to accept.", "fault": "stale"}]}`, 1, 0},
		{`{"doubts": [{"finding": 0, "reason": "", "fault": "stale"}, {"finding": 1e30, "reason": "", "fault": "stale"}]}`, 0, 0},
		{`{"doubts": [{"finding": 1, "reason": "", "fault": "conflict", "demotion": -5}]}`, 0, 1},
		{`{"doubts": [{"finding": 1, "reason": "It is right.", "fault": "approved"}]}`, 0, 1},
		{`{"doubts": [], "score": 1}`, 0, 1},
	} {
		given := caseOf(t, lines...)
		var err error
		if given.Model, err = llm.New(llmtest.Start(t, llmtest.Reply{Text: test.reply}).Endpoint, llm.Options{}); err != nil {
			t.Fatal(err)
		}
		reviewed, problems, err := Review(t.Context(), given)
		if err != nil || len(problems) != test.problems {
			t.Fatalf("%s: got %v, %v", test.reply, problems, err)
		}
		demoted := 0
		for i := range reviewed {
			if reviewed[i].Demotion == byRules[i].Demotion+1 {
				demoted++
				reviewed[i].Demotion, reviewed[i].Reason = byRules[i].Demotion, byRules[i].Reason
			}
		}
		if difference := cmp.Diff(byRules, reviewed); difference != "" || demoted != test.demoted {
			t.Errorf("%s demoted %d, and changed:\n%s", test.reply, demoted, difference)
		}
	}
}

func TestAModelSeesRestrictedFindingsApart(t *testing.T) {
	server := llmtest.Start(t, llmtest.Reply{Text: `{"doubts": []}`})
	given := caseOf(t, "tern||floors|30", "mail||units|777")
	var err error
	if given.Model, err = llm.New(server.Endpoint, llm.Options{}); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Review(t.Context(), given); err != nil {
		t.Fatal(err)
	}
	if calls := server.Calls(); len(calls) != 2 || strings.Contains(calls[0].Prompt, "777") || !strings.Contains(calls[1].Prompt, "777") {
		t.Errorf("got %v", calls)
	}
}
