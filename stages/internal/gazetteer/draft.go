package gazetteer

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/flat"
	"github.com/placegate/placegate/stages/internal/lexicon"
)

// Draft is a graph that has been read, and can still take aliases.
type Draft struct {
	*arrays
	words    *lexicon.Builder
	finder   *flat.Finder
	textRows map[string]uint32
	readings map[uint32][]lexicon.Reading // by text
	// createdOn holds the date of each announced place.
	createdOn map[place]string
	// capitals holds the place that each is the capital of.
	capitals   map[place]place
	nameCounts []uint16
}

// Read reads a graph.
func Read(ctx context.Context, tables Tables) (*Draft, error) {
	d := &Draft{
		arrays: &arrays{}, words: lexicon.NewBuilder(), textRows: map[string]uint32{}, readings: map[uint32][]lexicon.Reading{},
		createdOn: map[place]string{}, capitals: map[place]place{},
	}
	if err := d.readEntities(ctx, tables.Entities); err != nil {
		return nil, err
	}
	if err := each(ctx, tables.Names, d.AddName); err != nil {
		return nil, err
	}
	owners := cursor{Draft: d}
	if err := each(ctx, tables.Sources, func(row SourceRow) { d.addSource(owners.find(row.EntityID), row) }); err != nil {
		return nil, err
	}
	return d, d.readEdges(ctx, tables.Edges)
}

func each[Row any](ctx context.Context, rows iter.Seq2[Row, error], visit func(Row)) error {
	if rows == nil {
		return nil
	}
	return cmp.Or(pipeline.Each(rows, visit), ctx.Err())
}

func flagIf(set bool, flag byte) byte {
	if set {
		return flag
	}
	return 0
}

func (d *Draft) readEntities(ctx context.Context, rows iter.Seq2[EntityRow, error]) error {
	successors := map[place]schemas.EntityID{}
	err := each(ctx, rows, func(row EntityRow) {
		at := place(len(d.types))
		if row.SupersededBy != "" {
			successors[at] = row.SupersededBy
		}
		if row.Announced {
			d.createdOn[at] = row.CreatedOn
		}
		d.ids.Add(string(row.ID))
		d.types = append(d.types, byte(max(slices.Index(entityTypes, row.Type), 0)))
		d.flags = append(d.flags, flagIf(row.Restricted, flagRestricted)|flagIf(row.Status != schemas.StatusActive, flagInactive)|
			flagIf(row.Announced, flagAnnounced)|flagIf(row.Extent == schemas.ExtentIncomplete, flagIncomplete))
		d.names, d.levels = append(d.names, d.intern(row.Name)), append(d.levels, d.intern(row.Level))
		d.categories = append(d.categories, d.intern(row.Category))
		d.lons, d.lats = append(d.lons, packDegrees(row.Lon)), append(d.lats, packDegrees(row.Lat))
		d.reaches = append(d.reaches, uint32(row.GuessedReachM))
	})
	if err != nil {
		return err
	}
	if len(d.types) > mostPlaces {
		return fmt.Errorf("the graph has %d entities, and an index holds at most %d", len(d.types), mostPlaces)
	}
	d.finder, d.nameCounts = flat.FindTexts(&d.ids), make([]uint16, len(d.types))
	d.redirects = slices.Repeat([]uint32{none}, len(d.types))
	for at, successor := range successors {
		d.redirects[at] = d.rowOf(d.finder, successor)
	}
	return nil
}

func (d *Draft) intern(text string) uint32 {
	if text == "" {
		return none
	}
	at, known := d.textRows[text]
	if !known {
		at = uint32(d.texts.Len())
		d.textRows[text] = at
		d.texts.Add(text)
	}
	return at
}

// cursor finds the places of ids that mostly come in the order of the entities, or repeat.
type cursor struct {
	*Draft
	last place
}

func (c *cursor) find(id schemas.EntityID) place {
	for at := c.last; at < min(c.last+2, place(len(c.types))); at++ {
		if string(c.ids.View(at)) == string(id) {
			c.last = at
			return at
		}
	}
	at := c.rowOf(c.finder, id)
	if at != none {
		c.last = at
	}
	return at
}

// active returns the place that an id leads to, or none.
func (d *Draft) active(id schemas.EntityID) place {
	return (&Index{arrays: d.arrays}).follow(d.rowOf(d.finder, id))
}

// AddName gives an entity a further name.
func (d *Draft) AddName(row NameRow) {
	at := d.active(row.EntityID)
	if at == none || row.Name == "" {
		return
	}
	text := d.intern(row.Name)
	readings, known := d.readings[text]
	if !known {
		readings = d.words.Add(row.Name)
		d.readings[text] = readings
	}
	d.nameCounts[at]++
	flags := byte(max(slices.Index(nameKinds, row.Kind), 0))<<kindShift | flagIf(row.Restricted, flagRestricted)
	for _, reading := range readings {
		d.entryForms, d.entryPlaces = append(d.entryForms, reading.Form), append(d.entryPlaces, at)
		d.entryTexts, d.entryFlags = append(d.entryTexts, text), append(d.entryFlags, flags|flagIf(reading.Trimmed, flagTrimmed))
	}
}

func (d *Draft) addSource(at place, row SourceRow) {
	add := func(reference string, flags byte) {
		if at != none && reference != "" {
			d.references.Add(reference)
			d.referents = append(d.referents, at)
			d.referenceFlags = append(d.referenceFlags, flags|flagIf(row.Restricted, flagRestricted))
		}
	}
	add(string(row.SourceID), 0)
	add(row.Slug, flagSlug)
}

func (d *Draft) readEdges(ctx context.Context, rows iter.Seq2[EdgeRow, error]) error {
	froms, links := make([]uint32, 0, len(d.types)), make([]uint32, 0, len(d.types))
	starts, ends := cursor{Draft: d}, cursor{Draft: d}
	err := each(ctx, rows, func(row EdgeRow) {
		from, to := starts.find(row.FromID), ends.find(row.ToID)
		if from == none || to == none {
			return
		}
		var kind relation
		switch row.Kind {
		case schemas.EdgeContains:
			if from, to, kind = to, from, inOther; row.Canonical {
				kind = inParent
			}
		case schemas.EdgeDevelopedBy:
			kind = developedBy
		case schemas.EdgeNear:
			kind = nearTo
		case schemas.EdgeAdjacentTo:
			kind = adjacentTo
		case schemas.EdgeCapitalOf:
			d.capitals[from] = to
			return
		default:
			return
		}
		d.flags[to] |= flagIf(kind&belonging != 0, flagHolds)
		if row.Restricted {
			kind |= restrictedLink
		}
		froms, links = append(froms, from), append(links, link(to, kind))
	})
	d.links = flat.Group(len(d.types), func(add func(list, item uint32)) {
		for i, from := range froms {
			add(from, links[i])
		}
	})
	return err
}
