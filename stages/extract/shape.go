package extract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/assemble"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// The faults that are found while gathering an object's parts.
const (
	reasonMissingMembers schemas.Reason = "missing_members"
	reasonNestedRelation schemas.Reason = "nested_relation"
	reasonBadLocation    schemas.Reason = "bad_location"
)

// Roles of members that are no part of a boundary's outline.
const (
	roleLabel       = "label"
	roleAdminCentre = "admin_centre"
	roleSubarea     = "subarea"
)

// shape is the geometry of an object, or why it has none.
type shape struct {
	geometry geom.T
	status   schemas.GeometryStatus
	fault    *assemble.Fault
	missing  []osmdata.Ref
	// near is the first location known of the object. It places a row that has no geometry.
	near osmdata.Location
	// newest is the latest edit among the object and its parts, and newestOf the one that it was made to.
	newest   osmdata.Edit
	newestOf osmdata.Ref
	// undatedNodes is set if some node is known only by a location on its way, so that the newest edit is unknown.
	undatedNodes bool
}

// shaper builds shapes for one worker. A shape is valid until the next is built.
type shaper struct {
	parts     partReader
	assembler assemble.Assembler
	shape     shape
	point     geom.Point
	ways      []assemble.Way
	nodes     []osmdata.WayNode
}

func (s *shaper) build(object *osmdata.Object, class tagrules.Class) *shape {
	s.shape = shape{missing: s.shape.missing[:0], near: osmdata.Nowhere, newest: object.Edit, newestOf: object.Ref}
	s.ways, s.nodes = s.ways[:0], s.nodes[:0]
	switch {
	case object.Type == osmdata.Node:
		s.buildPoint(object.Location)
	case len(object.Nodes)+len(object.Members) == 0:
		s.shape.status = schemas.GeometryIncomplete
		s.shape.fault = &assemble.Fault{Reason: reasonMissingMembers, Detail: "the input lists none of its nodes or members"}
	case object.Type == osmdata.Way:
		s.buildWay(object, class)
	default:
		s.buildRelation(object)
	}
	if s.shape.undatedNodes {
		s.shape.newest = osmdata.Edit{}
	}
	// Overpass's `out center` gives a point in place of the parts.
	if s.shape.status == schemas.GeometryIncomplete && object.Location != osmdata.Nowhere {
		s.shape.missing = s.shape.missing[:0]
		s.buildPoint(object.Location)
	}
	return &s.shape
}

func (s *shaper) buildPoint(location osmdata.Location) {
	if location == osmdata.Nowhere {
		s.finish(nil, &assemble.Fault{Reason: reasonBadLocation, Detail: "the node has no coordinates, or they lie off the globe"})
		return
	}
	lon, lat := location.Degrees()
	s.point = *geom.NewPointFlat(geom.XY, append(s.point.FlatCoords()[:0], lon, lat))
	s.finish(&s.point, nil)
}

func (s *shaper) buildWay(way *osmdata.Object, class tagrules.Class) {
	s.locate(way.ID, way.Nodes)
	s.ways = append(s.ways, assemble.Way{ID: way.ID, Nodes: way.Nodes})
	switch {
	case len(s.shape.missing) > 0:
		s.finishIncomplete()
	case tagrules.EndsWhereItStarts(way.Nodes) && tagrules.IsAreaWay(class, way.Tags):
		s.finish(s.assembler.Polygon(s.ways))
	default:
		s.finish(s.assembler.Lines(s.ways))
	}
}

// buildRelation gives an area its polygon. Any other relation takes the lines of its ways or, if it has none, its nodes.
func (s *shaper) buildRelation(relation *osmdata.Object) {
	isArea := tagrules.IsAreaRelation(relation.Tags)
	var nested *osmdata.Member
	var points []int64
	for i := range relation.Members {
		member := &relation.Members[i]
		switch {
		case isArea && (member.Role == roleSubarea || member.Role == roleLabel || member.Role == roleAdminCentre):
		case member.Type == osmdata.Way:
			s.addWay(member)
		case member.Type == osmdata.Node && !isArea:
			points = append(points, member.ID)
		case member.Type == osmdata.Relation && (!isArea || member.Role == "outer" || member.Role == "inner"):
			nested = member
		}
	}
	for _, way := range s.ways {
		// A route that leaves the extract can have millions of nodes inside it, and one is enough to place its row.
		if !isArea && len(s.shape.missing) > 0 && s.shape.near != osmdata.Nowhere {
			break
		}
		s.locate(way.ID, way.Nodes)
	}
	if len(s.ways) == 0 && len(s.shape.missing) == 0 && len(points) > 0 {
		s.buildPoints(points)
		return
	}
	switch {
	case len(s.shape.missing) > 0:
		s.finishIncomplete()
	case nested != nil && (isArea || len(s.ways) == 0):
		detail := fmt.Sprintf("its shape lies in other relations, such as %s, which are not followed", nested.SourceID())
		s.shape.status, s.shape.fault = schemas.GeometryIncomplete, &assemble.Fault{Reason: reasonNestedRelation, Detail: detail}
	case isArea:
		s.finish(s.assembler.Polygon(s.ways))
	default:
		s.finish(s.assembler.Lines(s.ways))
	}
}

func (s *shaper) addWay(member *osmdata.Member) {
	first := len(s.nodes)
	nodes, edit, found := s.parts.way(member.ID, s.nodes)
	if !found {
		s.shape.missing = append(s.shape.missing, member.Ref)
		return
	}
	s.nodes = nodes
	s.noteEdit(member.Ref, edit)
	s.ways = append(s.ways, assemble.Way{ID: member.ID, Inner: member.Role == "inner", Nodes: nodes[first:]})
}

func (s *shaper) buildPoints(ids []int64) {
	for _, id := range ids {
		s.nodes = append(s.nodes, osmdata.WayNode{ID: id, Location: osmdata.Nowhere})
	}
	if s.locate(0, s.nodes); len(s.shape.missing) > 0 {
		s.finishIncomplete()
		return
	}
	var coords []float64
	for _, node := range s.nodes {
		lon, lat := node.Location.Degrees()
		coords = append(coords, lon, lat)
	}
	s.finish(geom.NewMultiPointFlat(geom.XY, coords), nil)
}

// locate fills in the locations of a way's nodes, and notes those that the input lacks. A node's own location wins
// over one stored on the way, because a change file can move the one and not the other.
func (s *shaper) locate(way int64, nodes []osmdata.WayNode) {
	for i := range nodes {
		node, ref := &nodes[i], osmdata.Ref{Type: osmdata.Node, ID: nodes[i].ID}
		if node.ID == 0 {
			// A node that is known only by its place on the way is reported as the way.
			ref = osmdata.Ref{Type: osmdata.Way, ID: way}
		}
		if location, edit := s.parts.nodes.Get(node.ID); location != osmdata.Nowhere && node.ID != 0 {
			node.Location = location
			s.noteEdit(ref, edit)
		} else if node.Location != osmdata.Nowhere {
			s.shape.undatedNodes = true
		}
		if node.Location == osmdata.Nowhere {
			s.shape.missing = append(s.shape.missing, ref)
		} else if s.shape.near == osmdata.Nowhere {
			s.shape.near = node.Location
		}
	}
}

func (s *shaper) noteEdit(ref osmdata.Ref, edit osmdata.Edit) {
	if edit.Time > s.shape.newest.Time {
		s.shape.newest, s.shape.newestOf = edit, ref
	}
}

func (s *shaper) finish(geometry geom.T, fault *assemble.Fault) {
	s.shape.geometry, s.shape.fault = geometry, fault
	switch {
	case geometry == nil:
		s.shape.status = schemas.GeometryInvalid
	case fault != nil:
		s.shape.status = schemas.GeometryRepaired
	default:
		s.shape.status = schemas.GeometryOK
	}
}

// finishIncomplete gives up on an object that lacks parts. Closing what is there could turn a hole or an island into the whole.
func (s *shaper) finishIncomplete() {
	const named = 10
	slices.SortFunc(s.shape.missing, osmdata.Ref.Compare)
	s.shape.missing = slices.Compact(s.shape.missing)
	var names []string
	for _, ref := range s.shape.missing[:min(len(s.shape.missing), named)] {
		names = append(names, string(ref.SourceID()))
	}
	detail := "the input lacks " + strings.Join(names, ", ")
	if more := len(s.shape.missing) - named; more > 0 {
		detail += fmt.Sprintf(" and %d more, listed in places.missing", more)
	}
	s.shape.status, s.shape.fault = schemas.GeometryIncomplete, &assemble.Fault{Reason: reasonMissingMembers, Detail: detail}
}
