package publish

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// area is an entity with an outline in force, or the whole market if it has no id.
type area struct {
	entity schemas.EntityID
	// id is the record that outlines it, and slug ends the content id of its notes.
	id           schemas.SourceID
	slug         string
	name         string
	adminLevel   int32
	geometryHash string
	// witnesses give its outline and its name.
	witnesses []witness
}

// addArea takes an entity that the map outlines with an area's tags, or an area or a community that a table outlines.
func (m *market) addArea(e *entity, tags tagrules.AnyOf) {
	var outline *record
	for _, r := range e.records {
		if !tags.Passes(r.tag) || r.AreaM2 == 0 && r.Geometry != nil {
			continue
		}
		if r.Geometry == nil && e.Extent != schemas.ExtentOutline {
			m.shapeless[r.SourceID] = true
		}
		if outline == nil || r.SourceID < outline.SourceID {
			outline = r
		}
	}
	isRegion := e.Type == schemas.TypeArea || e.Type == schemas.TypeCommunity
	if e.Extent != schemas.ExtentOutline || outline == nil && (!isRegion || isOSM(e.SourceID)) {
		return
	}
	name, _ := e.attribute(schemas.FactName)
	a := area{
		entity: e.ID, id: e.SourceID, slug: string(e.ID), name: shortName(e.Name), geometryHash: e.GeometryHash,
		witnesses: []witness{e.witness(e.SourceID), {id: cmp.Or(name.SourceID, e.SourceID), licence: name.Licence}},
	}
	if outline != nil {
		a.id, a.slug, a.adminLevel = outline.SourceID, idOf(outline.SourceID), outline.AdminLevel
	}
	m.areas = append(m.areas, a)
}

// tellAreasApart keeps one area of each name and shape, such as a town that is mapped as a relation and as its way, and
// adds the level to a name that the market or an area of another level also has.
func (m *market) tellAreasApart() {
	slices.SortFunc(m.areas, func(a, b area) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.geometryHash, b.geometryHash), cmp.Compare(a.id, b.id))
	})
	m.areas = slices.CompactFunc(m.areas, func(a, b area) bool { return a.name == b.name && a.geometryHash == b.geometryHash })

	levels := map[string][]int32{}
	for _, a := range m.areas {
		if !slices.Contains(levels[a.name], a.adminLevel) {
			levels[a.name] = append(levels[a.name], a.adminLevel)
		}
	}
	for i, a := range m.areas {
		if (len(levels[a.name]) > 1 || a.name == m.name) && a.adminLevel != 0 {
			m.areas[i].name = fmt.Sprintf("%s (admin level %d)", a.name, a.adminLevel)
		}
	}
}
