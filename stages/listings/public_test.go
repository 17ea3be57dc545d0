package listings_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/listings"
)

func (m *market) publicChecker() *listings.Checker {
	return must(listings.Open(m.Context(), m.Workspace, listings.OpenOptions{Public: true}))
}

func (m *market) restrictedTable(name string, lines ...string) {
	m.table(name, lines...)
	m.tables[len(m.tables)-1].Redistributable = new(false)
}

func TestAPublicCheckerKeepsTheVerdictAndShowsNothingRestricted(t *testing.T) {
	m := newTown(t)
	m.run()
	withoutRestricted := m.checker()
	m.restrictedTable("bought.csv", "id,name,alias,type,unit_mix,lat,lon",
		"1,Secret Spire,,building,,"+pin(100, 100), "2,Kestrel Court,Hush House,building,2 bedroom flats,"+pin(1500, 500))
	m.run()
	whole, public := m.checker(), m.publicChecker()
	farPin := at("Harbour", "Secret Spire")
	farPin.Lat, farPin.Lon = degrees(600, 100)
	for _, test := range []struct {
		name    string
		listing listings.Listing
		want    string
		// hidden is in the whole result.
		hidden []string
	}{
		{"a building", at("Heights", "Secret Spire"), "reject wrong_location", []string{"Spire", "Harbour", "entity_id", "suggested_id"}},
		{"its position", farPin, "review pin_away", []string{" m from"}},
		{"an alias", at("Heights", "Hush House"), "accept anchored", []string{"Kestrel", "entity_id"}},
		{"a record", at("Heights", "bought/2"), "accept anchored", []string{"Kestrel", "entity_id"}},
		{"a unit mix", unit("Heights", "Kestrel Court", "Flat", "5"), "review bedrooms_mismatch", []string{"We know of no", "misfit"}},
	} {
		full, shown, open := whole.Check(test.listing), public.Check(test.listing), withoutRestricted.Check(test.listing)
		if outcome(shown) != test.want || !slices.Equal(shown.Reasons, full.Reasons) {
			t.Errorf("%s: got %+v, want the verdict of %+v", test.name, shown, full)
		}
		if shown.Score != open.Score || !slices.Equal(shown.Terms, open.Terms) {
			t.Errorf("%s: the terms are %v, and with no restricted table %v", test.name, shown.Terms, open.Terms)
		}
		for _, text := range test.hidden {
			if !strings.Contains(string(must(json.Marshal(full))), text) || strings.Contains(string(must(json.Marshal(shown))), text) {
				t.Errorf("%s: %q should be in %+v, and not in %+v", test.name, text, full, shown)
			}
		}
	}
	if plain := at("Heights", "Pilot Tower"); !reflect.DeepEqual(public.Check(plain), whole.Check(plain)) {
		t.Errorf("a listing of an open building gives %+v", public.Check(plain))
	}
}

func TestAPublicCheckerLeadsNowhereFromARestrictedRegister(t *testing.T) {
	m := newTown(t)
	register := []string{"Deed number,Sale date,Community,Property type"}
	for i := range 3 {
		register = append(register, fmt.Sprintf("D-%d,2021-03-04,Heights,Flat", i))
	}
	m.restrictedTable("sales.csv", register...)
	m.run()
	listing := listings.Listing{Location: "Harbour", RegistryID: "D-1"}
	if full := m.checker().Check(listing); m.nameOf(full.SuggestedID) != "Heights" {
		t.Fatalf("the whole result is %+v", full)
	}
	shown := m.publicChecker().Check(listing)
	if outcome(shown) != "reject wrong_location" || shown.EntityID+shown.SuggestedID != "" || strings.Contains(shown.Message, "Heights") {
		t.Errorf("got %+v", shown)
	}
}

func TestAPublicCheckerShowsNoListersTrust(t *testing.T) {
	m := newTown(t)
	m.list("1,Harbour,Nowhere House,,,Slick Homes,,", "2,Harbour,Elsewhere House,,,Slick Homes,,")
	m.run()
	m.decide(schemas.AnswerReject, "1", "2")
	listing := at("Harbour", "Pilot Tower")
	unknown := m.checker().Check(listing)
	listing.Lister = "Slick Homes"
	shown := m.publicChecker().Check(listing)
	if outcome(shown) != "review low_lister_trust" || shown.EntityID != unknown.EntityID || strings.Contains(shown.Message, "misplaced") {
		t.Errorf("got %+v", shown)
	}
	if shown.Score != unknown.Score || !slices.Equal(shown.Terms, unknown.Terms) {
		t.Errorf("the terms are %v, and with no lister %v", shown.Terms, unknown.Terms)
	}
}

func TestListingsWithNoIDShareAVerdictOnlyIfTheyClaimTheSame(t *testing.T) {
	m := newTown(t)
	m.run()
	checker := m.publicChecker()
	verdictOf := func(object string, number int) schemas.VerdictID {
		return checker.CheckJSON([]byte(object), number).VerdictID
	}
	const flat = `{"location": "Heights", "bedrooms": 2}`
	if verdictOf(flat, 1) != verdictOf(flat, 2) {
		t.Error("the verdict depends on the listing's place in its request")
	}
	for _, other := range []string{
		`{"location": "Heights", "bedrooms": 3}`,
		`{"location": "Heights", "bedrooms": 2, "building": "Kestrel Court"}`,
		`{"location": "Heights", "bedrooms": 2, "id": 1}`,
	} {
		if verdictOf(flat, 1) == verdictOf(other, 1) {
			t.Errorf("%s has the verdict of %s", other, flat)
		}
	}
	if checker.Check(listings.Listing{Location: "Heights", Bedrooms: "2"}).VerdictID != verdictOf(flat, 1) {
		t.Error("Check and CheckJSON differ")
	}
}
