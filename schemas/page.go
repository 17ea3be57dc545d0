package schemas

// Pages is written by the site stage, and kept by the registry.
var Pages = Table[Page]{TableInfo{
	Name: "pages",
	Row:  "an address in the site that an entity or a slug has ever had",
}}

// PageStatus is what is at an address.
type PageStatus string

// The statuses of a page.
const (
	PageIndexed  PageStatus = "indexed"
	PageThin     PageStatus = "thin"
	PageRedirect PageStatus = "redirect"
	PageGone     PageStatus = "gone"
	PageAbsent   PageStatus = "absent"
)

// Page is a row of Pages.
type Page struct {
	// The file, within `site/`.
	Path string `parquet:"path"`
	// The entity whose address it is, or for a slug, the entity that last had it.
	EntityID EntityID `parquet:"entity_id"`
	// For a slug, the record that last had it.
	SlugOf SourceID `parquet:"slug_of,optional"`
	// `indexed`; `thin`, which is `noindex`; `redirect`; `gone`, which says so; or `absent`, with no file in this release.
	Status PageStatus `parquet:"status,dict"`
	// The path that a redirect leads to.
	Target string `parquet:"target,optional"`
	// A hash of the page's JSON document.
	Digest string `parquet:"digest,optional"`
	// The as-of date on which that last changed, as YYYY-MM-DD.
	ChangedOn string `parquet:"changed_on,optional,dict"`
	// The dates of what the page shows and the graph does not date: names, outlines and relations.
	Shown []Shown `parquet:"shown,list"`
}

// Shown dates a statement on a page.
type Shown struct {
	// A hash of the statement.
	Key int64 `parquet:"key"`
	// The as-of date since which the page has shown it.
	Since string `parquet:"since,dict"`
}
