package collect

import (
	"os"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/testweb"
)

func saved(title, address string) string {
	return strings.Replace(testweb.Page(title), "<head>", `<head><link rel="canonical" href="`+address+`">`, 1)
}

func TestWithNoSourcesTheTablesAreEmpty(t *testing.T) {
	r := newRig(t)
	r.run()
	if stage := New(r.options); stage.Online || stage.Dated || len(r.documents)+len(r.problems) > 0 {
		t.Errorf("got %+v, %v, %v", stage, r.documents, r.problems)
	}
}

func TestADropFolder(t *testing.T) {
	r := newRig(t, Source{Folder: "drop/", Licence: "CC0-1.0"}, Source{Folder: "missing"}, Source{Folder: ".", Name: "all"})
	r.offline, r.options.Crawl.MaxSize = true, "10KB"
	r.write("drop/a.html", testweb.Page("Skylark"))
	r.write("drop/older/b.html", testweb.Page("Dunlin"))
	r.write("drop/c.mhtml", "From: <Saved by Blink>\nSnapshot-Content-Location: https://news.example/c\n"+
		"Content-Type: text/html\n\n"+testweb.Page("Heron"))
	r.write("drop/large.txt", strings.Repeat("word ", 5000))
	r.write("drop/program", "\x7fELF\x00\x01\x02\x03\x00\x00")
	for _, clutter := range []string{".DS_Store", "Thumbs.db", "~$plan.docx", "d.pdf.crdownload", "a_files/style.css"} {
		r.write("drop/"+clutter, "clutter")
	}
	r.write("secret.txt", "not to be read")
	r.must(os.Symlink(r.path("secret.txt"), r.path("drop/link.txt")))
	r.night()
	r.wantDocuments("file Skylark: web_unknown", "file Dunlin: web_unknown", "file Heron: web_unknown")
	r.wantProblems("document_too_large", "unsupported_document", "unreadable_file", "unreadable_file", "unreadable_file")
	first := r.document(schemas.DocumentFile, "Skylark")
	if first.Source != "drop" || first.Locator != "a.html" || first.Licence != "CC0-1.0" || first.Restricted {
		t.Errorf("got %+v", first)
	}
	if got := r.document(schemas.DocumentFile, "Heron").URL; got != "https://news.example/c" {
		t.Errorf("the saved page is from %q", got)
	}

	r.write("drop/a.html", testweb.Page("Skylark Point"))
	r.must(os.RemoveAll(r.path("drop/older")))
	r.night()
	r.wantDocuments("file Skylark Point: web_unknown", "file Dunlin: web_unknown", "file Heron: web_unknown")
	changed, dropped := r.document(schemas.DocumentFile, "Skylark Point"), r.document(schemas.DocumentFile, "Dunlin")
	if changed.ID != first.ID || changed.FirstSeen != "2026-03-11" || changed.ChangedOn != "2026-03-12" || dropped.ChangedOn != "2026-03-11" {
		t.Errorf("got %+v and %+v", changed, dropped)
	}

	r.options.Sources = r.options.Sources[1:]
	r.night()
	r.wantDocuments()
}

func TestAFileEarnsTrustOnlyFromItsSource(t *testing.T) {
	r := newRig(t, Source{Folder: "drop"}, Source{Developer: "Tern Homes", Domains: []string{"tern.example"}})
	r.options.Trust.Primary = []string{"registry.example"}
	r.write("drop/a.html", saved("Claimed", "https://www.tern.example/skylark"))
	r.write("drop/b.html", saved("Official", "https://registry.example/1"))
	r.write("drop/c.eml", mail("press@tern.example", "Forged", ""))
	r.night()
	r.wantDocuments("file Claimed: web_unknown", "file Official: web", "mail Forged: mention")
	if got := r.document(schemas.DocumentFile, "Official"); got.Tier != schemas.TierPrimary || got.URL != "https://registry.example/1" {
		t.Errorf("got %+v", got)
	}

	r.options.Sources[0].TrustURLs = true
	r.night()
	r.wantDocuments("file Claimed: developer", "file Official: web_primary", "mail Forged: mention")

	r.options.Sources[0] = Source{Folder: "drop", Developer: "Tern Homes"}
	r.night()
	r.wantDocuments("file Claimed: developer", "file Official: developer", "mail Forged: mention")
}

func TestSubmissions(t *testing.T) {
	r := newRig(t, Source{Submissions: "sent.csv"}, Source{Submissions: "other.csv"})
	r.write("sent.csv", "ID;Building name;Community;Latitude;Longitude;Comment;Submitted by;Date\n"+
		"7;Skylark Point;Heron Bay;25,1873;55,2741;Next to the pier.;ana;2026-03-02\n8;Nowhere;;95;55;;;02/03/2026\n9;;;;;;ben;\n")
	r.write("other.csv", "colour,size\nred,3\n")
	r.night()
	r.wantDocuments("submission Skylark Point: user", "submission Nowhere: user")
	r.wantProblems("bad_row", "bad_row", "bad_row", "unreadable_file")
	got := r.document(schemas.DocumentSubmission, "Skylark Point")
	const text = "Name: Skylark Point\nLocation: Heron Bay\nCoordinates: 25.1873, 55.2741\n\nNext to the pier."
	if got.Text != text || got.Author != "ana" || got.PublishedAt != "2026-03-02T00:00:00Z" ||
		!strings.Contains(got.Markup[0], `"latitude":25.1873`) {
		t.Errorf("got %+v", got)
	}
}

func TestASourceThatMakesNoSenseIsRefused(t *testing.T) {
	for want, sources := range map[string][]Source{
		"exactly one of":              {{Feed: "https://a.example/", Folder: "a"}},
		"does not start with http":    {{Site: "a.example"}},
		"two sources are named":       {{Feed: "https://a.example/1"}, {Site: "https://www.a.example/"}},
		"needs an engine":             {{Search: "towers"}},
		"may hold no password":        {{IMAP: "imaps://desk:hush@a.example", PasswordEnv: "P"}},
		"needs password_env":          {{IMAP: "imaps://desk@a.example@imap.a.example", PasswordEnv: "hush"}},
		"list under domains":          {{Mail: "inbox", Developer: "Tern Homes"}},
		"name it under developer":     {{Domains: []string{"a.example"}}},
		"domains lists hosts":         {{Developer: "Tern Homes", Domains: []string{"https://a.example"}}},
		"render does not go with":     {{Folder: "a", Render: true}},
		"comes from naming one under": {{Folder: "a", Channel: "developer"}},
	} {
		err := Options{Sources: sources}.Validate()
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
