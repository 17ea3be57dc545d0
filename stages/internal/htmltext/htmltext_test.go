package htmltext

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const address = "https://site.example/news/page"

func read(t *testing.T, source string) Page {
	t.Helper()
	page, err := Read(source, address)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestTextIsLaidOut(t *testing.T) {
	for source, want := range map[string]string{
		"<h1>Salt &amp; <b>S</b>ea</h1><p>one\n  two<br>three<br><br>four":           "Salt & Sea\n\none two\nthree\n\nfour",
		"<table><tr><th>Mon<td>9–5<tr><th>Tue<td>closed</table>":                     "Mon\t9–5\nTue\tclosed",
		"<dl><dt>Homes<dd>96<dt>Floors<dd>12</dl>":                                   "Homes\t96\nFloors\t12",
		"<div><span>Monday</span><span>9:00</span></div><div>12<sup>th</sup></div>":  "Monday 9:00\n12th",
		"<pre>Mon 9-5\nTue 9-6</pre>water&shy;front&nbsp;homes<script>x()</script>.": "Mon 9-5\nTue 9-6\n\nwaterfront homes.",
	} {
		if got := read(t, source).Text; got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestHiddenTextIsLeftOut(t *testing.T) {
	for source, isSeen := range map[string]bool{
		`<p hidden>word`:                                           false,
		`<!-- word --><template>word</template>`:                   false,
		`<div style="DISPLAY: none !important"><p>word`:            false,
		`<p style="position:absolute;left:-9999px">word`:           false,
		`<p style="opacity:0">word`:                                false,
		`<p style="max-height:0;overflow:hidden">word`:             false,
		`<p style="font-size:0px"><b>word`:                         false,
		`<div style="background:#FFF"><p style="color:white">word`: false,
		`<style>a{} .x,.y{display:none}</style><p class=y>word`:    false,
		`<p class="sr-only">word`:                                  false,

		`<div style="font-size:0"><p style="font-size:14px">word`:                   true,
		`<p style="opacity:0;transform:translateY(9px)">word`:                       true,
		`<p style="color:white">word`:                                               true,
		`<p class="hidden md:block">word`:                                           true,
		`<body style="display:none">word`:                                           true,
		`<details><summary>More</summary>word`:                                      true,
		`<style>@media print{.a{color:red}.x{display:none}}</style><p class=x>word`: true,
		`<style>.x{display:none}.x.on{display:block}</style><p class="x on">word`:   true,
	} {
		if got := read(t, source).Text; strings.Contains(got, "word") != isSeen {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

const (
	menu   = `<nav><a href="/">Home</a></nav><ul><li><a href="/a">Sport</a><li><a href="/b">Weather</a><li><a href="/c">Puzzles</a></ul>`
	banner = `<div class="cookie-bar">We use cookies.</div>`
	footer = `<footer><div><h3>Opening hours</h3><p>Mon–Fri 8am–5pm</p><p>Sunday closed</p></div><a href="tel:1">01632 960100</a></footer>`
)

var story = strings.Repeat("<p>The council met on Tuesday, and after a long debate, it agreed that the old yard may be built on.</p>", 20)

func TestMainText(t *testing.T) {
	teaser := `<div class="sidebar"><h3>Most read</h3><p>Another tower is planned elsewhere</p></div>`
	for name, test := range map[string]struct {
		source       string
		has, hasNone []string
	}{
		"a short page": {
			menu + banner + "<h1>Early Crust</h1><p>Bread from the oven every morning, and buns on Fridays.</p>" + footer,
			[]string{"Early Crust", "buns", "Mon–Fri 8am–5pm", "01632"}, []string{"Home", "Weather", "cookies"},
		},
		"hours in a menu bar": {`<nav><a href="/">Home</a> Ouvert de 9h à 18h</nav><p>Pain`, []string{"9h à 18h"}, nil},
		"a business's long page": {
			menu + `<main><h1>Early Crust</h1><div>` + story + `</div><div><b>12</b> tables</div></main>` + teaser + footer,
			[]string{"Early Crust", "council", "12 tables", "Opening hours", "Sunday closed", "01632"}, []string{"Weather", "Another tower"},
		},
		"news": {
			`<meta property="article:published_time" content="2026-06-12">` + menu + `<article><h1>Yard sold</h1>` + story +
				`</article><div id="comments">I open 9:00-17:00</div>` + teaser + footer,
			[]string{"Yard sold", "council"}, []string{"Weather", "I open", "Another tower", "8am", "01632"},
		},
	} {
		got := read(t, test.source).Text
		for _, words := range slices.Concat(test.has, test.hasNone) {
			if strings.Contains(got, words) != slices.Contains(test.has, words) {
				t.Errorf("%s: wrong about %q in\n%s", name, words, got)
			}
		}
	}
}

func TestWhatAPageSaysAboutItself(t *testing.T) {
	got := read(t, `<html lang="ar-AE"><title>Yard sold | The Herald</title><link rel="canonical" href="/yard">
		<meta property="article:modified_time" content="2026-06-13T01:00:00+04:00">
		<script type="application/ld+json">//<![CDATA[
		{"@graph": [{"@type": "NewsArticle", "datePublished": "2026-06-12", "author": [{"name": "A &amp; B"}],},]} //]]></script>
		<script type="application/ld+json">{broken</script>
		<nav><a href="/">Home</a></nav><h1>Yard sold</h1>
		<div itemscope itemtype="https://schema.org/Bakery"><a itemprop="name" href="../crust#top">Early Crust</a>
		<meta itemprop="openingHours" content="Mo 07:00-12:00"><meta itemprop="openingHours" content="Tu 07:00-13:00">
		<p itemprop="address" itemscope itemtype="http://schema.org/PostalAddress"><span itemprop="streetAddress">4 Quay</span></div>
		<a href="javascript:x()"></a><a href="#top"></a>`)
	crust := Link{"https://site.example/crust", "Early Crust"}
	want := Page{
		Title: "Yard sold", Author: "A & B", Language: "ar", CanonicalURL: "https://site.example/yard",
		Text:      "Yard sold\n\nEarly Crust\n\n4 Quay",
		Published: time.Date(2026, 6, 12, 0, 0, 0, 0, time.UTC), Modified: time.Date(2026, 6, 12, 21, 0, 0, 0, time.UTC),
		Links: []Link{crust}, AllLinks: []Link{{"https://site.example/", "Home"}, crust},
		Markup: []string{
			`{"@type":"NewsArticle","author":[{"name":"A &amp; B"}],"datePublished":"2026-06-12"}`,
			`{"@context":"https://schema.org","@type":"Bakery","address":{"@type":"PostalAddress","streetAddress":"4 Quay"},` +
				`"name":"Early Crust","openingHours":["Mo 07:00-12:00","Tu 07:00-13:00"]}`,
		},
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func TestNeedsScript(t *testing.T) {
	const notice = "<p>Copyright 2026 by a company with a rather long name, all rights reserved."
	for source, want := range map[string]bool{
		`<div id="x">Loading…</div><script src="a.js"></script>`:                   true,
		`<div id="root"></div><script src="a.js"></script>` + notice:               true,
		`<noscript>Enable JavaScript</noscript><script></script>` + notice:         true,
		`<div id="root">` + story + `</div><script src="a.js"></script>`:           false,
		`<script src="count.js"></script>` + notice:                                false,
		`<p>Closed<script type="application/ld+json">{"@type": "Bakery"}</script>`: false,
	} {
		if got := read(t, source).NeedsScript; got != want {
			t.Errorf("%.60s: got %v", source, got)
		}
	}
}
