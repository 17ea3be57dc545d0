package gazetteer_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
)

type answers = map[string]schemas.EntityID

func TestAnySpellingFindsItsPlace(t *testing.T) {
	index := emirates().index(t)
	for name, cases := range map[string]answers{
		"misspelt":      {"jumera beech residance": "jbr", "plam jumeirah": "palm", "Mall of tha Emirates": "moe", "warsan foruth": "warsan4"},
		"regrouped":     {"palmjumeirah": "palm", "Almutina": "muteena", "Jumeirah Palm": "palm", "saa diyat": "saadiyat"},
		"alias":         {"the fronds": "palm", "frnods": "palm"},
		"initials":      {"JBR": "jbr", "j.b.r.": "jbr", "UAQ": "uaq", "MOE": "moe", "JBR Dubai": "jbr"},
		"other script":  {"المطينة": "muteena", "ورسان الرابعة": "warsan4", "Al Khan": "khan", "نخلة جميرا": "palm", "Шарджа": "sharjah"},
		"mixed script":  {"Warsan الأولى": "warsan1", "جزيرة Saadiyat": "saadiyat"},
		"generic words": {"Saadiyat": "saadiyat", "Jezirat as Sa'diyat": "saadiyat", "Al Muteena district": "muteena"},
		"numbers":       {"Warsan 4": "warsan4", "warsan 1st": "warsan1", "Warsan IV": "warsan4", "ورسان ١": "warsan1", "Warsan 2": ""},
		"directions":    {"barsha north": "barsha-n", "البرشاء جنوب": "barsha-s", "Al Barsha West": ""},
		"prefix":        {"jumeirah be": "jbr", "saad": "saadiyat", "marina g": "gate", "warsan fou": "warsan4", "fuj": "fujairah"},
		"ids":           {"t/gate": "gate", "gate-page": "gate", "t/nothing": ""},
		"no words":      {"": "", "  ": "", "?!": "", "aaaa": ""},
		"nonsense":      {"qwertyuiop": "", "zzzzqqqq": "", "lorem ipsum": "", "Eiffel Tower": "", "12345": "", "ضصثقف": ""},
	} {
		t.Run(name, func(t *testing.T) { expectAll(t, index, cases) })
	}
	expectBest(t, index, gazetteer.Query{Text: "fuj"}, "")
}

func TestEachPartLiesInOrBelongsToTheNext(t *testing.T) {
	expectAll(t, emirates().index(t), answers{
		"Marina, Dubai": "marina", "Dubai, Marina": "marina", "Marina, Sharjah": "marina2", "sharjah marina": "marina2",
		"Marina in Sharja": "marina2", "المارينا، الشارقة": "marina2",
		"Marina Gate, Marina, Dubai": "gate", "Dubai > Marina > Marina Gate": "gate",
		"District One by Meydan": "district1", "Meydan, District 1": "district1", "District One (Sharjah)": "district1b",
		"Marina Gate, Sharjah": "", "Marina Gate, Dubai, Marina": "", "Palm Jumeirah, Fujairah": "",
		// A part that the graph does not know is no contradiction.
		"Marina Gate, Planet Earth": "gate",
	})
}

func TestATownWithOnlyAPointHoldsWhatIsWithinItsReach(t *testing.T) {
	g := graphOf(`
		far  | poi  | | Bakery
		near | poi  | | Bakery
		town | area | | Wrenhaven`)
	for id, lat := range map[schemas.EntityID]float64{"far": 51, "near": 50.01, "town": 50} {
		g.entity(id).Lon, g.entity(id).Lat = new(7.0), new(lat)
	}
	g.entity("town").GuessedReachM = 3000
	expectAll(t, g.index(t), answers{"Bakery, Wrenhaven": "near", "Wrenhaven bakery": "near"})
}

func TestAnIncompleteOutlineContradictsNothing(t *testing.T) {
	g := graphOf(`
		cut    | area |       | Eastshire
		whole  | area |       | Westshire
		placed | poi  | whole | Bakery
		loose  | poi  |       | Bakery`)
	g.entity("cut").Level, g.entity("whole").Level, g.entity("cut").Extent = "county", "county", schemas.ExtentIncomplete
	expectAll(t, g.index(t), answers{"Bakery, Eastshire": "loose", "Bakery, Westshire": "placed"})
}

func TestAQueryIsNarrowedByTypeAndPlace(t *testing.T) {
	index := emirates().index(t)
	expectBest(t, index, gazetteer.Query{Text: "Marina", Within: "sharjah"}, "marina2")
	expectBest(t, index, gazetteer.Query{Text: "Marina", Types: []schemas.EntityType{schemas.TypeBuilding}}, "gate")
	expectBest(t, index, gazetteer.Query{Text: "Marina", Within: "fujairah"}, "")
	expectBest(t, index, gazetteer.Query{Text: "Marina", Within: "nowhere"}, "")
	if found := index.Resolve(gazetteer.Query{Text: "Marina", Limit: 3}); len(found) != 3 || found[0].Match != 1 || !found[2].Partial {
		t.Errorf("the best three are %+v", found)
	}
}

func TestEverydayArabicSpellingsMeetAndTheExactOneRanksFirst(t *testing.T) {
	for _, pair := range [][2]string{
		{"ابراهيم", "إبراهيم"}, {"مدرسه", "مدرسة"}, {"الخشىش", "الخشيش"}, {"الحلة", "الحلّة"}, {"شابوص", "شـابـوص"}, {"حي 2", "حي ٢"},
	} {
		index := graphOf("a | poi | | " + pair[0] + "\nb | poi | | " + pair[1]).index(t)
		for i, want := range []schemas.EntityID{"a", "b"} {
			found := index.Resolve(gazetteer.Query{Text: pair[i]})
			if len(found) != 2 || found[0].ID != want || found[0].Matched != pair[i] || found[1].Match != 1 {
				t.Errorf("%s gives %+v", pair[i], found)
			}
		}
	}
}

func TestRomanisationsMeetWithNoAlias(t *testing.T) {
	index := emirates().index(t)
	expectAll(t, index, answers{"Ash Shariqah": "sharjah", "Al Fujayrah": "fujairah", "Dubayy": "dubai", "Umm al Qaywayn": "uaq"})
	if loose := index.Resolve(gazetteer.Query{Text: "Ash Shariqah"})[0]; loose.Match > 0.9 {
		t.Errorf("a likeness of sound is as sure as %.2f", loose.Match)
	}
}

func TestOnlyAFinalTypeSuffixIsOptional(t *testing.T) {
	index := graphOf(`
		japan    | area |       | 日本
		china    | area |       | 中国
		xiantai  | area | china | 仙台
		sendai   | area | japan | 仙台市
		ichikawa | area | japan | 市川市
		office   | poi  | china | 京九路街道办事处`).index(t)
	expectAll(t, index, answers{"仙台": "xiantai", "仙台, 日本": "sendai", "日本 仙台": "sendai", "市川": "ichikawa", "京九路街到办事处": "office"})
	if !slices.ContainsFunc(index.Resolve(gazetteer.Query{Text: "仙台"}), func(c gazetteer.Candidate) bool { return c.ID == "sendai" }) {
		t.Error("Sendai is no candidate for 仙台")
	}
}

func TestAnAddressInChineseCharactersNeedsNoSpaces(t *testing.T) {
	index := graphOf(`
		anhui   | area |         | 安徽省
		jiangsu | area |         | 江苏省
		hefei   | area | anhui   | 合肥市
		nanjing | area | jiangsu | 南京市
		first   | area | hefei   | 鼓楼区
		second  | area | nanjing | 鼓楼区`).index(t)
	expectAll(t, index, answers{"安徽省合肥市": "hefei", "合肥市鼓楼区": "first", "江苏省南京市鼓楼区": "second", "安徽省南京市鼓楼区": ""})
}

func TestGermanCompoundsMeetTheirParts(t *testing.T) {
	index := graphOf("street | poi | | Kölner Straße\nsquare | poi | | Kölner Platz\nother | poi | | Kellerstraße").index(t)
	expectAll(t, index, answers{"Kölnerstraße": "street", "Kölner Str.": "street", "Koelner Strasse": "street", "Kölnerstrase": "street"})
}

func TestAnyTextGivesOrderedDistinctCandidates(t *testing.T) {
	index := emirates().index(t)
	awkward := []string{"Marina", "al", "ال", ",", " ", "1", "Dubai", " by ", "市", "\xff", "\x00", "'"}
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom(awkward))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(piece, 0, 40).Draw(t, "pieces"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
		last, seen := 1.0, map[schemas.EntityID]bool{}
		for _, found := range index.Resolve(gazetteer.Query{Text: text, Typing: true}) {
			if seen[found.ID] || !(found.Score > 0 && found.Score <= last && found.Score <= found.Match && found.Match <= 1) {
				t.Fatalf("%+v follows a score of %v", found, last)
			}
			last, seen[found.ID] = found.Score, true
		}
	})
}
