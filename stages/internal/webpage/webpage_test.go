package webpage

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

// outline returns a page's elements with the names of their attributes, and the text of its last script.
func outline(t rapid.TB, text string) (elements, script string) {
	var body Markup
	body.Add(`<p title="{}" lang='{}'>{}</p>`, text, text, text)
	page, err := Site{Name: text}.Render(Page{
		Path: "a/b.html", Title: text, Description: text, Credit: text, LinkedData: text, Body: body.HTML(),
	})
	if err != nil {
		t.Fatal(err)
	}
	root, _ := html.Parse(strings.NewReader(string(page)))
	for node := range root.Descendants() {
		if node.Type == html.ElementNode {
			elements += " <" + node.Data
			for _, attribute := range node.Attr {
				elements += " " + attribute.Key
			}
		} else if node.Parent.Data == "script" {
			script = node.Data
		}
	}
	return elements, script
}

func TestTextStaysText(t *testing.T) {
	want, _ := outline(t, "plain")
	pieces := rapid.SampledFrom([]string{`"`, `'`, "<", ">", "</script>", "</title>", "<!--", "<img src=x>", " on=", "{}", "&", "\x00", "é"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 8).Draw(t, "text"), "")
		got, script := outline(t, text)
		var data string
		if err := json.Unmarshal([]byte(script), &data); got != want || err != nil || data != text {
			t.Fatalf("the page is%s, with the data %q (%v)", got, data, err)
		}
	})
}

func TestSafeURL(t *testing.T) {
	for address, isSafe := range map[string]bool{
		"https://example.org/a?b=c#d": true, "HTTP://example.org": true,
		"javascript:alert(1)": false, "javascript://example.org/%0aalert(1)": false, "https://example.org/a b": false, "data:text/html,x": false,
		"//example.org": false, "https:///path": false, "https://me:pw@example.org": false, `https://a.example\@b.example`: false,
	} {
		if got := SafeURL(address); (got == address) != isSafe || !isSafe && got != "" {
			t.Errorf("%q gave %q", address, got)
		}
	}
}

func TestHref(t *testing.T) {
	for _, test := range [][3]string{
		{"index.html", "places/a.html", "places/a.html"}, {"places/a.html", "places/b.html", "b.html"},
		{"go/a/b.html", "index.html", "../../index.html"},
	} {
		if got := Href(test[0], test[1]); got != test[2] {
			t.Errorf("%v gave %s", test, got)
		}
	}
}

func TestTranslationsKeepTheirSlots(t *testing.T) {
	for language, phrases := range translations() {
		for phrase, translated := range phrases {
			if strings.Count(phrase, slot) != strings.Count(translated, slot) {
				t.Errorf("%s: %q is %q", language, phrase, translated)
			}
		}
	}
	if got := WordsIn("de").Say("{} in {}.", "{}", "B"); got != "{} in B." {
		t.Errorf("a text with braces gave %q", got)
	}
}
