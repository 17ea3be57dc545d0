package channels

import (
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestThePapersOrderHolds(t *testing.T) {
	order := []string{schemas.ChannelCurator, "registry", "developer", "commercial_map", OSM, "web", Mention, Model}
	for i := 1; i < len(order); i++ {
		if Trust(order[i-1], schemas.FacetSemantic) <= Trust(order[i], schemas.FacetSemantic) {
			t.Errorf("%s does not outrank %s", order[i-1], order[i])
		}
	}
}

func TestWhoIsTrusted(t *testing.T) {
	for _, test := range []struct {
		channel string
		facet   schemas.Facet
		want    bool
	}{
		{OSM, schemas.FacetGeographic, true}, {Table, schemas.FacetGeographic, true}, {"developer", schemas.FacetSemantic, true},
		{"developer", schemas.FacetGeographic, false}, {User, schemas.FacetSemantic, false}, {"unheard of", schemas.FacetSemantic, false},
	} {
		if got := Trust(test.channel, test.facet) >= Trusted(); got != test.want {
			t.Errorf("%s, %s: got %v", test.channel, test.facet, got)
		}
	}
}

func TestFamily(t *testing.T) {
	for name, want := range map[string]string{"OpenStreetMap": OSM, "wikiwand.com": "wikimedia", "Tern Homes": "tern homes"} {
		if got := Family(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
