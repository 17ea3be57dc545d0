package graph

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bulk"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/identity"
	"github.com/placegate/placegate/stages/internal/locality"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/profile"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// osmBoundaries is the list that administrative boundaries are on: no two are one place, whatever links them.
const osmBoundaries = "OSM boundaries"

// records are tonight's source records, in three parallel lists. After identify, ids goes on with the records that have gone.
type records struct {
	ids      []schemas.Identity
	traits   []identity.Traits
	details  []detail
	bySource map[schemas.SourceID]int32
	// tables holds the names of the table sources.
	tables    map[string]bool
	entrances []spatial.Point
}

// detail is what the graph takes from a record besides its identity.
type detail struct {
	wkb        []byte
	hash       string
	box        *schemas.Box
	areaM2     float64
	incomplete bool
	*extra
}

// extra is the part of a detail that unnamed buildings, which are most records, can share.
type extra struct {
	channel, lineage string
	names            []otherName
	country, edit    string
	adminCentre      schemas.SourceID
	// announced marks a record that only facts make. Those and a curator's have a location only as a fact.
	announced bool
	// parent is where a split put the record.
	parent schemas.EntityID
}

type otherName struct {
	text, language string
	kind           schemas.NameKind
}

var unnamedInOSM = &extra{channel: channels.OSM, lineage: channels.OSM}

func (r *records) add(seen schemas.Sighting, traits identity.Traits, known detail) {
	seen.Type, seen.RadiusM = traits.Class.Type, traits.Class.ReachM
	seen.Building = seen.Building || seen.Type == schemas.TypeBuilding
	if known.areaM2 > 0 {
		seen.RadiusM = float32(math.Sqrt(known.areaM2 / math.Pi))
	}
	var others []string
	for _, name := range known.names {
		if name.language == "" || name.language == "en" {
			others = append(others, name.text)
		}
	}
	seen.OtherNames = strings.Join(others, ";")
	r.bySource[seen.SourceID] = int32(len(r.ids))
	r.ids, r.traits, r.details = append(r.ids, schemas.Identity{Seen: seen}), append(r.traits, traits), append(r.details, known)
}

// entityKinds keeps the places that may be entities.
var entityKinds = pipeline.Where("kind", schemas.KindBoundary, schemas.KindPlace, schemas.KindPOI, schemas.KindBuilding)

// makeRoom counts the places and the rows first, which costs far less than growing the lists.
func (n *night) makeRoom() error {
	type kindOnly struct {
		Kind schemas.Kind `parquet:"kind"`
	}
	places, placesErr := pipeline.Collect(pipeline.Read(n.env, schemas.Table[kindOnly]{TableInfo: schemas.Places.TableInfo}, entityKinds))
	rows, rowsErr := pipeline.Collect(pipeline.Read(n.env, schemas.Table[struct{}]{TableInfo: schemas.Records.TableInfo}))
	most := len(places) + len(rows)
	n.records = records{
		ids: bulk.Slice[schemas.Identity](0, most), traits: bulk.Slice[identity.Traits](0, most), details: bulk.Slice[detail](0, most),
		bySource: make(map[schemas.SourceID]int32, most), tables: map[string]bool{},
	}
	return errors.Join(placesErr, rowsErr)
}

func (n *night) readPlaces() error {
	for place, err := range pipeline.Read(n.env, schemas.Places, entityKinds) {
		if err != nil {
			return err
		}
		n.addPlace(&place)
	}
	if n.profile.ByEntrance() {
		return n.readEntrances()
	}
	return nil
}

func (n *night) addPlace(place *schemas.Place) {
	seen := schemas.Sighting{SourceID: place.SourceID, Category: place.Category, Licence: schemas.OSMLicence}
	seen.Name = mainName(place.Name, place.Names)
	class, isEntity := n.profile.OfPlace(place, seen.Name != "")
	if signs := profile.Doubts(place, class); len(signs) > 0 {
		class, isEntity = n.doubt(place, seen.Name, class, signs)
	}
	if !isEntity {
		return
	}
	seen.Building = profile.IsBuilding(place.Tags)
	locate(&seen, place.Lon, place.Lat)
	known := detail{
		wkb: place.Geometry, hash: place.GeometryHash, box: place.BBox, areaM2: place.AreaM2, incomplete: place.Geometry == nil,
		extra: unnamedInOSM,
	}
	if seen.Name != "" {
		row, tag := locality.Row(place), place.Tags.Get
		seen.Phone, seen.Website, seen.Wikidata, seen.Brand, seen.Cuisine = row.Phone, row.Website, row.Wikidata, tag("brand"), tag("cuisine")
		known.extra = &extra{
			channel: channels.OSM, lineage: channels.OSM, names: namesOfPlace(place), edit: newestEdit(place), adminCentre: place.AdminCentre,
			country: cmp.Or(tag("ISO3166-1:alpha2"), tag("ISO3166-1"), tag("addr:country")),
		}
	}
	traits := identity.Traits{Class: class}
	if class.Certainty == profile.Administrative {
		traits.List = osmBoundaries
	}
	n.add(seen, traits, known)
}

// doubt sends to the gate a record that is tagged as a settlement but looks like something else. It returns the class that
// a person has given it, if any.
func (n *night) doubt(place *schemas.Place, name string, class profile.Class, signs []string) (profile.Class, bool) {
	// Its tag and the signs against it cancel out.
	const taggedBits = 2
	snippet := fmt.Sprintf("%s; %s=%s; %s", name, place.CategoryKey, place.Category, strings.Join(signs, "; "))
	verdict := n.gate.Decide(gate.Claim{
		FactType: schemas.FactIsPlace, Subject: place.SourceID, Value: string(class.Type),
		Terms: []schemas.Term{
			{Name: "tag", Level: place.Category, Weight: taggedBits}, {Name: "sign", Level: signs[0], Weight: -taggedBits},
			gate.Doubt("looks_like_something_else"),
		},
		Evidence: []schemas.Evidence{{SourceID: place.SourceID, URL: urlOf(place.SourceID), Snippet: snippet, Role: schemas.RoleSupports}},
	})
	n.verdicts = append(n.verdicts, verdict)
	if corrected, known := n.profile.OfWord(n.gate.Correction(&verdict)); known {
		return corrected, true
	}
	return class, verdict.Region == schemas.RegionAccept
}

func (n *night) readEntrances() error {
	type entrance struct {
		CategoryKey string   `parquet:"category_key,optional"`
		Category    string   `parquet:"category,optional"`
		Lon         *float64 `parquet:"lon"`
		Lat         *float64 `parquet:"lat"`
	}
	table := schemas.Table[entrance]{TableInfo: schemas.Places.TableInfo}
	for row, err := range pipeline.Read(n.env, table, pipeline.Where("category_key", "entrance"), pipeline.Where("category", "main", "yes")) {
		if err != nil {
			return err
		}
		if row.Lon != nil && row.Lat != nil {
			n.entrances = append(n.entrances, spatial.Point{Lon: *row.Lon, Lat: *row.Lat})
		}
	}
	return nil
}

func (n *night) readRows() error {
	numbered := map[string]bool{}
	for problem, err := range pipeline.Read(n.env, schemas.Problems, pipeline.Where("reason", reasonNoIDColumn)) {
		if err != nil {
			return err
		}
		numbered[sourcename.Of(problem.SourceID)] = true
	}
	for row, err := range pipeline.Read(n.env, schemas.Records) {
		if err != nil {
			return err
		}
		n.tables[row.Source] = true
		seen := schemas.Sighting{
			SourceID: row.SourceID, Name: mainName(row.Name, row.Names), Category: cmp.Or(row.Category, row.Type), Slug: slugOf(&row),
			Phone: row.Phone, Website: row.Website, Wikidata: row.Wikidata, Licence: row.Licence, Restricted: row.Restricted,
		}
		locate(&seen, row.Lon, row.Lat)
		known := detail{wkb: row.Geometry, extra: &extra{
			channel: cmp.Or(row.Channel, channels.Table), lineage: cmp.Or(row.Family, row.Source), names: translations(row.Names),
		}}
		if geometry, err := spatial.Decode(row.Geometry); err == nil {
			known.areaM2 = spatial.Area(geometry)
		}
		class := n.profile.OfRow(row.Type, row.Category, known.areaM2)
		n.add(seen, identity.Traits{Class: class, List: row.Source, Numbered: numbered[row.Source]}, known)
	}
	return nil
}

func slugOf(row *schemas.Record) string {
	for _, wanted := range []string{"slug", "urlslug", "seoslug", "permalink"} {
		for _, header := range slices.Sorted(maps.Keys(row.Attributes)) {
			if tablefile.HeaderKey(header) == wanted {
				return row.Attributes[header]
			}
		}
	}
	return ""
}

func locate(seen *schemas.Sighting, lon, lat *float64) {
	if lon != nil && lat != nil {
		seen.Located, seen.Lon, seen.Lat = true, *lon, *lat
	}
}

// mainName falls back on the English name, and then on that of the first language.
func mainName(name string, byLanguage map[string]string) string {
	if name = strings.TrimSpace(cmp.Or(name, byLanguage["en"])); name == "" && len(byLanguage) > 0 {
		return byLanguage[slices.Min(slices.Collect(maps.Keys(byLanguage)))]
	}
	return name
}

func translations(byLanguage map[string]string) []otherName {
	var others []otherName
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		others = append(others, otherName{byLanguage[language], language, schemas.NameTranslation})
	}
	return others
}

func namesOfPlace(place *schemas.Place) []otherName {
	others := translations(place.Names)
	for _, tag := range place.Tags.Pairs {
		key, language, _ := strings.Cut(tag.Key, ":")
		kind := schemas.NameAlias
		if key == "old_name" {
			// What follows its colon may be a span of years.
			kind, language = schemas.NameFormer, strings.Trim(language, "0123456789-")
		} else if !slices.Contains(locality.OtherNameKeys, key) {
			continue
		}
		for text := range strings.SplitSeq(tag.Value, ";") {
			others = append(others, otherName{strings.TrimSpace(text), language, kind})
		}
	}
	return others
}

func newestEdit(place *schemas.Place) string {
	if place.NewestEdit == "" || place.AreaM2 == 0 {
		return ""
	}
	edit := fmt.Sprintf("%s, version %d, on %s",
		place.NewestEdit, place.NewestEditVersion, time.UnixMilli(place.NewestEditAt).UTC().Format(time.DateOnly))
	if place.NewestEditChangeset != 0 {
		edit += fmt.Sprintf(", in changeset %d", place.NewestEditChangeset)
	}
	return edit
}

func urlOf(source schemas.SourceID) string {
	if ref, isOSM := osmdata.ParseRef(source); isOSM {
		return ref.URL()
	}
	return ""
}
