//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/wkb"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const (
	// A community is a square of plots. Each has a named building, but for the last, which has a café.
	plotsAcross = 10
	plots       = plotsAcross * plotsAcross
	plotDegrees = 0.0005
	west, south = 55.0, 25.0
)

var syllables = strings.Fields("al bar cor den el far gan hal ir jo kar lu mar nor os pel sha tor")

// city is a grid of communities in one area, with about so many pages.
type city struct {
	Pages int
	// Changed gives the first building another floor.
	Changed bool
}

// tables are the rows that the graph would have.
type tables struct {
	random     *rand.Rand
	entities   []schemas.Entity
	sources    []schemas.Source
	names      []schemas.Name
	attributes []schemas.Attribute
	edges      []schemas.Edge
	err        error
}

// stage stands in for all the stages before the site.
func (c city) stage() pipeline.Stage {
	return pipeline.Stage{
		Name: "city", Options: c,
		Writes: []schemas.TableInfo{
			schemas.Entities.TableInfo, schemas.Sources.TableInfo, schemas.Names.TableInfo, schemas.Attributes.TableInfo, schemas.Edges.TableInfo,
			schemas.IDs.TableInfo, schemas.Seams.TableInfo, schemas.Transactions.TableInfo, schemas.Notes.TableInfo,
		},
		Run: func(_ context.Context, env *pipeline.Env) error {
			t := c.tables()
			return errors.Join(t.err,
				pipeline.Write(env, schemas.Entities, t.entities), pipeline.Write(env, schemas.Sources, t.sources),
				pipeline.Write(env, schemas.Names, t.names), pipeline.Write(env, schemas.Attributes, t.attributes),
				pipeline.Write(env, schemas.Edges, t.edges), pipeline.Write(env, schemas.IDs, nil), pipeline.Write(env, schemas.Seams, nil),
				pipeline.Write(env, schemas.Transactions, nil), pipeline.Write(env, schemas.Notes, nil))
		},
	}
}

func (c city) tables() *tables {
	const side = plotsAcross * plotDegrees
	t := &tables{random: rand.New(rand.NewPCG(1, 2))}
	count := c.Pages / plots
	across := int(math.Ceil(math.Sqrt(float64(count))))
	area := t.add(schemas.Entity{Type: schemas.TypeArea}, "City", west, south, float64(across)*side)
	var previous schemas.EntityID
	for i := range count {
		lon, lat := west+float64(i%across)*side, south+float64(i/across)*side
		community := t.add(schemas.Entity{Type: schemas.TypeCommunity, ParentID: area}, "Gardens", lon, lat, side)
		if i%across > 0 {
			t.edges = append(t.edges,
				schemas.Edge{FromID: community, Kind: schemas.EdgeAdjacentTo, ToID: previous},
				schemas.Edge{FromID: previous, Kind: schemas.EdgeAdjacentTo, ToID: community})
		}
		t.addPlots(community, lon, lat)
		previous = community
	}
	if c.Changed {
		t.attributes[0].Value, t.attributes[0].Since = "13", "2026-07-11"
	}
	return t
}

func (t *tables) addPlots(community schemas.EntityID, cornerLon, cornerLat float64) {
	for plot := range plots {
		lon, lat := cornerLon+float64(plot%plotsAcross)*plotDegrees, cornerLat+float64(plot/plotsAcross)*plotDegrees
		entity, word := schemas.Entity{Type: schemas.TypeBuilding, Category: "apartments", ParentID: community}, "Tower"
		if plot == plots-1 {
			entity.Type, entity.Category, word = schemas.TypePOI, "cafe", "Café"
		}
		id := t.add(entity, word, lon, lat, plotDegrees/2)
		for _, fact := range [][2]string{{"floors", "12"}, {"address", strconv.Itoa(plot) + " Long Street"}, {"units", "96"}} {
			t.attributes = append(t.attributes, schemas.Attribute{
				EntityID: id, FactType: schemas.FactType(fact[0]), Value: fact[1], Fits: true, Since: "2026-07-10",
				SourceID: t.sources[len(t.sources)-1].SourceID,
			})
		}
	}
}

// add makes a square place, with a random name that ends in a word.
func (t *tables) add(entity schemas.Entity, word string, lon, lat, side float64) schemas.EntityID {
	syllable := func() string { return syllables[t.random.IntN(len(syllables))] }
	number := len(t.entities) + 1
	entity.ID, entity.SourceID = schemas.EntityID(fmt.Sprintf("loc_%012x", number)), schemas.SourceID("way/"+strconv.Itoa(number))
	entity.Name = syllable() + syllable() + syllable() + " " + word
	entity.Status, entity.Extent, entity.Lon, entity.Lat = schemas.StatusActive, schemas.ExtentOutline, new(lon+side/2), new(lat+side/2)
	ring := []float64{lon, lat, lon + side, lat, lon + side, lat + side, lon, lat + side, lon, lat}
	outline, err := wkb.Marshal(geom.NewPolygonFlat(geom.XY, ring, []int{len(ring)}), wkb.NDR)
	entity.Geometry, t.err = outline, errors.Join(t.err, err)

	t.entities = append(t.entities, entity)
	t.sources = append(t.sources, schemas.Source{EntityID: entity.ID, SourceID: entity.SourceID})
	t.names = append(t.names, schemas.Name{EntityID: entity.ID, Name: entity.Name, Kind: schemas.NameMain, SourceID: entity.SourceID})
	if entity.ParentID != "" {
		t.edges = append(t.edges, schemas.Edge{FromID: entity.ParentID, Kind: schemas.EdgeContains, ToID: entity.ID, Canonical: true})
	}
	return entity.ID
}
