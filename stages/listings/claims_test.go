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

type claim struct {
	name string
	listings.Listing
	// pin is in metres, and none if it is zero.
	pin [2]float64
	// want is the region and the gravest reason, also any further reason, and suggested the name of the likely right place.
	want, also, suggested string
}

func at(location, building string) listings.Listing {
	return listings.Listing{Location: location, Building: building}
}

func unit(location, building, unitType, bedrooms string) listings.Listing {
	return listings.Listing{Location: location, Building: building, UnitType: unitType, Bedrooms: bedrooms}
}

func (m *market) expect(claims ...claim) {
	m.Helper()
	checker := m.checker()
	for _, c := range claims {
		if c.pin != [2]float64{} {
			c.Lat, c.Lon = degrees(c.pin[0], c.pin[1])
		}
		row := checker.Check(c.Listing)
		hasReason := c.also == "" || slices.Contains(row.Reasons, schemas.Reason(c.also))
		if suggested := m.nameOf(row.SuggestedID); outcome(row) != c.want || !hasReason || suggested != c.suggested || row.Message == "" {
			m.Errorf("%s: got %s %v, suggesting %q: %s\nwant %s %s, suggesting %q",
				c.name, row.Region, row.Reasons, suggested, row.Message, c.want, c.also, c.suggested)
		}
	}
}

func TestClaimsMustAgreeWithEachOtherAndWithTheGraph(t *testing.T) {
	m := newTown(t)
	m.building(12, 975, 200, "building=yes|name=Edge House")
	m.building(13, 995, 800, "building=yes|name=Straddle Hall")
	m.building(14, 200, 200, "building=yes|name=Bellevue")
	m.building(15, 1800, 200, "building=yes|name=Bellevue")
	m.building(16, 200, 800, "building=yes|name=Les Lilas")
	m.building(17, 1800, 800, "building=yes|name=Les Lilias")
	m.building(18, 300, 500, "building=hotel|tourism=hotel|name=Grand Anchor")
	m.building(19, 700, 700, "building=yes")
	m.node(1, 700, 700, "amenity=cafe|name=Gull Coffee")
	m.node(2, 100, 600, "amenity=cafe|name=Quay Kiosk")
	m.node(3, 1500, 500, "amenity=cafe|name=Pilot Tower")
	m.building(31, 600, 100, "building=yes|name=Armada 3")
	m.building(32, 600, 300, "building=yes|name=Mast Tower A")
	m.building(33, 800, 300, "building=yes|name=Sadaf II")
	m.run()
	here, there := [2]float64{520, 520}, [2]float64{1400, 100}
	makani := func(location, building string) listings.Listing {
		return listings.Listing{Location: location, Building: building, EntranceID: "3003295320"}
	}
	m.expect(
		claim{"honest", at("Harbour", "Pilot Tower"), here, "accept anchored", "", ""},
		claim{"its town", at("Wrenhaven", "Pilot Tower"), here, "accept anchored", "", ""},
		claim{"no pin", at("harbor", "PILOT TOWER"), [2]float64{}, "accept anchored", "no_pin", ""},
		claim{"typos", at("Harbuor", "Pilot Twoer"), here, "accept respelt", "", ""},
		claim{"ids", at("relation/2", "way/10"), here, "accept anchored", "", ""},
		claim{"a path", at("Pilot Tower, Harbour, Wrenhaven", ""), here, "accept anchored", "", ""},
		claim{"the building as the location", at("Pilot Tower", ""), [2]float64{}, "accept anchored", "", "Harbour"},
		claim{"a false part", at("Heights, Wrenhaven", "Pilot Tower"), here, "reject wrong_location", "", "Harbour"},
		claim{"no location", at("", "Pilot Tower"), here, "accept no_location", "", "Harbour"},
		claim{"nothing to agree", at("", "Pilot Tower"), [2]float64{}, "review no_location", "", "Harbour"},
		claim{"misplaced", at("Heights", "Pilot Tower"), here, "reject wrong_location", "", "Harbour"},
		claim{"dragged", at("Heights", "Pilot Tower"), there, "reject wrong_location", "pin_away", "Harbour"},
		claim{"dragged and misspelt", at("Heights", "Pilot Towr"), there, "review wrong_location", "pin_away", "Harbour"},
		claim{"only the pin", at("Harbour", "Pilot Tower"), there, "review pin_away", "", "Harbour"},
		claim{"a pin over the border", at("Harbour", "Edge House"), [2]float64{1005, 200}, "accept anchored", "", ""},
		claim{"a claim over the border", at("Heights", "Edge House"), [2]float64{1005, 200}, "reject wrong_location", "", "Harbour"},
		claim{"on the border", at("Heights", "Straddle Hall"), [2]float64{995, 800}, "review on_border", "", "Harbour"},
		claim{"a namesake by its pin", at("Heights", "Bellevue"), [2]float64{1800, 200}, "accept anchored", "", ""},
		claim{"the other namesake", at("Heights", "Bellevue"), [2]float64{200, 200}, "reject wrong_location", "", "Harbour"},
		claim{"namesakes with no pin", at("Heights", "Bellevue"), [2]float64{}, "review ambiguous_building", "", "Heights"},
		claim{"namesakes in one town", at("Wrenhaven", "Bellevue"), [2]float64{}, "accept anchored", "", ""},
		claim{"a typo that is a name", at("Harbour", "Les Lilias"), [2]float64{200, 800}, "review ambiguous_building", "", "Harbour"},
		claim{"another number", at("Harbour", "Armada 4"), [2]float64{600, 100}, "review no_anchor", "unknown_building", "Harbour"},
		claim{"another letter", at("Harbour", "Mast Tower B"), [2]float64{600, 300}, "review no_anchor", "unknown_building", "Harbour"},
		claim{"another numeral", at("Harbour", "Sadaf III"), [2]float64{800, 300}, "review no_anchor", "unknown_building", "Harbour"},
		claim{"a typo beside a numeral", at("Harbour", "Sadef II"), [2]float64{800, 300}, "accept respelt", "", ""},
		claim{"a hotel", at("Heights", "Grand Anchor"), [2]float64{300, 500}, "reject wrong_location", "", "Harbour"},
		claim{"a tenant", at("Harbour", "Gull Coffee"), [2]float64{700, 700}, "accept anchored", "", ""},
		claim{"in no building", at("Harbour", "Quay Kiosk"), [2]float64{100, 600}, "review no_anchor", "", "Harbour"},
		claim{"no anchor", at("Harbour", ""), here, "review no_anchor", "", "Harbour"},
		claim{"no anchor, and the pin elsewhere", at("Harbour", ""), there, "review no_anchor", "pin_away", "Heights"},
		claim{"an unknown place", at("Atlantis", "Pilot Tower"), here, "review unknown_location", "", "Harbour"},
		claim{"nothing at all", at("", ""), [2]float64{}, "review no_anchor", "no_location", ""},
		claim{"an entrance", makani("Harbour", "Unheard Of"), here, "accept anchored", "", ""},
		claim{"an entrance elsewhere", makani("Heights", ""), there, "reject wrong_location", "", "Harbour"},
		claim{"another's entrance", makani("Harbour", "Kestrel Court"), here, "review anchors_disagree", "", "Harbour"},
		claim{"a flat among houses", unit("Meadows", "Rose Cottage", "Flat", "3 BR"), [2]float64{}, "review unit_type_mismatch", "", "Meadows"},
		claim{"a studio among houses", unit("Meadows", "", "", "Studio"), [2]float64{}, "review no_anchor", "unit_type_mismatch", "Meadows"},
		claim{"a house among houses", unit("Meadows", "Rose Cottage", "Townhouse", "3"), [2]float64{}, "accept anchored", "", ""},
		claim{"a house where little is known", unit("Harbour", "Pilot Tower", "Villa", "3"), here, "accept anchored", "", ""},
	)
}

func TestASeamPassesUnderEitherNameAndIsCountedOnce(t *testing.T) {
	m := newTown(t)
	m.boundary(3, 800, 0, 2000, 1000, "admin_level=10|name=Heights")
	m.building(12, 900, 500, "building=yes|name=Seam House")
	m.list("1,Harbour,Seam House,,,,,", "2,Heights,Seam House,,,,,", "2,Heights,Seam House,,,,,", "3,Meadows,Seam House,,,,,")
	m.run()
	m.expectFeed("accept anchored", "accept anchored", "accept anchored", "reject wrong_location")
	for i, row := range rowsOf(m, schemas.Listings)[:3] {
		if !slices.Contains(row.Reasons, "contested_seam") || slices.Contains(row.Reasons, "repeated_id") != (i == 2) {
			t.Errorf("row %d has the reasons %v", i, row.Reasons)
		}
	}
	var got []string
	for _, stat := range rowsOf(m, schemas.AreaStats) {
		if got = append(got, stat.Name); stat.Listings != 2 || !strings.HasSuffix(string(stat.BoundaryID), "@1") {
			t.Errorf("got %+v, want 2 listings under a first version", stat)
		}
	}
	if slices.Sort(got); !slices.Equal(got, []string{"Harbour", "Wrenhaven"}) {
		t.Errorf("the listings are counted under %q", got)
	}
}

func TestAnIncompleteBoundaryRejectsNothing(t *testing.T) {
	const lostOuter = `<member type="way" ref="999" role="outer"/>`
	m := newMarket(t, "ca")
	// Of the country only an island's ring is whole, and of the province only its hole.
	m.boundary(1, 9000, 9000, 9500, 9500, "admin_level=2|name=Canada", `<member type="way" ref="1" role="outer"/>`, lostOuter)
	m.boundary(2, 0, 0, 1000, 1000, "admin_level=4|name=Around", `<member type="way" ref="2" role="inner"/>`, lostOuter)
	m.building(10, 500, 500, "building=yes|name=Hole House")
	m.building(11, 5000, 500, "building=yes|name=Mainland House")
	m.run()
	m.expect(
		claim{"off the island", at("Canada", "Mainland House"), [2]float64{5000, 500}, "accept anchored", "", ""},
		claim{"in the hole", at("Around", "Hole House"), [2]float64{500, 500}, "review unverified_location", "", "Canada"},
		claim{"outside the hole", at("Around", "Mainland House"), [2]float64{5000, 500}, "review unverified_location", "", "Canada"},
	)
}

func TestAGuessedReachAssertsAndRejectsNothing(t *testing.T) {
	m := newMarket(t, "gb")
	m.node(1, 0, 0, "place=town|name=Milngavie")
	m.node(2, 2000, 0, "place=town|name=Bearsden")
	m.node(3, 1100, 0, "place=suburb|name=Kessington")
	m.building(10, 300, 0, "building=yes|name=Station House")
	m.building(11, 30000, 0, "building=yes|name=Distant House")
	m.run()
	beside := [2]float64{300, 0}
	m.expect(
		claim{"the other town's suburb", at("Kessington", "Station House"), beside, "review unverified_location", "", ""},
		claim{"beyond the reach", at("Milngavie", "Distant House"), [2]float64{30000, 0}, "review unverified_location", "", ""},
		claim{"only a pin", at("", ""), beside, "review no_anchor", "", ""},
	)
}

func TestUnitsAreLearnedFromRegistersAndStatedMixes(t *testing.T) {
	m := newTown(t)
	register := []string{"Deed number,Sale date,Community,Building,Property type,Beds,Area (sqm),Price"}
	register = append(register, "x,2020-01-01,,,Flat,,,", "a,b,c,d,e,f,g,h,i")
	for i := range 12 {
		register = append(register, fmt.Sprintf(`D-%d,2021-03-04 00:00:00,Heights,Osprey Point,Flat,%d B/R,%d,"1,200,000"`, i, 1+i%2, 60+5*i))
	}
	m.table("sales.csv", register...)
	m.table("estates.csv", "id,name,type,parent,unit_mix", `1,Larkfield,community,Wrenhaven,"3-4 bedroom villas"`, "2,Lark Lodge,building,1,")
	m.run()
	sized := func(sizeM2 float64) listings.Listing {
		return listings.Listing{Location: "Heights", Building: "Osprey Point", UnitType: "Flat", SizeM2: sizeM2}
	}
	var none [2]float64
	m.expect(
		claim{"registered", unit("Heights", "Osprey Point", "Flat", "3"), [2]float64{1200, 200}, "accept anchored", "", ""},
		claim{"its pin elsewhere", at("Heights", "Osprey Point"), [2]float64{200, 200}, "review pin_away", "", "Heights"},
		claim{"its community", at("Harbour", "Osprey Point"), none, "reject wrong_location", "", "Heights"},
		claim{"a deed", listings.Listing{Location: "Harbour", RegistryID: "d 3"}, none, "reject wrong_location", "", "Heights"},
		claim{"too many bedrooms", unit("Heights", "Osprey Point", "Flat", "5"), none, "review bedrooms_mismatch", "", "Heights"},
		claim{"a likely size", sized(150), none, "accept anchored", "", ""},
		claim{"too large", sized(900), none, "review size_mismatch", "", "Heights"},
		claim{"as stated", unit("Larkfield", "Lark Lodge", "Villa", "4"), none, "accept anchored", "", ""},
		claim{"another type", unit("Larkfield", "Lark Lodge", "Flat", "4"), none, "review unit_type_mismatch", "", "Larkfield"},
		claim{"other bedrooms", unit("Larkfield", "Lark Lodge", "Villa", "6"), none, "review bedrooms_mismatch", "", "Larkfield"},
	)
	history := rowsOf(m, schemas.Transactions)
	first := history[0]
	if len(history) != 12 || first.Date != "2021-03-04" || first.Price != 1_200_000 || m.nameOf(first.CommunityID) != "Heights" {
		t.Errorf("the history is %+v", history)
	}
	if bad := rowsOf(m, schemas.Problems, pipeline.Where("reason", "empty_record", "malformed_row")); len(bad) != 2 {
		t.Errorf("the register's problems are %+v", bad)
	}
}
