package notepage

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// maxShownAddress is about as much of an address as fits a table's column.
const maxShownAddress = 26

// linkTo returns an address that a page may link to, or "". The format allows a space in a path, which a link may not hold.
func linkTo(address string) string {
	return webpage.SafeURL(strings.ReplaceAll(address, " ", "%20"))
}

// addLink leads out of the site. The text stands alone if the address is not safe.
func (w *noteWriter) addLink(address, text string) {
	if address = linkTo(address); address == "" {
		w.Add(`<bdi>{}</bdi>`, text)
		return
	}
	w.Add(`<a href="{}" rel="nofollow noreferrer" dir="auto">{}</a>`, address, text)
}

// addCitation links to a piece of evidence by its number in the list.
func (w *noteWriter) addCitation(id string) {
	at := w.document.FindEvidence(id)
	item, number := &w.document.Evidence[at], strconv.Itoa(at+1)
	if address := linkTo(item.URL); address != "" {
		w.Add(`<a class="cite" href="{}" rel="nofollow noreferrer" title="{}">{}</a>`, address, item.Label, number)
	} else {
		w.Add(`<span class="cite" title="{}">{}</span>`, item.Label, number)
	}
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Hostname()
}

// shortAddress cuts only the path, so that a reader always sees whose site it is.
func shortAddress(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	rest = strings.TrimSuffix(strings.TrimPrefix(rest, "www."), "/")
	host, _, _ := strings.Cut(rest, "/")
	return publication.Shorten(rest, max(maxShownAddress, len(host)+len("/…")))
}
