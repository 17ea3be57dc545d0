package territory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/order"
)

// countries finds a country for the places that no outline gives one, among those whose own outline is incomplete.
type countries struct {
	incomplete []*claim
	// home is the market's own, or nil. alone is whether the data knows of no other country.
	home  *claim
	alone bool
}

func (n *night) findCountries(a *atlas) countries {
	var found countries
	for _, claim := range n.claims {
		if claim.place != nil && claim.place.Rank == countryRank && a.regionAt[claim.index] == nil {
			found.incomplete = append(found.incomplete, claim)
		}
	}
	slices.SortStableFunc(found.incomplete, func(a, b *claim) int { return order.FalseFirst(a.stated.Restricted, b.stated.Restricted) })
	if len(found.incomplete) == 0 {
		return found
	}
	first := found.incomplete[0]
	found.alone = !slices.ContainsFunc(n.claims, func(other *claim) bool {
		return other.place != nil && other.place.Rank == countryRank && other.place != first.place
	})
	if found.home = found.withCode(n.Country); found.home == nil && found.alone && agree(n.Country, first.place.Country) {
		found.home = first
	}
	return found
}

// agree reports codes that do not name different countries.
func agree(a, b string) bool {
	return a == "" || b == "" || strings.EqualFold(a, b)
}

func (c *countries) withCode(code string) *claim {
	for _, country := range c.incomplete {
		if code != "" && strings.EqualFold(code, country.place.Country) {
			return country
		}
	}
	return nil
}

// fallback returns the edge to the country of a place that has no canonical container. Its shape is nil if it has no position.
func (c *countries) fallback(place *Place, shape *Shape) (schemas.Edge, bool) {
	if place.Rank == countryRank || len(place.Shapes) == 0 {
		return schemas.Edge{}, false
	}
	country := c.withCode(place.Country)
	// What an extract cuts off lies at its edge, so where there are several countries it is as likely abroad.
	if country == nil && c.home != nil && agree(place.Country, c.home.place.Country) && (shape != nil || c.alone) {
		country = c.home
	}
	if country == nil {
		return schemas.Edge{}, false
	}
	if shape == nil {
		first := slices.MinFunc(place.Shapes, func(a, b Shape) int {
			return cmp.Or(order.FalseFirst(a.Restricted, b.Restricted), cmp.Compare(a.Source, b.Source))
		})
		shape = &first
	}
	edge := edgeBetween(country.place.ID, country.stated, place.ID, shape)
	edge.Kind, edge.Canonical, edge.Basis = schemas.EdgeContains, true, schemas.BasisFallback
	return edge, true
}
