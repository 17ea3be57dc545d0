package post

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
)

const (
	head  = "---\ntags: [ferry, harbour, council]\n---\n# Café ferry returns\n\n"
	pixel = "\x89PNG\r\n\x1a\n pixel"
)

var filler = strings.Repeat("word ", minWords) + "\n\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newOptions makes an article's folder with images in it, and one beside it.
func newOptions(t *testing.T) Options {
	t.Helper()
	parent := t.TempDir()
	dir := filepath.Join(parent, "article")
	must(t, os.MkdirAll(filepath.Join(dir, "img"), 0o777))
	for name, content := range map[string]string{
		"pier.png": pixel, "img/the pier.png": pixel, "notes.png": "a private note", "map.svg": "<svg/>", "../outside.png": pixel,
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	must(t, os.Symlink(filepath.Join(parent, "outside.png"), filepath.Join(dir, "link.png")))
	return Options{Workspace: pipeline.Workspace{Dir: t.TempDir()}, ImageDir: dir}
}

func prepare(t *testing.T, markdown string, options Options) (schemas.ArticlePost, []Fault) {
	t.Helper()
	post, faults, err := Prepare(t.Context(), markdown, options)
	must(t, err)
	return post, faults
}

func TestAnArticleSuppliesItsOwnMetadata(t *testing.T) {
	options := newOptions(t)
	body := "![A pier](pier.png \"The north pier\")\n\nThe *ferry*\nis back &amp; busy.\n\n" + filler
	post, faults := prepare(t, head+body, options)
	want := schemas.ArticlePost{
		Title: "Café ferry returns", Slug: "cafe-ferry-returns", Markdown: strings.TrimSpace(body) + "\n", SEOTitle: "Café ferry returns",
		Description: "The ferry is back & busy.", Tags: []string{"ferry", "harbour", "council"},
		Images: []schemas.PostImage{
			{Source: "pier.png", SHA256: post.Images[0].SHA256, MediaType: "image/png", Alt: "A pier", Caption: "The north pier"},
		},
	}
	if diff := cmp.Diff(want, post); diff != "" || len(faults) > 0 {
		t.Error(diff, faults)
	}
	if kept, err := os.ReadFile(options.Workspace.EvidencePath(post.Images[0].SHA256)); err != nil || string(kept) != pixel {
		t.Errorf("the kept image is %q: %v", kept, err)
	}
}

func TestEveryWayToSaveAnArticleGivesOnePost(t *testing.T) {
	options := newOptions(t)
	clean := head + filler
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	legacy, err := charmap.Windows1252.NewEncoder().String(clean)
	must(t, err)
	want, _ := prepare(t, clean, options)
	for name, saved := range map[string]string{
		"Notepad":         "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          utf16,
		"Windows-1252":    legacy,
		"loose spaces":    "\n" + strings.ReplaceAll(clean, "---\n", "--- \n") + "\n\n",
		"tags by commas":  strings.Replace(clean, "[ferry, harbour, council]", "ferry, harbour,Ferry, council,", 1),
		"underlined":      strings.Replace(clean, "# Café ferry returns", "Café ferry returns\n===", 1),
		"closed heading":  strings.Replace(clean, "returns", "returns #", 1),
		"title twice":     strings.Replace(clean, "tags:", "title: Café ferry returns\ntags:", 1),
		"another's keys":  strings.Replace(clean, "tags:", "layout: post\ndate: 2026-07-10\ndescription:\ntags:", 1),
		"a comment first": strings.Replace(clean, "# Café", "<!-- check the fare -->\n\n# Café", 1),
	} {
		if got, faults := prepare(t, saved, options); !cmp.Equal(want, got) || len(faults) > 0 {
			t.Errorf("%s: %v\n%s", name, faults, cmp.Diff(want, got))
		}
	}
}

func TestFaults(t *testing.T) {
	options := newOptions(t)
	with := func(front string) string { return strings.Replace(head, "tags:", front+"\ntags:", 1) + filler }
	tagged := func(tags string) string { return strings.Replace(head, "ferry, harbour, council", tags, 1) + filler }
	image := func(source string) string { return head + filler + "![A pier](" + source + ` "The pier")` }
	for name, test := range map[string]struct{ article, field, says string }{
		"109 characters":     {with("title: " + strings.Repeat("é", 109)), "", ""},
		"110 characters":     {with("title: " + strings.Repeat("é", 110)), fieldTitle, "110 characters"},
		"no title":           {strings.Replace(head, "# ", "", 1) + filler, fieldTitle, "no title"},
		"a slug of 59":       {with("slug: " + strings.Repeat("a", 59)), "", ""},
		"a slug of 60":       {with("slug: " + strings.Repeat("a", 60)), fieldSlug, "60 characters"},
		"a slug with spaces": {with("slug: The Ferry"), fieldSlug, `"the-ferry"`},
		"a wide slug":        {with("slug: " + strings.Repeat("ب", 40)), fieldSlug, "would cut"},
		"a title of signs":   {with("title: '?!'"), fieldSlug, "no slug"},
		"2 tags":             {tagged("a, b, B"), fieldTags, "has 2"},
		"10 tags":            {tagged("0, 1, 2, 3, 4, 5, 6, 7, 8, 9"), "", ""},
		"11 tags":            {tagged("0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10"), fieldTags, "has 11"},
		"100 words":          {head + strings.Repeat("- **well-kept** — \n", 100) + "\n<!-- one more -->", fieldBody, "100 words"},
		"Chinese":            {head + strings.Repeat("渡轮恢复运营。", 20), "", ""},
		"broken YAML":        {with("title: Ferry: back"), fieldFrontMatter, "line 2"},
		"a script":           {head + filler + "<script>alert(1)</script>", fieldBody, "raw HTML"},
		"an HTML image":      {head + filler + `See <img src="pier.png">.`, fieldBody, "raw HTML"},
		"quoted HTML":        {head + filler + "`<b>` and \\<i> and a<br>break", "", ""},
		"a link that runs":   {head + filler + "[x](JaVa&#115;cript:alert(1))", fieldBody, "leads to no page"},
		"no alt text":        {head + filler + `![](pier.png "The pier")`, fieldImage, "needs alt text"},
		"no caption":         {head + filler + "![A pier](pier.png)", fieldImage, "needs a caption"},
		"in a sentence":      {head + filler + "An icon ![A pier](pier.png) needs none.", "", ""},
		"an escaped path":    {image("./img/the%20pier.png"), "", ""},
		"a Windows path":     {image(`<img\the pier.png>`), "", ""},
		"on the web":         {image("https://photos.example/pier.png"), "", ""},
		"a path upward":      {image("img/../../outside.png"), fieldImage, "outside the article's folder"},
		"escaped upward":     {image("%2e%2e/outside.png"), fieldImage, "outside the article's folder"},
		"an absolute path":   {image(filepath.Join(options.ImageDir, "..", "outside.png")), fieldImage, "outside the article's folder"},
		"a link outward":     {image("link.png"), fieldImage, "outside the article's folder"},
		"a missing image":    {image("gone.png"), fieldImage, "no such file"},
		"a folder":           {image("img"), fieldImage, "not a file"},
		"text as an image":   {image("notes.png"), fieldImage, "not a PNG"},
		"SVG":                {image("map.svg"), fieldImage, "not a PNG"},
		"a huge paragraph":   {head + strings.Repeat("[", maxBlockBytes+1), fieldBody, "over 32 KiB"},
		"a huge article":     {head + strings.Repeat(filler, 600), fieldBody, "over 256 KiB"},
		"not text":           {"PK\x03\x04\x00\x00\x01\x02\x00\xff\x00\x00\x00\x07", fieldBody, "save it as Markdown"},
	} {
		_, faults := prepare(t, test.article, options)
		isWanted := len(faults) == 1 && faults[0].Field == test.field && strings.Contains(faults[0].Message, test.says)
		if !isWanted && (test.field != "" || len(faults) > 0) {
			t.Errorf("%s: the faults are %v", name, faults)
		}
	}
}

func TestModelsWriteOnlyWhatIsMissingAndOnlyOnce(t *testing.T) {
	options := newOptions(t)
	writer := llmtest.Start(t,
		llmtest.JSON(seo{Title: "By the model", Description: strings.Repeat("long ", 50), Tags: []string{"ferry", "Ferry", "pier"}}),
		llmtest.JSON(seo{Title: "A second answer", Tags: []string{}}))
	viewer := llmtest.Start(t, llmtest.JSON(imageWords{Alt: "Boats at a pier", Caption: "The model's caption"}))
	options.Models, options.Tags = schemas.Models{Extractor: writer.Endpoint, Vision: viewer.Anthropic}, []string{"Wrenhaven"}
	article := "---\nseo_title: By the editor\n---\n# Ferry\n\n![](pier.png \"The editor's caption\")\n\n" + filler

	post, faults := prepare(t, article, options)
	got := []string{post.SEOTitle, post.Description, strings.Join(post.Tags, " "), post.Images[0].Alt, post.Images[0].Caption}
	want := []string{"By the editor", strings.Repeat("long ", 31) + "long…", "ferry pier Wrenhaven", "Boats at a pier", "The editor's caption"}
	if !slices.Equal(got, want) || len(faults) > 0 {
		t.Errorf("got %q with %v", got, faults)
	}
	again, _ := prepare(t, article, options)
	if !cmp.Equal(post, again) || len(writer.Calls()) != 1 || len(viewer.Calls()) != 1 || viewer.Calls()[0].Images != 1 {
		t.Errorf("%d and %d calls\n%s", len(writer.Calls()), len(viewer.Calls()), cmp.Diff(post, again))
	}
}

func TestTheEditorIsAskedWhenAModelFails(t *testing.T) {
	options := newOptions(t)
	broken := llmtest.Start(t, llmtest.Reply{Status: http.StatusBadRequest, Text: "no such model"})
	options.Models = schemas.Models{Extractor: broken.Endpoint, Vision: broken.Endpoint}
	post, faults := prepare(t, head+"![](pier.png)\n\n"+filler, options)
	if len(faults) != 1 || !strings.Contains(faults[0].Message, "needs alt text") || post.SEOTitle != post.Title {
		t.Errorf("the SEO title is %q, with %v", post.SEOTitle, faults)
	}
}

func TestSlugs(t *testing.T) {
	for title, want := range map[string]string{
		"Mayor’s £2m plan: what's next?": "mayors-2m-plan-whats-next",
		"Große Straße in Łódź":           "grosse-strasse-in-lodz",
		"Новый паром":                    "новый-паром",
		"दिल्ली मेट्रो":                  "दिल्ली-मेट्रो",
		strings.Repeat("harbour ", 9):    strings.Repeat("harbour-", 6) + "harbour",
	} {
		if got := slugOf(title); got != want {
			t.Errorf("the slug of %q is %q", title, got)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		slug := slugOf(rapid.StringOfN(rapid.RuneFrom([]rune("aZ9 -'éİßب渡😀\u0301²")), 0, 150, -1).Draw(t, "title"))
		if utf8.RuneCountInString(slug) > maxSlug || len(url.PathEscape(slug)) > maxStoredSlug || slugOf(slug) != slug {
			t.Fatalf("%q would not pass", slug)
		}
	})
}

func TestHTML(t *testing.T) {
	images := []schemas.PostImage{
		{Source: "pier.png", SHA256: "abc", Alt: `A "pier"`, Caption: "<Dawn>"}, {Source: "https://photos.example/a.png", Alt: "Far"},
	}
	address := func(image schemas.PostImage) string { return "https://cdn.example/" + image.SHA256 }
	figure := `<figure class="wp-block-image"><img src="https://cdn.example/abc" alt="A &#34;pier&#34;">` +
		"<figcaption>&lt;Dawn&gt;</figcaption></figure>"
	for markdown, want := range map[string]string{
		"![](pier.png)":                        figure,
		"![][p]\n\n[p]: pier.png":              figure,
		"![](pier.png)\n![](pier.png)":         figure + "\n " + figure,
		"A ![](https://photos.example/a.png).": `<p>A <img src="https://photos.example/a.png" alt="Far">.</p>`,
		"`![](pier.png)`":                      "<p><code>!&#091;](pier.png)</code></p>",
		"wrapped\nlines  \nbroken":             "<p>wrapped lines<br>\nbroken</p>",
		"a [gallery] b<!-- my source -->":      "<p>a &#091;gallery] b</p>",
		"<!-- my\n\nsource -->":                "",
		"<script>\nalert(1)\n</script>":        "<p>&lt;script&gt;\nalert(1)\n&lt;/script&gt;</p>",
		"a <b onclick=x>b":                     "<p>a &lt;b onclick=x&gt;b</p>",
		"[x](javascript:alert(1))":             `<p><a href="">x</a></p>`,
	} {
		if got, err := HTML(schemas.ArticlePost{Markdown: markdown, Images: images}, address); err != nil || strings.TrimSpace(got) != want {
			t.Errorf("%q gives %q: %v", markdown, got, err)
		}
	}
	if _, err := HTML(schemas.ArticlePost{Markdown: "![x](other.png)", Images: images}, address); err == nil {
		t.Error("an image that was not approved was linked")
	}
}
