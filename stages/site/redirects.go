package site

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/webpage"
)

const (
	slugDir = "go/"
	// maxSlugBytes is within what any file system allows for one name.
	maxSlugBytes = 240

	reasonBadSlug      schemas.Reason = "bad_slug"
	reasonRepeatedSlug schemas.Reason = "repeated_slug"
	// statusWithheld stands in the document of a place that has lost its name, or may no longer be shown.
	statusWithheld schemas.Status = "withheld"
)

// formerDocument is the JSON at the address of a place that has no page of its own any more.
type formerDocument struct {
	ID           schemas.EntityID `json:"id"`
	Status       schemas.Status   `json:"status"`
	SupersededBy schemas.EntityID `json:"superseded_by,omitempty"`
	URL          string           `json:"url,omitempty"`
}

// writeRedirects keeps alive each address that a place or a slug has had.
func (b *builder) writeRedirects() error {
	ids, slugs := map[schemas.EntityID]bool{}, map[string]schemas.Page{}
	for path, page := range b.register.before {
		if page.SlugOf == "" {
			ids[page.EntityID] = true
		} else if !b.graph.restricted[page.SlugOf] {
			slugs[path] = schemas.Page{Path: path, EntityID: page.EntityID, SlugOf: page.SlugOf}
		}
	}
	// These ids may have gone before there were pages, and still be in people's links.
	for _, p := range b.graph.places {
		if p.Status != schemas.StatusActive && !p.Restricted && p.Name != "" && (p.Type != schemas.TypePOI || b.hasHeirPage(p.ID)) {
			ids[p.ID] = true
		}
	}
	for id := range ids {
		if p := b.graph.byID[id]; p == nil || !p.hasPage {
			if err := b.writeFormer(schemas.Page{Path: webpage.PlacePath(id), EntityID: id}); err != nil {
				return err
			}
		}
	}
	maps.Copy(slugs, b.presentSlugs())
	for _, page := range slugs {
		if err := b.writeFormer(page); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) hasHeirPage(id schemas.EntityID) bool {
	heir := b.graph.heirOf(id)
	return heir != nil && heir.hasPage
}

// presentSlugs returns a page for the slug of each record, by path.
func (b *builder) presentSlugs() map[string]schemas.Page {
	pages := map[string]schemas.Page{}
	for _, record := range slices.SortedFunc(slices.Values(b.graph.slugs), func(a, b schemas.Source) int {
		return cmp.Compare(a.SourceID, b.SourceID)
	}) {
		path, isValid := slugPath(record.Slug)
		earlier, isTaken := pages[path]
		switch {
		case !isValid:
			b.report(record.SourceID, reasonBadSlug, "the slug %q cannot be the name of a file, so it has no redirect", record.Slug)
		case !isTaken:
			pages[path] = schemas.Page{Path: path, EntityID: record.EntityID, SlugOf: record.SourceID}
		case earlier.EntityID != record.EntityID:
			b.report(record.SourceID, reasonRepeatedSlug, "the slug %q leads to the place of %s, which has it too", record.Slug, earlier.SlugOf)
		}
	}
	return pages
}

func (b *builder) report(id schemas.SourceID, reason schemas.Reason, format string, values ...any) {
	b.problems = append(b.problems, schemas.Problem{SourceID: id, Reason: reason, Detail: fmt.Sprintf(format, values...)})
}

// slugPath returns the path of a slug's redirect. Like the graph, it ignores case and outer slashes.
func slugPath(slug string) (string, bool) {
	slug = strings.TrimSuffix(strings.ToLower(strings.Trim(slug, "/")), ".html")
	isBarred := func(char rune) bool { return unicode.IsControl(char) || strings.ContainsRune(`\:*?"<>|#`, char) }
	// A folder that ends in .html could be another slug's file.
	isValid := fs.ValidPath(slug) && slug != "." && len(slug) <= maxSlugBytes &&
		!strings.ContainsFunc(slug, isBarred) && !strings.Contains(slug, ".html/")
	return slugDir + slug + ".html", isValid
}

// writeFormer writes a page that leads on to an entity's heir, or says that there is none. Neither needs a web server's help.
func (b *builder) writeFormer(row schemas.Page) error {
	page := webpage.Page{Path: row.Path, Styles: []string{placeStyles}}
	doc := formerDocument{ID: row.EntityID, Status: statusWithheld}
	if p := b.graph.byID[row.EntityID]; p != nil && p.Status != schemas.StatusActive {
		doc.Status = p.Status
	}
	var body webpage.Markup
	body.Add(`<div class="former">`)
	if heir := b.graph.heirOf(row.EntityID); heir != nil && heir.hasPage {
		row.Status, row.Target = schemas.PageRedirect, heir.path()
		page.Title, page.MovedTo = heir.label, heir.path()
		doc.SupersededBy, doc.URL = heir.ID, b.frame.Address(row.Path, heir.path())
		body.Add(`<h1>{}</h1><p class="lede"><a href="{}"><bdi>{}</bdi></a></p>`,
			b.words.Say("This page has moved"), webpage.Href(row.Path, heir.path()), heir.label)
	} else {
		row.Status, page.NoIndex = schemas.PageGone, true
		page.Title = b.words.Say("This place is no longer listed")
		body.Add(`<h1>{}</h1>`, page.Title)
		if heir != nil && heir.Status == schemas.StatusRetired && !heir.Restricted && heir.Name != "" {
			body.Add(`<p class="lede">{}</p>`, b.words.Say("{} left the sources on {}.", isolate(heir.Name), isolate(heir.ChangedOn)))
		}
		body.Add(`<p><a href="{}">{}</a></p>`, webpage.Href(row.Path, webpage.HomePath), b.words.Say("See all places"))
	}
	body.Add(`</div>`)
	page.Body = body.HTML()
	b.register.add(row, nil)
	if row.SlugOf == "" {
		if _, err := b.writeDocument(row.Path, doc); err != nil {
			return err
		}
	}
	return b.writePage(page)
}
