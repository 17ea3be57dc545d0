package territory

import (
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// Place is an active entity.
type Place struct {
	ID   schemas.EntityID
	Type schemas.EntityType
	Name string
	// Level is that of an area or a community.
	Level string
	// Rank is its depth in the market's hierarchy: 1 is the country, and 0 is unranked, as an island or a development is.
	Rank int
	// ReachM is the usual radius of a place of its level, for one that has only a point.
	ReachM float64
	// Building marks a building, or a POI that is one.
	Building bool
	// Country is the ISO 3166-1 code that its own tags state, or "".
	Country string
	// Shapes has one for each record that has or should have a geometry.
	Shapes []Shape
}

// Shape is where one record puts a place.
type Shape struct {
	// Claim names the record's line of versions. It survives a redraw, a merge and a split.
	Claim            schemas.EntityID
	Source           schemas.SourceID
	URL              string
	Lineage, Licence string
	Restricted       bool
	Confidence       float64
	// WKB is nil when the shape is Incomplete, and may be for a point.
	WKB []byte
	// Hash is set for OSM objects, whose polygons are known to be valid. Any other polygon is validated and hashed here.
	Hash string
	// Point lies on the shape.
	Point spatial.Point
	// AreaM2 is 0 for a point or a line, and may be for a table's polygon.
	AreaM2     float64
	Incomplete bool
	// Edit is the provenance of the newest edit, for people.
	Edit string
}

// Pin is something that is no entity, such as a listing, but holds back a change of boundary as a building does.
type Pin struct {
	Source schemas.SourceID
	Point  spatial.Point
}

// Input is one night's places. Settle does not change it.
type Input struct {
	Places []Place
	Pins   []Pin
	// Previous is the last published state of schemas.Boundaries.
	Previous []schemas.Boundary
	// Entrances place the buildings on whose outlines they lie, if ByEntrance is set.
	Entrances  []spatial.Point
	ByEntrance bool
	// Country is the market's ISO 3166-1 code, or "".
	Country string
	Gate    *gate.Gate
	// AsOf is the night's date, as YYYY-MM-DD.
	AsOf    string
	Workers int
}

// Placement is where one place is.
type Placement struct {
	// Shape is what the entity shows: for a boundary the version in force, open before restricted. It is nil if there is none.
	Shape *Shape
	// ReachM is the guessed radius of an area or a community that has only a point.
	ReachM float64
	// Containers are the `contains` edges that lead to it. The canonical one, if there is one, is first.
	Containers []schemas.Edge
}

// Result is all that follows from the night's geometry. Its order does not depend on that of the input.
type Result struct {
	// Placements is parallel to Input.Places.
	Placements []Placement
	// Boundaries has every row of Input.Previous, and the new versions.
	Boundaries []schemas.Boundary
	Seams      []schemas.Seam
	// Edges are those of the kinds `adjacent-to` and `near`.
	Edges    []schemas.Edge
	Verdicts []schemas.Verdict
	Problems []schemas.Problem
}
