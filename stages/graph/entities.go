package graph

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/licence"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// hashBytes is the length of the hash of a table's geometry.
const hashBytes = 8

// activeEntity returns the row of a node, but for the ids that it supersedes, and a box that no record gives.
func (n *night) activeEntity(at int32) schemas.Entity {
	d, placement := &n.nodes[at], &n.land.Placements[at]
	lead := &n.ids[d.lead].Seen
	entity := schemas.Entity{
		ID: n.ids[d.head].ID, Type: d.class.Type, Level: d.class.Level, Category: lead.Category, Status: schemas.StatusActive,
		Announced: true, Extent: schemas.ExtentUnknown, SourceID: lead.SourceID, GuessedReachM: placement.ReachM,
		SemanticConfidence: channels.Trust(n.details[d.lead].channel, schemas.FacetSemantic),
		CreatedOn:          n.ids[d.head].PublishedOn, ChangedOn: d.changedOn, Licence: lead.Licence, Restricted: lead.Restricted,
	}
	if fact := d.best(factCategory); fact != nil && fact.Channel == schemas.ChannelCurator {
		entity.Category = fact.Value
	}
	if name := d.name; name != nil {
		entity.Name, entity.SemanticConfidence = name.Value, name.Score
		entity.Licence, entity.Restricted = name.Licence, entity.Restricted || name.Restricted
	}
	if edges := placement.Containers; len(edges) > 0 && edges[0].Canonical {
		entity.ParentID = edges[0].FromID
	}
	for _, record := range n.recordsOf(d.head) {
		entity.Announced = entity.Announced && n.details[record].announced
		if known := &n.details[record]; known.incomplete {
			entity.Extent = schemas.ExtentIncomplete
		} else if placement.Shape != nil && placement.Shape.Hash == known.hash {
			entity.BBox = known.box
		}
	}
	if shape := placement.Shape; shape != nil && shape.WKB != nil {
		entity.Geometry, entity.Lon, entity.Lat = shape.WKB, &shape.Point.Lon, &shape.Point.Lat
		entity.SourceID, entity.GeometryHash, entity.GeographicConfidence = shape.Source, shape.Hash, shape.Confidence
		entity.Licence, entity.Restricted = licence.Join(entity.Licence, shape.Licence), entity.Restricted || shape.Restricted
		if shape.AreaM2 > 0 {
			entity.Extent = schemas.ExtentOutline
		} else if entity.Extent == schemas.ExtentUnknown {
			entity.Extent = schemas.ExtentPoint
		}
		if entity.GeometryHash == "" {
			sum := sha256.Sum256(shape.WKB)
			entity.GeometryHash = hex.EncodeToString(sum[:hashBytes])
		}
	}
	return entity
}

// closedEntity returns the row of a published id that is not active.
func (n *night) closedEntity(row int32) schemas.Entity {
	id := &n.ids[row]
	entity := schemas.Entity{
		ID: id.ID, Type: id.Seen.Type, Category: id.Seen.Category, Name: id.Seen.Name, Extent: schemas.ExtentUnknown, SourceID: id.Seen.SourceID,
		CreatedOn: id.PublishedOn, ChangedOn: cmp.Or(n.closedOn[id.ID], n.asOf), Licence: id.Seen.Licence, Restricted: id.Seen.Restricted,
	}
	var successor int32
	if entity.Status, successor = n.graph.Status(row); successor != none {
		entity.SupersededBy = n.ids[successor].ID
	}
	return entity
}

// closedRows returns the rows whose id was published and is not active.
func (n *night) closedRows() []int32 {
	var rows []int32
	for row := range n.ids {
		if n.ids[row].PublishedOn != "" && n.nodeOf[row] == none {
			rows = append(rows, int32(row))
		}
	}
	slices.SortFunc(rows, func(a, b int32) int { return cmp.Compare(n.ids[a].ID, n.ids[b].ID) })
	return rows
}

// entityRows returns the number of entities, and a function that makes each: the active ones, and then the others.
func (n *night) entityRows() (int, func(int) schemas.Entity) {
	closed := n.closedRows()
	supersedes := map[schemas.EntityID][]schemas.EntityID{}
	for _, row := range closed {
		if _, successor := n.graph.Status(row); successor != none {
			supersedes[n.ids[successor].ID] = append(supersedes[n.ids[successor].ID], n.ids[row].ID)
		}
	}
	return len(n.nodes) + len(closed), func(i int) (entity schemas.Entity) {
		if i < len(n.nodes) {
			entity = n.activeEntity(int32(i))
		} else {
			entity = n.closedEntity(closed[i-len(n.nodes)])
		}
		entity.Supersedes = supersedes[entity.ID]
		return entity
	}
}

func boxOf(wkb []byte) *schemas.Box {
	if wkb == nil {
		return nil
	}
	geometry, err := spatial.Decode(wkb)
	if err != nil {
		return nil
	}
	return new(spatial.BoxOf(geometry).Covering())
}
