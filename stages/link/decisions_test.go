package link_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/link"
)

func TestDecisionsOutrankScoresUntilTheRecordsChange(t *testing.T) {
	var osm osmFile
	cafe := osm.node(7.42, 43.73, "amenity=cafe|name=Copper Kettle")
	pub := osm.node(7.52, 43.73, "amenity=pub|name=The Anchor")
	workspace := pipeline.Workspace{Dir: t.TempDir()}
	row := "id,name,lat,lon\n1,Copper Kettle,43.73,7.42\n"
	var verdicts []schemas.Verdict
	expect := func(table, want string) {
		t.Helper()
		dir := night(t, workspace.Dir, link.DefaultOptions(), &osm, map[string]string{"a.csv": table})
		verdicts = read(t, dir, schemas.Verdicts)
		var fromVerdicts, fromLinks []string
		for _, verdict := range verdicts {
			fromVerdicts = append(fromVerdicts, fmt.Sprint(verdict.Value, " ", verdict.Region))
		}
		for _, linked := range read(t, dir, schemas.Links) {
			fromLinks = append(fromLinks, fmt.Sprint(linked.RightID, " ", linked.Region))
		}
		if got := strings.Join(fromVerdicts, ", "); got != want || !slices.Equal(fromLinks, fromVerdicts) {
			t.Fatalf("the verdicts are %q and the links %q, want %q", got, fromLinks, want)
		}
	}
	expect(row, cafe+" accept")
	decision := &schemas.Decision{Judged: verdicts[0].Judged(""), Answer: schemas.AnswerCorrect, Correction: pub}
	if _, err := workspace.Append(schemas.Entry{Kind: schemas.EntryDecision, Decision: decision}); err != nil {
		t.Fatal(err)
	}
	// No search would bring up the pub.
	expect(row, cafe+" reject, "+pub+" accept")
	expect("id,name,lat,lon,phone\n1,Copper Kettle,43.73,7.42,555 0101\n", cafe+" accept")
}
