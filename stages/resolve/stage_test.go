package resolve_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/testenv"
	"github.com/placegate/placegate/stages/resolve"
)

func expectText(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: %v, want %s", what, got, want)
	}
}

func TestYesterdaysAcceptedListingsRankNamesakes(t *testing.T) {
	m := newMarket(t)
	first := must(m.run().Resolve(resolve.Query{Text: "Marina"})).Candidates
	expectText(t, "the order of the map", []any{first[0].SourceIDs, first[1].SourceIDs}, "[[portal/3] [portal/4]]")
	m.listings = []schemas.Listing{
		{Region: schemas.RegionAccept, EntityID: first[1].ID},
		{Region: schemas.RegionReject, EntityID: first[0].ID}, {Region: schemas.RegionReview, EntityID: first[0].ID},
	}
	m.expectBest(m.run(), "Marina", "portal/3")
	m.expectBest(m.run(), "Marina", "portal/4")
}

func TestTrafficRanksNamesakesAndItsBadRowsAreProblems(t *testing.T) {
	m := newMarket(t)
	m.options.Traffic = m.file("pages.csv", "Slug;Page views\nmarina-north;900\nmarina-south;1.200\natlantis;5\nmarina-north;many\n")
	m.expectBest(m.run(), "Marina", "portal/4")
	var reasons []any
	for _, problem := range rows(m, schemas.Problems) {
		reasons = append(reasons, problem.SourceID, problem.Reason)
	}
	expectText(t, "the problems", reasons, "[pages/3 unknown_place pages/4 bad_row]")
}

func (m *market) aliasRegions() map[string]schemas.Region {
	regions := map[string]schemas.Region{}
	for _, verdict := range rows(m, schemas.Verdicts, pipeline.Where("fact_type", schemas.FactSearchAlias)) {
		regions[verdict.Value] = verdict.Region
	}
	return regions
}

func TestClicksRankProposeAliasesAndLeaveLeads(t *testing.T) {
	m := newMarket(t)
	m.options.Clicks = m.file("clicks.csv", `query,clicked_id,count,session
Marina,4,9,
the hill,6,40,
Big Pencil,5,4,
split vote,5,10,
split vote,6,10,
Northport,6,50,
once,5,1,
Sky Lagoon,,7,
sky  lagoon,,2,
rarely asked,,1,
Gate Tower,,20,
`+strings.Repeat("my own name,5,1,one-visitor\n", 50))
	resolver := m.run()
	m.expectBest(resolver, "marina", "portal/4")
	m.expectBest(resolver, "The Hill", "portal/6")
	m.expectBest(resolver, "big pencil", "")
	m.expectBest(resolver, "my own name", "")
	m.expectBest(resolver, "Northport", "portal/1")
	expectText(t, "the proposals", m.aliasRegions(), "map[big pencil:review northport:review split vote:reject the hill:accept]")
	expectText(t, "the leads", rows(m, schemas.QueryLeads), "[{sky lagoon 9 }]")
	expectText(t, "the null rate", m.measures("search_null_rate")[""], fmt.Sprint(36.0/155))
}

func TestALabelledFileIsScoredByTypeAndScript(t *testing.T) {
	m := newMarket(t)
	m.options.LabelledQueries = m.file("labelled.csv", `query,expected_id
gate towr,5
"Marina, Southport",marina-south
برج Gate,portal/5
مارينا,4
unheard of,6
lost,99
`)
	m.run()
	expectText(t, "precision", m.measures("query_precision_at_1"),
		"map[:0.6 script: arabic:0 script: latin:0.6666666666666666 script: mixed:1 type: building:1 type: community:0.3333333333333333]")
	expectText(t, "the null rate", m.measures("query_null_rate")[""], "0.2")
	expectText(t, "the problems", len(rows(m, schemas.Problems)), "1")
}

func TestAFileWithoutItsColumnsStopsTheRun(t *testing.T) {
	m := newMarket(t)
	m.options.Clicks = m.file("clicks.csv", "a,b\n1,2\n")
	if fault, ok := errors.AsType[*pipeline.InputError](m.try()); !ok || fault.File != m.options.Clicks {
		t.Errorf("the error is %v", fault)
	}
}

func TestAReleaseWithNoIndexIsCompiledWhenItIsOpened(t *testing.T) {
	m := newMarket(t)
	m.run()
	if err := os.Remove(filepath.Join(m.current(), schemas.SearchIndex.FileName())); err != nil {
		t.Fatal(err)
	}
	m.expectBest(must(resolve.Open(t.Context(), m.current(), resolve.OpenOptions{})), "gate towr", "portal/5")
}

// The floors are a little under the figures of docs/resolve.md. The test splits are for reporting, so no test reads them.
func TestPrecisionOnRealSpellings(t *testing.T) {
	for set, floor := range map[string]float64{"uae": 0.86, "dubai-registry": 0.97} {
		t.Run(set, func(t *testing.T) {
			m := newMarket(t)
			m.table = testenv.SharedFile(t, "names/"+set+"/gazetteer.csv")
			m.options = resolve.Options{Tables: []string{"gazetteer"}, LabelledQueries: testenv.SharedFile(t, "names/"+set+"/queries-dev.csv")}
			m.run()
			if precision := m.measures("query_precision_at_1"); precision[""] < floor {
				t.Errorf("precision at 1 is %v, want at least %v", precision, floor)
			}
		})
	}
}
