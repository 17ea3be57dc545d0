package schemas

import (
	"cmp"
	"time"
)

// Documents is the table of the pages, mail and files that were gathered. A document stays once its source has dropped it.
// In a market with a newsroom, an old one that no fact cites is only in the view `archive`.
var Documents = Table[Document]{TableInfo{
	Name:   "documents",
	Row:    "a page, feed item, message or file that was gathered, at its latest version",
	Joined: true,
}}

// DocumentID names a document: "doc_" and 12 hex digits of a hash of where it was found, or 16 for an article.
type DocumentID string

// DocumentKind says how a document came.
type DocumentKind string

// The kinds of document.
const (
	DocumentPage       DocumentKind = "page"
	DocumentFeedItem   DocumentKind = "feed_item"
	DocumentMail       DocumentKind = "mail"
	DocumentAttachment DocumentKind = "attachment"
	DocumentFile       DocumentKind = "file"
	DocumentSubmission DocumentKind = "submission"
	DocumentArticle    DocumentKind = "article"
)

// Tier is the authority of whoever publishes a document, before any review has measured it.
type Tier string

// The tiers, from the most trusted.
const (
	TierPrimary   Tier = "primary"
	TierReputable Tier = "reputable"
	TierUnknown   Tier = "unknown"
	TierLow       Tier = "low"
)

// Document is a row of Documents.
type Document struct {
	// `doc_` and a hash of where it was found, so it keeps its id when it changes.
	ID DocumentID `parquet:"id"`
	// The name of the configured source, or the step of the cascade that found it.
	Source string `parquet:"source,dict"`
	// `page`, `feed_item`, `mail`, `attachment`, `file`, `submission` or `article`.
	Kind DocumentKind `parquet:"kind,dict"`
	// The message that it is attached to, or the page that links to it.
	ParentID DocumentID `parquet:"parent_id,optional"`
	// The entity whose own website it is from.
	OwnerID EntityID `parquet:"owner_id,optional"`
	// Where a person can see it, if it is on the web.
	URL string `parquet:"url,optional"`
	// Otherwise its file's name or its Message-ID.
	Locator string `parquet:"locator,optional"`
	// Its title or subject.
	Title string `parquet:"title,optional"`
	// Its byline, or the address that a message claims to be from.
	Author string `parquet:"author,optional"`
	// Whether a message is shown to come from its author's domain.
	Authenticated bool `parquet:"authenticated"`
	// Its language, such as `ar`, if it says.
	Language string `parquet:"language,optional,dict"`
	// Its media type, such as `application/pdf`.
	MediaType string `parquet:"media_type,dict"`
	// The hash under which the evidence store keeps its bytes. An article's is that of its cells, and its table is what is kept.
	SHA256 string `parquet:"sha256"`
	// Its main text. A form feed ends each page of a PDF.
	Text string `parquet:"text"`
	// Whether that text was recognised from an image.
	Recognised bool `parquet:"recognised"`
	// Its schema.org markup, as JSON-LD objects.
	Markup []string `parquet:"markup,list"`
	// The addresses that its main text links to.
	Links []string `parquet:"links,list"`
	// When it says that it was published or sent, in RFC 3339 and UTC.
	PublishedAt string `parquet:"published_at,optional"`
	// When it says that it was last changed.
	ModifiedAt string `parquet:"modified_at,optional"`
	// The as-of date of the release that first had it, as YYYY-MM-DD.
	FirstSeen string `parquet:"first_seen,dict"`
	// That of the release that first had this version.
	ChangedOn string `parquet:"changed_on,dict"`
	// The channel whose prior its facts take.
	Channel string `parquet:"channel,dict"`
	// The party behind it: a developer's name, an article's outlet, or a registered domain.
	Family string `parquet:"family,dict"`
	// `primary`, `reputable`, `unknown` or `low`.
	Tier Tier `parquet:"tier,dict"`
	// Why it has that tier.
	TierReason string `parquet:"tier_reason,dict"`
	// Its licence.
	Licence string `parquet:"licence,optional,dict"`
	// Whether what it states may not be published. Mail is so unless its source says otherwise.
	Restricted bool `parquet:"restricted"`
	// Whether its source is a forum or another place where anyone may post.
	Community bool `parquet:"community"`
	// Whether a message's header shows it to be sent to a list, or by a program.
	Bulk bool `parquet:"bulk"`
}

// Date returns when the document says that it was last changed, or else published. It is zero if it says neither.
func (d *Document) Date() time.Time {
	date, _ := time.Parse(time.RFC3339, cmp.Or(d.ModifiedAt, d.PublishedAt))
	return date
}
