package notepage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// Extensions may hold anything, so a guest can give the reader's hints any shape.
func TestHintsOfAnyShapeGiveAPage(t *testing.T) {
	const document = `{"protocol":"agent-publication/0.1","contentId":"a","revision":1,"action":"publish","title":"T","summary":"S",
		"language":"ar","evidence":[{"id":"e","url":"https://a.example/100%% sure","label":"E"}],"extensions":{%q:%s,%q:{}},
		"blocks":[{"id":"places","type":"table","mode":"fact","evidenceIds":["e","e","e"],"columns":["Place","b"],"rows":[[1,"x"],["",2]]}]}`
	for _, hint := range []string{publication.FacetsHint, publication.CellsHint, publication.OfficialHint} {
		for _, value := range []string{
			`null`, `7`, `["places"]`, `{"places":7}`, `{"places":"Place"}`, `{"0":"../../elsewhere"}`,
			`{"e":{"row":-1,"columns":["b"]}}`, `{"e":{"row":2,"columns":["b"]}}`, `{"e":{"row":1,"columns":["c","b"]}}`,
		} {
			parsed, violations := publication.Parse(fmt.Appendf(nil, document, hint, value, publication.CoverageHint))
			if len(violations) > 0 {
				t.Fatal(violations)
			}
			page, err := Page(webpage.Site{}, &Note{Document: parsed, Stem: "notes/by/x/a", Guest: true})
			if text := string(page); err != nil || !strings.Contains(text, `<div lang="ar" dir="rtl">`) || strings.Contains(text, "elsewhere") {
				t.Errorf("%s as %s: %v: %s", hint, value, err, page)
			}
		}
	}
}
