package announced

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// east returns a point some metres east of the middle of Meydan, which reaches 2 km each way.
func east(metres float64) *spatial.Point {
	return &spatial.Point{Lon: 55.3 + metres/100_800, Lat: 25.15}
}

func inMeydan(parent string, at spatial.Point) (inside, known bool) {
	return spatial.Distance(at, *east(0)) < 2000, parent == "Meydan"
}

func project(name string) Place {
	return Place{Source: "news/p", Names: []string{name}, Developer: "Emaar Properties", Parent: "Meydan", Point: east(0)}
}

func mapped(id int, name string, metres float64) Place {
	return Place{Source: schemas.SourceID(fmt.Sprint("way/", id)), Names: []string{name}, Point: east(metres)}
}

func by(developer string, place Place) Place {
	place.Developer = developer
	return place
}

// outcomes lists the claims that are not rejected.
func outcomes(announced, built []Place) []string {
	var lines []string
	for _, claim := range Match(announced, built, inMeydan) {
		if verdict := gate.Decide(claim, schemas.DefaultGate().Facts); verdict.Region != schemas.RegionReject {
			lines = append(lines, fmt.Sprint(verdict.Subject, " ", verdict.FactType, " ", verdict.Value, " ", verdict.Region))
		}
	}
	return lines
}

func TestNames(t *testing.T) {
	const built, phase, unsure = "news/p built_as way/1 accept", "way/1 phase_of news/p accept", "news/p built_as way/1 review"
	for _, test := range []struct{ announced, built, want string }{
		{"Alder Gate", "Alder Gate", built},
		{"Alder Gate", "ALDER GATE TOWER", built},
		{"Alder Gate by Emaar", "Alder Gate Residences", built},
		{"Al Jaddaf Crest", "Al Jadaf Crest", built},
		{"Marina Gate II", "Marina Gate 2", built},
		{"Marina Gate", "Marina Gate II", phase},
		{"Alder Gate", "Alder Gate Tower 2", phase},
		{"Alder Gate", "Alder Gate - Phase 3B", phase},
		{"Alder Gate Phase 3", "Alder Gate Phase 3B", phase},
		{"Alder Gate Towers", "Alder Gate North", phase},
		{"Alder Gate Residences", "Alder Gate Block C", phase},
		{"Alder Gate", "Tower 2", ""},
		{"Alder Gate", "Alder Gate Pharmacy", unsure},
		{"Alder Gate 2", "Alder Gate", unsure},
		{"Alder Gate 2", "Alder Gate 3", ""},
		{"Alder Gate Phase 3A", "Alder Gate Phase 3B", ""},
		{"Alder Gate", "Alder Gate Parking", ""},
		{"Tour Honoria", "La Tour", ""},
		{"Alder Residences", "Birch Residences", ""},
	} {
		got := outcomes([]Place{project(test.announced)}, []Place{mapped(1, test.built, 200)})
		if want := slices.DeleteFunc([]string{test.want}, func(line string) bool { return line == "" }); !slices.Equal(got, want) {
			t.Errorf("%q and %q: got %q, want %q", test.announced, test.built, got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	alder, second := project("Alder Gate"), project("Alder Gate")
	second.Source = "news/q"
	for name, test := range map[string]struct {
		announced, built []Place
		want             []string
	}{
		"a render's point may be well off": {
			[]Place{alder}, []Place{mapped(1, "Alder Gate", 1800)}, []string{"news/p built_as way/1 accept"},
		},
		"name and developer cannot buy back a wrong area": {
			[]Place{alder}, []Place{by("EMAAR", mapped(1, "Alder Gate", 2500))}, []string{"news/p built_as way/1 review"},
		},
		"nor can the place buy back another developer": {
			[]Place{alder}, []Place{by("Nakheel", mapped(1, "Alder Gate", 0))}, []string{"news/p built_as way/1 review"},
		},
		"a name with nothing else is no accept": {
			[]Place{{Source: "news/p", Names: []string{"Park View"}}}, []Place{mapped(1, "Park View", 0)},
			[]string{"news/p built_as way/1 review"},
		},
		"developer and area find a place that shares no word": {
			[]Place{alder}, []Place{by("Emaar", mapped(1, "Tower 2", 100)), by("Emaar", mapped(2, "Tower 3", 9000))},
			[]string{"way/1 phase_of news/p review"},
		},
		"several towers leave it their parent": {
			[]Place{alder}, []Place{mapped(1, "Alder Gate", 0), mapped(2, "Alder Gate 2", 90)},
			[]string{"way/1 phase_of news/p accept", "way/2 phase_of news/p accept"},
		},
		"so do two of one name": {
			[]Place{alder}, []Place{mapped(1, "Alder Gate", 0), mapped(2, "Alder Gate", 90)},
			[]string{"way/1 phase_of news/p accept", "way/2 phase_of news/p accept"},
		},
		"a namesake across town changes nothing": {
			[]Place{alder}, []Place{mapped(1, "Alder Gate", 0), mapped(2, "Alder Gate", 20_000)}, []string{"news/p built_as way/1 accept"},
		},
		"two announcements tie for one place": {
			[]Place{alder, second}, []Place{mapped(1, "Alder Gate", 0)},
			[]string{"news/p built_as way/1 review", "news/q built_as way/1 review"},
		},
		"places with no name": {[]Place{{Source: "news/p"}, second}, []Place{{Source: "way/1", Developer: "Emaar"}}, nil},
	} {
		for range 2 {
			if diff := cmp.Diff(test.want, outcomes(test.announced, test.built)); diff != "" {
				t.Errorf("%s (-want +got):\n%s", name, diff)
			}
			slices.Reverse(test.announced)
			slices.Reverse(test.built)
		}
	}
}

func TestADecisionOutlivesARedraw(t *testing.T) {
	decide := func(metres float64) schemas.Verdict {
		return gate.Decide(Match([]Place{project("Alder Gate")}, []Place{mapped(1, "Alder Gate", metres)}, nil)[0], schemas.Thresholds{})
	}
	before, after := decide(10), decide(40)
	if before.Basis != after.Basis || len(before.Evidence) != 2 || before.Evidence[1].Snippet == after.Evidence[1].Snippet {
		t.Errorf("got %+v, then %+v", before, after)
	}
}

func BenchmarkMatch(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() (text string) {
		for range 3 {
			text += string("bdfgklmnprstvz"[random.IntN(14)]) + string("aeiou"[random.IntN(5)])
		}
		return text
	}
	built := make([]Place, 100_000)
	for i := range built {
		name := word() + " " + []string{"Tower", "Heights", "Park", word()}[i%4]
		built[i] = by(fmt.Sprint("Builder ", i%200), mapped(i, name, random.Float64()*30_000))
	}
	announced := slices.Clone(built[:1000])
	for i := range announced {
		announced[i].Source, announced[i].Parent = schemas.SourceID(fmt.Sprint("news/", i)), "Meydan"
	}
	for b.Loop() {
		Match(announced, built, inMeydan)
	}
}
