package listings_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/listings"
)

func (m *market) measure(name schemas.MeasureName) (value float64, observations int64) {
	for _, row := range rowsOf(m, schemas.Measures, pipeline.Where("measure", name)) {
		if row.Slice == "" {
			return *row.Value, row.Observations
		}
	}
	return 0, 0
}

func (m *market) trustIn(lister string) float64 {
	return rowsOf(m, schemas.Listers, pipeline.Where("lister", lister))[0].Trust
}

func TestTrustFallsWithConfirmedMisplacementsAndRecovers(t *testing.T) {
	m := newTown(t)
	honest := []string{"a,Harbour,Pilot Tower,,,Slick Homes,,", "b,Harbour,Pilot Tower,,,Fair Homes,,"}
	m.list(append(honest, "1,Heights,,,,Slick Homes,,", "2,Heights,,,,SLICK HOMES,,", "3,Heights,Pilot Tower,,,Fair Homes,,")...)
	m.run()
	m.run()
	m.expectFeed("accept anchored", "accept anchored", "review no_anchor", "review no_anchor", "reject wrong_location")
	if slick, fair := m.trustIn("slick homes"), m.trustIn("fair homes"); slick != 1 || fair != 1 {
		t.Errorf("with nothing confirmed, the trust is %v and %v", slick, fair)
	}

	decisions := m.decide(schemas.AnswerReject, "1", "2")
	next := listings.Listing{Location: "Harbour", Building: "Pilot Tower", Lister: "Slick Homes"}
	if got := outcome(m.checker().Check(next)); got != "review low_lister_trust" {
		t.Errorf("before the next run, check gives %s", got)
	}
	// The misplaced listings leave the feed, and are remembered all the same.
	m.list(honest...)
	m.run()
	m.run()
	m.expectFeed("review low_lister_trust", "accept anchored")
	if precision, flags := m.measure("entry_flag_precision"); precision != 1 || flags != 2 {
		t.Errorf("the precision is %v of %d flags", precision, flags)
	}
	fallen := m.trustIn("slick homes")

	m.day = m.day.AddDate(0, 6, 0)
	m.run()
	m.expectFeed("accept anchored", "accept anchored")
	if later := m.trustIn("slick homes"); fallen > 0.2 || later < 0.5 || later >= 1 {
		t.Errorf("the trust fell to %v, and is %v half a year later", fallen, later)
	}
	for _, decision := range decisions {
		must(m.Append(schemas.Entry{Kind: schemas.EntryUndo, By: "curator", Undoes: decision.ID}))
	}
	if m.run(); m.trustIn("slick homes") != 1 {
		t.Error("decisions that were undone still cost trust")
	}
}

func TestADecisionHoldsUntilTheListingChanges(t *testing.T) {
	m := newTown(t)
	m.list("1,Meadows,Rose Cottage,Flat,1,,,", "2,Meadows,Rose Cottage,Flat,2,,,")
	m.run()
	m.decide(schemas.AnswerAccept, "1")
	m.run()
	m.expectFeed("accept decided", "review unit_type_mismatch")
	m.run()
	m.expectFeed("accept decided", "accept anchored")
	m.list("1,Meadows,Pilot Tower,Flat,1,,,")
	m.run()
	m.expectFeed("reject wrong_location")
}

func TestListingsDoNotVouchForThemselves(t *testing.T) {
	m := newTown(t)
	var feed []string
	for i := range 30 {
		feed = append(feed, fmt.Sprintf("%d,Harbour,Pilot Tower,Flat,2,,,", i), fmt.Sprintf("m%d,Meadows,Rose Cottage,Flat,2,,,", i))
	}
	m.list(feed...)
	m.run()
	m.list(append(feed, "v,Harbour,Pilot Tower,Villa,2,,,")...)
	m.run()
	m.expectFeed(append(slices.Repeat([]string{"accept anchored", "review unit_type_mismatch"}, 30), "review unit_type_mismatch")...)

	// Nor does having been accepted stand against a register that comes later.
	m.table("sales.csv", append([]string{"year,community,property_type"}, slices.Repeat([]string{"2020,Harbour,Villa"}, 6)...)...)
	m.list("1,Harbour,Pilot Tower,Flat,2,,,")
	m.run()
	m.expectFeed("review unit_type_mismatch")
}

func TestSeededErrorsAreMeasuredAndLeaveNoTrace(t *testing.T) {
	m := newTown(t)
	m.list("1,Harbour,Pilot Tower,Flat,2,Fair Homes,,", "2,Harbour,,,,,,")
	m.run()
	if recall, seeded := m.measure("seeded_error_recall"); recall != 1 || seeded != 13 {
		t.Errorf("%v of %d seeded errors are caught", recall, seeded)
	}
	if coverage, all := m.measure("anchor_coverage"); coverage != 0.5 || all != 2 {
		t.Errorf("%v of %d listings have an anchor", coverage, all)
	}
	verdicts := rowsOf(m, schemas.Verdicts, pipeline.Where("fact_type", schemas.FactListing))
	listers, stats := rowsOf(m, schemas.Listers), rowsOf(m, schemas.AreaStats)
	if len(verdicts) != 2 || len(rowsOf(m, schemas.Listings)) != 2 || len(listers) != 1 || len(stats) != 2 || stats[0].Listings != 1 {
		t.Errorf("there are %d verdicts, the listers %+v and the statistics %+v", len(verdicts), listers, stats)
	}
	for _, file := range m.live.Outputs {
		if strings.HasPrefix(file.Name, "list") && file.Public {
			t.Errorf("%s is public", file.Name)
		}
	}

	// A threshold that lets everything through shows in the figure, but for the listings that are doubted.
	calibration := &schemas.Calibration{FactType: schemas.FactListing, TargetError: 0.05}
	must(m.Append(schemas.Entry{Kind: schemas.EntryCalibration, By: "curator", Calibration: calibration}))
	m.run()
	if recall, _ := m.measure("seeded_error_recall"); recall > 0.5 {
		t.Errorf("with no threshold, %v of the seeded errors are caught", recall)
	}
}

func TestAnAcceptedListingHoldsBackABoundary(t *testing.T) {
	for _, test := range []struct {
		location string
		want     schemas.Region
	}{{"Harbour", schemas.RegionReview}, {"Meadows", schemas.RegionAccept}} {
		m := newTown(t)
		m.building(12, 60, 500, "building=yes|name=Shore House")
		m.list("1," + test.location + ",Shore House,,,," + pin(20, 500))
		m.run()
		m.boundary(2, 30, 0, 1000, 1000, "admin_level=10|name=Harbour")
		m.run()
		if changes := rowsOf(m, schemas.Verdicts, pipeline.Where("fact_type", schemas.FactBoundaryChange)); changes[0].Region != test.want {
			t.Errorf("with a listing that claims %s, the change is in %s", test.location, changes[0].Region)
		}
	}
}
