package publication

import (
	"fmt"
	"strings"
	"testing"
)

const (
	envelope   = `"protocol":"agent-publication/0.1","contentId":"cafes-1","revision":1,`
	retraction = `{` + envelope + `"action":"retract","reason":"Gone"}`
	everyBlock = `{` + envelope + `"action":"publish","title":"Cafés","summary":"Some","language":"zh-CN","topics":["a"],
		"origin":{"kind":"web","statement":"From the map"},"extensions":{"x":1},
		"evidence":[{"id":"e","url":"https://example.org/a@b","label":"Map","retrievedAt":"2026-07-10T00:00:00Z"}],
		"blocks":[
			{"id":"t","type":"text","mode":"opinion","text":"Nice"},
			{"id":"places","type":"table","mode":"fact","evidenceIds":["e"],"columns":["a","b"],"rows":[["",2.5]]},
			{"id":"c","type":"chart","mode":"fiction","chartType":"bar","unit":"m","points":[{"label":"p","value":0}]},
			{"id":"m","type":"media","mode":"opinion","mediaType":"image","url":"https://example.org/p.png","alt":"A picture"},
			{"id":"k","type":"component","mode":"opinion","component":"map@1.0.0","props":{},"fallback":[
				{"id":"q","type":"quote","mode":"opinion","evidenceIds":["e"],"text":"Said"}]}]}`
)

func TestValidDocumentsPass(t *testing.T) {
	for _, document := range []string{everyBlock, retraction, strings.Replace(everyBlock, "Cafés", strings.Repeat("😀", 100), 1)} {
		if _, violations := Parse([]byte(document)); len(violations) > 0 {
			t.Error(violations)
		}
	}
}

func TestEachRuleIsEnforcedAtItsPath(t *testing.T) {
	var moreBlocks string
	for i := range 25 {
		moreBlocks += fmt.Sprintf(`{"id":"b%d","type":"text","mode":"opinion","text":"x"},`, i)
	}
	for _, test := range []struct{ document, old, changed, path string }{
		{retraction, `"Gone"`, `"Gone","title":"x"`, "$.title"},
		{retraction, `,"reason":"Gone"`, ``, "$"},
		{everyBlock, `/0.1`, `/0.2`, "$.protocol"},
		{everyBlock, `cafes-1`, `cafes/1`, "$.contentId"},
		{everyBlock, `"revision":1`, `"revision":0`, "$.revision"},
		{everyBlock, `"Some"`, `"Some","extra":1`, "$.extra"},
		{everyBlock, `"Some"`, `"Some","reason":"x"`, "$.reason"},
		{everyBlock, `"Some"`, `" \u00a0"`, "$.summary"},
		{everyBlock, `Cafés`, strings.Repeat("😀", 101), "$.title"},
		{everyBlock, `zh-CN`, `Chinese`, "$.language"},
		{everyBlock, `"web"`, `"official"`, "$.origin"},
		{everyBlock, `{"x":1}`, `{"x":"` + strings.Repeat("é", 2100) + `"}`, "$.extensions"},
		{everyBlock, `"Nice"`, `"` + strings.Repeat("x", 33_000) + `"`, "$"},
		{everyBlock, `https://example.org/a@b`, `http://example.org/`, "$.evidence[0].url"},
		{everyBlock, `https://example.org/a@b`, `https://me:pw@example.org/`, "$.evidence[0].url"},
		{everyBlock, `2026-07-10T00:00:00Z`, `yesterday`, "$.evidence[0].retrievedAt"},
		{everyBlock, `"evidence":[`, `"evidence":[{"id":"e","url":"https://example.org","label":"x"},`, "$.evidence[1].id"},
		{everyBlock, `"Nice"`, `"Nice","rows":[[1]]`, "$.blocks[0].rows"},
		{everyBlock, `"opinion","text":"Nice"`, `"analysis","text":"Nice"`, "$.blocks[0]"},
		{everyBlock, `["e"],"columns"`, `["f"],"columns"`, "$.blocks[1].evidenceIds"},
		{everyBlock, `["",2.5]`, `[""]`, "$.blocks[1].rows"},
		{everyBlock, `["",2.5]`, `["",null]`, "$.blocks[1].rows[0][1]"},
		{everyBlock, `"value":0`, `"value":-1`, "$.blocks[2].points[0].value"},
		{everyBlock, `map@1.0.0`, `map@1`, "$.blocks[4].component"},
		{everyBlock, `"id":"q"`, `"id":"t"`, "$.blocks[4].fallback[0].id"},
		{everyBlock, `["e"],"text":"Said"`, `[],"text":"Said"`, "$.blocks[4].fallback[0].evidenceIds"},
		{everyBlock, `"type":"quote"`, `"type":"component"`, "$.blocks[4].fallback[0]"},
		{everyBlock, `"blocks":[`, `"blocks":[` + moreBlocks, "$.blocks[29].fallback[0]"},
	} {
		_, violations := Parse([]byte(strings.Replace(test.document, test.old, test.changed, 1)))
		if len(violations) == 0 || violations[0].Path != test.path {
			t.Errorf("%.40s: got %.200v, want a violation at %s", test.changed, violations, test.path)
		}
	}
}

func TestShorten(t *testing.T) {
	for text, want := range map[string]string{
		"a\n b": "a b", " a": "a", "a ": "a", "a  b": "a b", "abcd": "abcd", "abcde": "abc…", "😀😀": "😀😀", "😀😀a": "😀…", "a😀😀": "a😀…",
	} {
		if got := Shorten(text, 4); got != want {
			t.Errorf("Shorten(%q) = %q", text, got)
		}
	}
}
