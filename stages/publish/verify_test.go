package publish

import (
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/ingest"
)

func TestVerifyFindsEachCellThatItsRecordDoesNotState(t *testing.T) {
	s := newSite(t).write("mail.jsonl", ownersFacts).write("answers.csv", "place,wifi,about\nnode/2,Yes,We bake.\n")
	s.table(ingest.Source{Path: "permits.csv"}, tableHeader+"7,Anchor,cafe,0.005,0.02,+1 555 010 0001,,1 Quay Street\n")
	s.facts, s.options.Merchants = []facts.Source{{Path: "mail.jsonl"}}, "answers.csv"
	s.state("node/3", schemas.Field{FactType: factWebsite, Value: "https://curated.example"})
	s.publish(
		cafe(1, 1, "Gull", website, `"internet_access":"wlan"`), cafe(2, 2, "Anchor", phone, weekdays, `"outdoor_seating":"no"`),
		cafe(3, 3, "Big", `"brand":"Big"`),
	)
	if verified := s.verify(); verified.Notes != 2 || verified.Cells != 13 {
		t.Fatalf("got %+v for %s", verified, s.file(notePath("cafes-market")))
	}

	official := "official-" + string(s.entityOf("node/2"))
	for _, test := range []struct{ note, old, changed, path, says string }{
		{"cafes-market", `["Gull",`, `["Seagull",`, "$.blocks[0].rows[0][0]", `cites node/1, but it states "Gull"`},
		{"cafes-market", `["Gull","",`, `["Gull","9 High Street",`, "$.blocks[0].rows[0][1]", "it states no address"},
		{"cafes-market", `Mo-Su 08:00-23:00`, `Mo-Su 08:00-23:30`, "$.blocks[0].rows[0][2]", "cites mail/document/letter, but it states"},
		{"cafes-market", `https://example.org"`, `https://example.org/other"`, "$.blocks[0].rows[0][3]", "it states"},
		{"cafes-market", `"Wi-Fi, `, `"Wi-Fi, Dogs welcome, `, "$.blocks[0].rows[0][4]", `none of its tags gives "Dogs welcome"`},
		{"cafes-market", `1 Quay Street`, `1 Quay Street East`, "$.blocks[0].rows[1][1]", "cites permits/7, but it states"},
		{"cafes-market", `Street: permits/7`, `Street: permits/8`, "$.blocks[0].rows[1][1]", "no such record"},
		{"cafes-market", `"","Independent"`, `"","Outdoor seating, Independent"`, "$.blocks[0].rows[1][4]", "none of its tags"},
		{"cafes-market", `"","Independent"`, `"","Open after 9pm, Independent"`, "$.blocks[0].rows[1][4]", "none of its tags"},
		{"cafes-market", `"","Independent"`, `"","Chain"`, "$.blocks[0].rows[1][4]", "no brand tag"},
		{"cafes-market", `"Chain"`, `"Independent"`, "$.blocks[0].rows[2][4]", "it has a brand tag"},
		{"cafes-market", `curated.example`, `other.example`, "$.blocks[0].rows[2][3]", "cites ledger/"},
		{"cafes-market", `["node-1","node-2",`, `["node-2","node-1",`, "$.blocks[0].rows[0][0]", `cites node/2, but it states "Anchor"`},
		{"cafes-market", `{"row":1,`, `{"row":2,`, "$.blocks[0].rows[1][1]", "it states no address"},
		{"cafes-market", `hours for 2 of 3`, `hours for 3 of 3`, "$.blocks[1].text", "the release counts 2 of 3"},
		{"cafes-market", `"text","mode":"analysis"`, `"text","mode":"fact"`, "$.blocks[2]", "which evidence"},
		{"cafes-market", `"language":"en"`, `"language":"English"`, "$.language", "pattern"},
		{official, `"Yes"`, `"No"`, "$.blocks[1].rows[0][1]", `it states "Yes"`},
		{official, `["Wi-Fi",`, `["Takeaway",`, "$.blocks[1].rows[0][1]", "no answer"},
		{official, `We bake.`, `We are the best.`, "$.blocks[0].text", "it states"},
	} {
		path, intact := "current/site/"+notePath(test.note), string(s.file(notePath(test.note)))
		found := s.write(path, strings.Replace(intact, test.old, test.changed, 1)).verify().Unsupported
		if len(found) == 0 || found[0].Note != test.note || found[0].Path != test.path || !strings.Contains(found[0].Message, test.says) {
			t.Errorf("%s: got %+v", test.changed, found)
		}
		s.write(path, intact)
	}
}
