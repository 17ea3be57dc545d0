package gazetteer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/flat"
	"github.com/placegate/placegate/stages/internal/lexicon"
)

// layoutVersion changes with the layout of the arrays, and with the way in which names are read.
// Open compiles the graph afresh for a release with another.
const (
	layoutVersion = "4"
	versionPart   = "version"
)

// pieceBytes keeps values small, since Parquet copies the least and the greatest of each page into its statistics.
const pieceBytes = 8 << 10

var errOtherLayout = errors.New("the index is from another version of placegate")

func (a *arrays) layout() *flat.Layout {
	layout := flat.NewLayout()
	a.lexicon.Describe(layout)
	layout.Lists("links", &a.links)
	for name, texts := range map[string]*flat.Texts{
		"texts": &a.texts, "ids": &a.ids, "references": &a.references, "click_keys": &a.clickKeys,
	} {
		layout.Texts(name, texts)
	}
	for name, bytes := range map[string]*[]byte{
		"types": &a.types, "flags": &a.flags, "popularity": &a.popularity, "recency": &a.recency,
		"reference_flags": &a.referenceFlags, "entry_flags": &a.entryFlags, "click_shares": &a.clickShares,
	} {
		layout.Bytes(name, bytes)
	}
	for name, numbers := range map[string]*[]uint32{
		"names": &a.names, "levels": &a.levels, "categories": &a.categories, "redirects": &a.redirects,
		"lons": &a.lons, "lats": &a.lats, "reaches": &a.reaches, "referents": &a.referents,
		"entry_forms": &a.entryForms, "entry_places": &a.entryPlaces, "entry_texts": &a.entryTexts, "click_places": &a.clickPlaces,
	} {
		layout.Numbers(name, numbers)
	}
	return layout
}

// Rows returns the index as the rows of schemas.SearchIndex.
func (c *Compiled) Rows() []schemas.IndexPart {
	rows := []schemas.IndexPart{{Part: versionPart, Content: []byte(layoutVersion)}}
	for name, content := range c.arrays.layout().Encode() {
		// An empty array needs a row too.
		for more := true; more; more = len(content) > 0 {
			size := min(len(content), pieceBytes)
			rows, content = append(rows, schemas.IndexPart{Part: name, Content: content[:size]}), content[size:]
		}
	}
	return rows
}

// Load reads the index in a running stage, which must have schemas.SearchIndex among its Reads.
func Load(env *pipeline.Env) (*Index, error) {
	return decode(pipeline.Read(env, schemas.SearchIndex))
}

// Open reads the index in the folder of a release.
func Open(ctx context.Context, dir string) (*Index, error) {
	index, err := decode(pipeline.ReadTable(dir, schemas.SearchIndex))
	if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errOtherLayout) {
		return index, err
	}
	draft, err := Read(ctx, TablesIn(dir))
	if err != nil {
		return nil, err
	}
	return draft.Compile(Signals{}).Index(), nil
}

func decode(rows iter.Seq2[schemas.IndexPart, error]) (*Index, error) {
	pieces := map[string][][]byte{}
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		pieces[row.Part] = append(pieces[row.Part], row.Content)
	}
	contents := map[string][]byte{}
	for name := range pieces {
		contents[name] = slices.Concat(pieces[name]...)
	}
	if string(contents[versionPart]) != layoutVersion {
		return nil, errOtherLayout
	}
	decoded := &arrays{lexicon: &lexicon.Lexicon{}}
	if err := decoded.layout().Decode(contents); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", schemas.SearchIndex.FileName(), err)
	}
	return decoded.open(), nil
}
