package profile_test

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/profile"
)

// place makes an OSM object whose first tag selected it.
func place(kind schemas.Kind, name string, tags ...string) *schemas.Place {
	made := &schemas.Place{Kind: kind, Name: name}
	for _, tag := range tags {
		key, value, _ := strings.Cut(tag, "=")
		made.Tags.Pairs = append(made.Tags.Pairs, schemas.Tag{Key: key, Value: value})
	}
	level, _ := strconv.Atoi(made.Tags.Get("admin_level"))
	made.Category, made.AdminLevel = made.Tags.Pairs[0].Value, int32(level)
	return made
}

func describe(class profile.Class) string {
	return strings.TrimSpace(fmt.Sprint(class.Type, " ", class.Level))
}

func TestEveryBuiltinProfileGivesSettlementsALevelAndAReach(t *testing.T) {
	files, _ := fs.Glob(data.Files, "profiles/*.yaml")
	if len(files) < 10 {
		t.Fatalf("the profiles are %v", files)
	}
	for _, file := range files {
		p := profile.Builtin(strings.TrimSuffix(path.Base(file), ".yaml"))
		var rank int16
		for _, word := range []string{"country", "city", "suburb", "neighbourhood"} {
			class, _ := p.OfPlace(place(schemas.KindPlace, "A", "place="+word), true)
			if class.Rank < max(rank, 1) || class.ReachM <= 0 {
				t.Errorf("%s: a %s is %+v, below the rank %d", file, word, class, rank)
			}
			rank = class.Rank
		}
	}
}

func TestTypesOfOSMObjects(t *testing.T) {
	boundary := func(level string) *schemas.Place {
		return place(schemas.KindBoundary, "A", "boundary=administrative", "admin_level="+level)
	}
	for _, test := range []struct {
		country string
		place   *schemas.Place
		want    string
	}{
		{"in", boundary("4"), "area state"},
		{"in", boundary("5"), "area district"},
		{"in", place(schemas.KindPlace, "Bhuj", "place=town"), "area town"},
		{"AE", boundary("4"), "area emirate"},
		{"ae", boundary("10"), "community community"},
		{"zz", boundary("8"), "area municipality"},
		{"mc", boundary("6"), "area"},
		{"de", place(schemas.KindPlace, "A", "place=village"), "community ortsteil"},
		{"us", place(schemas.KindPlace, "A", "landuse=residential"), "community"},
		{"us", place(schemas.KindPlace, "A", "landuse=construction"), "development"},
		{"us", place(schemas.KindPlace, "A", "place=square"), "poi"},
		{"us", place(schemas.KindPOI, "", "amenity=shelter", "building=roof"), "building"},
		{"us", place(schemas.KindPOI, "", "amenity=bench"), ""},
		{"us", place(schemas.KindPlace, "", "place=hamlet"), ""},
	} {
		class, isEntity := profile.Builtin(test.country).OfPlace(test.place, test.place.Name != "")
		if got := describe(class); isEntity != (test.want != "") || isEntity && got != test.want {
			t.Errorf("%s, %v: got %q (%v), want %q", test.country, test.place.Tags, got, isEntity, test.want)
		}
	}
}

func TestTypesOfRows(t *testing.T) {
	for _, test := range []struct {
		word, category string
		areaM2         float64
		want           string
	}{
		{"Developer", "", 0, "developer"}, {"Sub-Community", "", 0, "community subcommunity"}, {"market-area", "", 0, "area area"},
		{"Residential Tower", "", 0, "building"}, {"project", "", 0, "development"}, {"airport", "", 1e7, "poi"},
		{"", "suburb", 0, "area area"}, {"", "cafe", 0, "poi"}, {"", "", 900, "building"}, {"", "", 1e6, "community"},
	} {
		if got := describe(profile.Builtin("ae").OfRow(test.word, test.category, test.areaM2)); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestSignsOfAPhantomSettlement(t *testing.T) {
	for want, made := range map[string]*schemas.Place{
		"[junction=roundabout]": place(schemas.KindPlace, "Clock Tower", "place=neighbourhood", "junction=roundabout"),
		"[leisure=dance]":       place(schemas.KindPlace, "Tango", "place=suburb", "leisure=dance"),
		"[دوار]":                place(schemas.KindPlace, "دوار السمكة", "place=neighbourhood"),
		"[]":                    place(schemas.KindPlace, "Roundabout Square", "place=square", "highway=pedestrian"),
	} {
		class, _ := profile.Builtin("ae").OfPlace(made, true)
		if got := fmt.Sprint(profile.Doubts(made, class)); got != want {
			t.Errorf("%s: got %s, want %s", made.Name, got, want)
		}
	}
}

func TestFaultsOfAProfile(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "no levels",
		"level: []":                      "field level not found",
		"assign_by: guess":               "footprint or entrance",
		"levels: [{name: a, type: poi}]": "area or community",
		"levels: [{name: a, type: area}, {name: a, type: area}]":                                       "two levels",
		"levels: [{name: a, type: area, admin_levels: [8]}, {name: b, type: area, admin_levels: [4]}]": "must be greater",
	} {
		if _, err := profile.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestContractsNameRealFields(t *testing.T) {
	for _, entityType := range profile.Types() {
		for _, field := range profile.ContractOf(entityType).Fields {
			if _, known := fields.Get(field); !known {
				t.Errorf("%s: there is no field %s", entityType, field)
			}
		}
	}
}

func TestAGazetteersWordsNeedNoProfile(t *testing.T) {
	generic := profile.Builtin("")
	for word, want := range map[string]string{"Locality": "area municipality", "emirate": "area region"} {
		if got := describe(generic.OfRow(word, "", 0)); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
	if class, _ := generic.OfPlace(place(schemas.KindPlace, "Top Field", "place=locality"), true); class.Type != schemas.TypePOI {
		t.Errorf("a locality in OSM is %+v", class)
	}
}

func TestANeighbourhoodIsNoEmirate(t *testing.T) {
	p := profile.Builtin("ae")
	for word, want := range map[string]bool{"country": false, "emirate": false, "city": true, "area": true} {
		if got := profile.Compatible(p.OfRow("neighbourhood", "", 0), p.OfRow(word, "", 0)); got != want {
			t.Errorf("%s: got %v", word, got)
		}
	}
}
