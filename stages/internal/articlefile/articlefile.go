// Package articlefile reads a table of articles, as an outlet's archive exports one, into documents.
package articlefile

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/htmltext"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/replay"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// idDigits is more than other documents have. With 12, two of ten million articles would share an id one time in six.
const idDigits = 16

// unpublished are the statuses of a row that is not, or is no longer, an article.
var unpublished = []string{
	"withdrawn", "retracted", "deleted", "removed", "unpublished", "trash", "draft", "auto-draft", "pending", "private", "future", "inherit",
}

// Article is a row.
type Article struct {
	// Document has the outlet as its Family, and is yet to be credited. It has no ID if the row is of no use.
	Document schemas.Document
	// Withdrawn is set by the row's status.
	Withdrawn bool
	// Fault says what is wrong with the row, if anything.
	Fault string
}

// Open opens a table that has titles or texts. Its errors are those of [tablefile.Open].
func Open(path, shownPath string) (*tablefile.Reader, error) {
	table, err := tablefile.Open(path, tablefile.Options{Columns: tablefile.Columns("articles"), ShownPath: shownPath, KeepBadRows: true})
	if err == nil && !table.Has("text") && !table.Has("title") {
		defer table.Close()
		return nil, table.MissingColumn("text")
	}
	return table, err
}

// Parse reads a row of one of a source's tables. It keeps an article whose date is faulty, without that.
func Parse(source string, row *tablefile.Row) Article {
	if row.Fault() != "" {
		return Article{Fault: row.Fault()}
	}
	cell := func(column string) string { return strings.Join(strings.Fields(valueOf(row, column)), " ") }
	article := Article{Withdrawn: slices.Contains(unpublished, strings.ToLower(cell("status")))}
	content := doctext.Content{
		MediaType: "text/plain", Title: html.UnescapeString(cell("title")), Author: cell("author"),
		Language: htmltext.Language(cell("language")), Published: parseMoment(cell("date")), Modified: parseMoment(cell("modified")),
	}
	var err error
	switch content.Text, err = plainText(valueOf(row, "text")); {
	case err != nil:
		return Article{Fault: err.Error()}
	case content.Title == "" && content.Text == "" && !article.Withdrawn:
		return Article{Fault: "it has neither a title nor a text"}
	case content.Published.IsZero() && cell("date") != "" && !article.Withdrawn:
		article.Fault = fmt.Sprintf("it is undated, since %.40q is not clearly one day; write it as 2026-03-02", cell("date"))
	}
	document := crawl.NewDocument("", schemas.DocumentArticle, "", content)
	document.Source, document.Family, document.URL = source, cell("outlet"), webAddress(cell("url"))
	document.SHA256 = hash(
		document.URL, document.Family, document.Author, document.PublishedAt, document.ModifiedAt, content.Title, content.Text)
	document.ID = idOf(&document, cell("id"))
	article.Document = document
	return article
}

func valueOf(row *tablefile.Row, column string) string {
	return strings.ToValidUTF8(placetable.Value(row.Get(column)), "\uFFFD")
}

func hash(parts ...string) string {
	return replay.Hash([]byte(strings.Join(parts, "\x00")))
}

// idOf never goes by a row's id alone, since each export may number its rows from 1.
func idOf(document *schemas.Document, rowID string) schemas.DocumentID {
	key := []string{document.Source, rowID}
	switch {
	case document.URL != "":
		key = append(key, string(crawl.PageID(document.URL)), crawl.Host(document.URL))
	case rowID != "" && document.PublishedAt != "":
		key = append(key, document.Family, document.PublishedAt)
	default:
		key = append(key, document.Family, document.PublishedAt, cmp.Or(document.Title, document.Text))
	}
	return schemas.DocumentID("doc_" + hash(key...)[:idDigits])
}

// webAddress returns "" for anything that a page should not link to.
func webAddress(text string) string {
	if strings.HasPrefix(text, "www.") {
		text = "https://" + text
	}
	if crawl.Host(text) == "" {
		return ""
	}
	return fetch.Redact(text)
}

var htmlTag = regexp.MustCompile(`(?i)</(p|div|a|b|i|em|strong|span|h[1-6]|li|figure|script)>|<(p|br ?/?)>`)

// plainText takes the markup out of a text that a content system exported as HTML.
func plainText(text string) (string, error) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\f", "\n")
	if !strings.Contains(text, "<") || !htmlTag.MatchString(text) {
		return text, nil
	}
	// WordPress parts paragraphs by blank lines, even among tags.
	return htmltext.Visible(strings.ReplaceAll(text, "\n\n", "<p>"))
}

// furtherLayouts are those of databases and mail, which pages do not use.
var furtherLayouts = []string{
	"2006-01-02 15:04:05Z07", "2006-01-02 15:04:05Z0700", "2006-01-02 15:04:05 UTC", "2006-01-02T15:04:05Z07",
	"Mon, 2 Jan 2006 15:04:05 -0700", "2006/01/02 15:04:05",
}

// parseMoment returns zero for what is not clearly one day. With no zone, a time is in UTC.
func parseMoment(text string) time.Time {
	if text == "" {
		return time.Time{}
	}
	if moment := cmp.Or(crawl.ParseTime(text), htmltext.Date(text)); !moment.IsZero() {
		return moment
	}
	for _, layout := range furtherLayouts {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment
		}
	}
	// These have counted from 1970 since 2001, and will until 2286.
	const secondsDigits, millisecondsDigits = 10, 13
	switch count, err := strconv.ParseInt(text, 10, 64); {
	case err == nil && len(text) == secondsDigits:
		return time.Unix(count, 0)
	case err == nil && len(text) == millisecondsDigits:
		return time.UnixMilli(count)
	}
	day, _ := fields.ParseDay(text) // It is zero with an error.
	return cmp.Or(day, slashedDay(text))
}

// slashedDay reads a day as a spreadsheet saves it, unless swapping the day and the month would give another.
func slashedDay(text string) time.Time {
	date, _, _ := strings.Cut(text, " ")
	dayFirst, _ := time.Parse("2/1/2006", date)
	monthFirst, _ := time.Parse("1/2/2006", date)
	if !dayFirst.IsZero() && !monthFirst.IsZero() && !dayFirst.Equal(monthFirst) {
		return time.Time{}
	}
	return cmp.Or(dayFirst, monthFirst)
}
