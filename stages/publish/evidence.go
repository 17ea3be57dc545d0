package publish

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/webpage"
)

const (
	// offTheWeb stands in for the link that the format demands, and says why there is none.
	offTheWeb = "https://github.com/placegate/placegate/blob/main/docs/notes.md#sources-that-are-not-on-the-web"
	// maxLocatorLength is the format's limit.
	maxLocatorLength = 1000
	// maxSourceLength leaves room for a place's name in a label.
	maxSourceLength = 70
	evidenceIDBytes = 6
)

// witness is a record, a document or a ledger entry that states something.
type witness struct {
	id           schemas.SourceID
	licence, url string
}

// witness describes one of the entity's records.
func (e *entity) witness(id schemas.SourceID) witness {
	w := witness{id: id}
	for _, source := range e.sources {
		if source.SourceID == id {
			w.licence = source.Licence
		}
	}
	for _, attribute := range e.attributes {
		if attribute.SourceID == id {
			w.url = cmp.Or(w.url, attribute.URL)
		}
	}
	return w
}

func isOSM(id schemas.SourceID) bool {
	return sourcename.IsOSM(sourcename.Of(id))
}

// credit names a source other than OSM, with its licence.
func (w witness) credit() string {
	name := sourcename.Of(w.id)
	switch {
	case name == schemas.LedgerSource:
		return "the market's curators"
	case w.licence == "":
		return name
	default:
		return fmt.Sprintf("%s (%s)", name, w.licence)
	}
}

// isEvidenceURL reports whether an address can stand in a note, and be a link on its page.
func isEvidenceURL(address string) bool {
	return publication.IsURL(address) && webpage.SafeURL(address) != ""
}

// evidence cites a witness for some columns of a place, or with none, for its row. links are those of Options.
func (w witness) evidence(p *place, columns []string, links map[string]string) publication.Evidence {
	item := publication.Evidence{ID: idOf(w.id), Label: p.cells[nameField] + " on OpenStreetMap"}
	if ref, isObject := osmdata.ParseRef(w.id); isObject {
		item.URL = ref.URL()
	} else {
		item = w.offTheMap(p.cells[nameField], links)
	}
	if !isOSM(w.id) || len(columns) > 0 {
		item.ID = evidenceID(string(p.home.id), string(w.id))
	}
	if len(columns) > 0 {
		item.Locator = publication.Shorten(strings.Join(columns, ", ")+": "+string(w.id), maxLocatorLength)
	}
	return item
}

// offTheMap returns the evidence, with no id yet, of a witness other than OSM on a place with some name.
func (w witness) offTheMap(name string, links map[string]string) publication.Evidence {
	item := publication.Evidence{
		Label:   name + ", from " + publication.Shorten(w.credit(), maxSourceLength),
		URL:     cmp.Or(links[sourcename.Of(w.id)], offTheWeb),
		Locator: publication.Shorten(string(w.id), maxLocatorLength),
	}
	if isEvidenceURL(w.url) {
		item.URL = w.url
	}
	return item
}

// evidenceID is a hash, since one document may speak of several places, and a table's id may hold any text.
func evidenceID(place, source string) string {
	hash := sha256.Sum256([]byte(place + "\n" + source))
	return "source-" + hex.EncodeToString(hash[:evidenceIDBytes])
}

// cite returns a piece of evidence for each row, in order, and then one for each other witness of a row's cells.
func cite(shown []*place, links map[string]string) ([]publication.Evidence, map[string]publication.Citation) {
	var rows, cells []publication.Evidence
	citations := map[string]publication.Citation{}
	for row, p := range shown {
		rows = append(rows, p.home.evidence(p, nil, links))
		for first, w := range p.witnesses {
			sameWitness := func(other witness) bool { return other.id == w.id }
			if w.id == p.home.id || slices.IndexFunc(p.witnesses[:], sameWitness) < first {
				continue
			}
			cited := publication.Citation{Row: row}
			for field, other := range p.witnesses {
				if sameWitness(other) {
					cited.Columns = append(cited.Columns, placeColumns[field])
				}
			}
			item := w.evidence(p, cited.Columns, links)
			cells, citations[item.ID] = append(cells, item), cited
		}
	}
	return append(rows, cells...), citations
}

// credits are the sources that something draws on.
type credits struct {
	osm bool
	// others are in order.
	others []string
}

func (c *credits) add(witnesses ...witness) {
	for _, w := range witnesses {
		if isOSM(w.id) {
			c.osm = true
		} else if at, found := slices.BinarySearch(c.others, w.credit()); !found {
			c.others = slices.Insert(c.others, at, w.credit())
		}
	}
}

// addSubject takes in all of a subject's places, since its coverage counts those that are not shown too.
func (c *credits) addSubject(s subject) {
	c.add(s.area.witnesses...)
	for _, p := range s.ranked {
		c.add(p.home)
		c.add(p.witnesses[:]...)
	}
}

// after lists the other sources after a credit to OSM, which it leaves out if they alone were used.
func (c *credits) after(osm string) string {
	others := strings.Join(c.others, "; ")
	switch {
	case others == "":
		return osm
	case c.osm:
		return osm + "; also from " + others
	default:
		return others
	}
}

// have returns the subject and the verb of "OpenStreetMap has".
func (c *credits) have() string {
	switch {
	case len(c.others) == 0:
		return "OpenStreetMap has"
	case c.osm:
		return "OpenStreetMap and other sources have"
	default:
		return "the market's sources have"
	}
}
