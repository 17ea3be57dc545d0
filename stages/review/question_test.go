package review

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
)

func TestWording(t *testing.T) {
	before, announced := said(schemas.RoleBefore, "node/9", "Net Loft; poi; bar"), said("", "news/a", "Azure One; by Emaar")
	wanted := map[string]gate.Claim{
		"Is “[Cafe Serail Express]” the same place as “[Café Sérail]”?":   link(),
		"Is “[Gull Coffee]” a part of “[Harbour Tower]”?":                 claim(schemas.FactPartOf, "node/2", "node/4"),
		"Is “[Gull Coffee]” still the place that was “[Net Loft]”?":       claim(schemas.FactSameEntity, "node/2", "pl_gone", before),
		"Is “[Gull Coffee]” really the [community] that it is tagged as?": claim(schemas.FactIsPlace, "node/2", "community"),
		"Was the announced “[Azure One]” built as “[Harbour Tower]”?":     claim(schemas.FactBuiltAs, "news/a", "node/4", announced),
		"Is “[Harbour Tower]” a phase of the announced “[Azure One]”?":    claim(schemas.FactPhaseOf, "node/4", "news/a", announced),
		"Should “[Harbour Tower]” take its new outline?":                  claim(schemas.FactBoundaryChange, "node/4", "c0ffee"),
		"Is “[2028-Q4]” the delivery date of “[Harbour Tower]”?":          claim("delivery_date", "node/4", "2028-Q4"),
		"Is [310] right for the units of “[Harbour Tower]”?":              claim("units", "node/4", "310"),
		"Does “[Gull Coffee]” have the cuisine “[{subject} [2J]”?":        claim("cuisine", "node/2", "{subject}\u202e\x1b[2J"),
		"Is the phone given for “[Gull Coffee]” wrong?":                   claim("phone", "node/2", ""),
		"Is there a place called “[Pier Kiosk]”?":                         claim(schemas.FactName, "ledger/e1", "Pier Kiosk"),
		"Is “[Harbour Tower]” the right listing site for “[ads/5]”?":      claim("listing_site", "ads/5", "node/4"),
	}
	m := newMarket(t)
	for _, claim := range wanted {
		m.claims = append(m.claims, claim)
	}
	for _, question := range m.open(m.run(0).desk, "Ann") {
		if _, found := wanted[marks(question.Title)]; !found {
			t.Errorf("%s is worded %s", question.FactType, marks(question.Title))
		}
		delete(wanted, marks(question.Title))
	}
	expect(t, "questions not asked", len(wanted), 0)
}

func TestRecordsStandSideBySide(t *testing.T) {
	m := newMarket(t, link()).run(0)
	question := m.next(m.desk, "Ann")
	rows := map[string]Row{}
	for _, row := range question.Rows {
		rows[row.Label] = row
	}
	expect(t, "the longer name", marks(rows["Name"].Cells[0]), "Cafe Serail [Express]")
	expect(t, "the shorter name", marks(rows["Name"].Cells[1]), "Café Sérail")
	expect(t, "two spellings of a phone agree", rows["Phone"].Agrees, true)
	expect(t, "an address that one lacks differs", rows["Address"].Differs, false)
	expect(t, "another tag is minor", rows["wheelchair"].Minor, true)
	expect(t, "position", question.Position, "A and B are 100 m apart.")
	expect(t, "quotes beside the records", len(question.Quotes), 0)
	for _, part := range []string{">A<", ">B<", ">Gull Coffee<", " m</text>"} {
		expect(t, "the map has "+part, strings.Contains(string(question.Views[0].Panels[0].SVG), part), true)
	}
}

func TestSnippetsMarkTheValue(t *testing.T) {
	for _, test := range [][3]string{
		{"Call +971 (4) 123-4567 now", "+97141234567", "Call +[971 (4) 123-4567] now"},
		{"420 flats on 42 floors", "42", "420 flats on [42] floors"},
		{"1,200 units", "1200", "[1,200] units"},
		{"by EMAAR  Properties.", "Emaar Properties", "by [EMAAR  Properties]."},
		{"يقع في دُبَي مارينا", "دبي", "يقع في [دُبَي] مارينا"},
		{"位于海港咖啡旁", "海港咖啡", "位于[海港咖啡]旁"},
		{"bad \xff", "", "bad \ufffd"},
	} {
		expect(t, test[1], marks(markValues(test[0], test[1])), test[2])
	}
}

func TestRivalsAreOneQuestionAndARemarkComesLast(t *testing.T) {
	claims := rivals()
	remark := said(schemas.RoleRemark, "brochure/1", "42 looks stale")
	remark.URL = "javascript:alert(1)"
	claims[0].Evidence = append([]schemas.Evidence{remark}, claims[0].Evidence...)
	m := newMarket(t, claims...).run(0)
	questions := m.open(m.desk, "Ann")
	expect(t, "questions", len(questions), 1)
	var got []string
	for _, quote := range questions[0].Quotes {
		got = append(got, string(quote.Role)+": "+marks(quote.Text)+quote.URL)
	}
	expect(t, "quotes", strings.Join(got, "|"),
		"supports: A tower of [٤٢] floors|supports: It has [45] floors, not 420|remark: 42 looks stale")
}

func TestAChangeIsDrawnBeforeAndAfter(t *testing.T) {
	before, after := said(schemas.RoleBefore, "relation/1", "version 1"), said(schemas.RoleAfter, "relation/1", "version 2")
	before.Shape, after.Shape = square(54.99, 24.99, 0.011), square(54.99, 24.99, 0.012)
	m := newMarket(t, claim(schemas.FactBoundaryChange, "relation/1", "h", before, after,
		said(schemas.RoleAffected, "node/4", "joins"))).run(0)
	question := m.next(m.desk, "Ann")
	panels := question.Views[0].Panels
	expect(t, "captions", panels[0].Caption+panels[1].Caption, "BeforeAfter")
	expect(t, "the affected place is drawn", strings.Contains(string(panels[1].SVG), `class="affected"`), true)
	expect(t, "the evidence", len(question.Quotes), 3)
}

func TestOnlyCitedImagesAreServed(t *testing.T) {
	image, page, uncited := strings.Repeat("a", 64), strings.Repeat("b", 64), strings.Repeat("c", 64)
	const png, outside = "\x89PNG\r\n\x1a\n", "../placegate.yaml"
	m := newMarket(t, claim("floors", "node/4", "42", schemas.Evidence{Crop: image}, schemas.Evidence{Crop: page},
		schemas.Evidence{Crop: outside}))
	for hash, content := range map[string]string{image: png, page: "<svg onload=alert(1)>", uncited: png, outside: png} {
		path := m.workspace.EvidencePath(hash)
		if hash == outside {
			path = filepath.Join(m.workspace.Dir, "placegate.yaml")
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if _, mediaType, err := m.run(0).desk.Crop(image); mediaType != "image/png" {
		t.Errorf("%q, %v", mediaType, err)
	}
	for _, hash := range []string{page, uncited, outside, ""} {
		if _, _, err := m.desk.Crop(hash); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: %v", hash, err)
		}
	}
}
