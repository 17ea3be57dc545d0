package collect

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/replay"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// submission is a row of a table of submissions. Its JSON is the document's bytes.
type submission struct {
	ID        string    `json:"id,omitempty"`
	Name      string    `json:"name,omitempty"`
	Type      string    `json:"type,omitempty"`
	Area      string    `json:"area,omitempty"`
	Developer string    `json:"developer,omitempty"`
	Address   string    `json:"address,omitempty"`
	Point     *point    `json:"point,omitempty"`
	Text      string    `json:"text,omitempty"`
	Link      string    `json:"link,omitempty"`
	By        string    `json:"by,omitempty"`
	Date      time.Time `json:"date,omitzero"`
}

type point struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

func (h *harvest) gatherSubmissions(file localFile, kept string) error {
	err := h.readSubmissions(file, kept)
	if errors.As(err, new(*pipeline.InputError)) {
		err = failure(reasonUnreadable, "%v", err)
	}
	return h.note(file.Name, "", err)
}

func (h *harvest) readSubmissions(file localFile, kept string) error {
	table, err := tablefile.Open(kept, tablefile.Options{Columns: tablefile.Columns("submissions"), ShownPath: file.Path, KeepBadRows: true})
	if err != nil {
		return err
	}
	defer table.Close()
	if !table.Has("name") && !table.Has("text") {
		return table.MissingColumn("name")
	}
	var rows int64
	for ; table.Next(); rows++ {
		row := table.Row()
		sent, faults := parseSubmission(row)
		for _, fault := range faults {
			h.complainOfRow(file, row, fault)
		}
		if sent == nil {
			continue
		}
		if err := h.keepSubmission(*sent); err != nil {
			return err
		}
	}
	h.env.SetInputRows(file.Path, rows)
	return table.Err()
}

// parseSubmission returns nil if a row says nothing. It keeps one whose point or date is faulty, without that.
func parseSubmission(row *tablefile.Row) (sent *submission, faults []string) {
	cell := func(column string) string {
		return strings.Join(strings.Fields(placetable.Value(row.Get(column))), " ")
	}
	sent = &submission{
		ID: cell("id"), Name: cell("name"), Type: cell("type"), Area: cell("area"), Developer: cell("developer"),
		Address: cell("address"), Text: placetable.Value(row.Get("text")), Link: cell("link"), By: cell("by"),
	}
	if row.Fault() != "" || sent.Name == "" && sent.Text == "" {
		return nil, []string{cmp.Or(row.Fault(), "it has neither a name nor a text")}
	}
	if lat, lon := cell("lat"), cell("lon"); math.Abs(degrees(lat)) <= 90 && math.Abs(degrees(lon)) <= 180 {
		sent.Point = &point{Latitude: degrees(lat), Longitude: degrees(lon)}
	} else if lat != "" || lon != "" {
		faults = append(faults, fmt.Sprintf("it has no point, since %.40q and %.40q are not a latitude and a longitude in degrees", lat, lon))
	}
	date := cell("date")
	if sent.Date = crawl.ParseTime(date); sent.Date.IsZero() && date != "" {
		var err error
		if sent.Date, err = fields.ParseDay(date); err != nil {
			faults = append(faults, fmt.Sprintf("it is undated, since %.40q is not clearly one day; write it as 2026-03-02", date))
		}
	}
	return sent, faults
}

// degrees returns NaN for what is no number.
func degrees(text string) float64 {
	number, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(norm.NFKC.String(text)), 64)
	if err != nil {
		return math.NaN()
	}
	return number
}

func (h *harvest) keepSubmission(sent submission) error {
	content, err := json.Marshal(sent)
	if err != nil {
		return err
	}
	hash := replay.Hash(content)
	id := crawl.ID(h.name, cmp.Or(sent.ID, hash))
	if h.carry(id, hash) {
		return nil
	}
	text := doctext.Content{MediaType: "application/json", Title: sent.Name, Author: sent.By, Text: sent.text(), Published: sent.Date}
	if crawl.Host(sent.Link) != "" {
		text.Links = []string{sent.Link}
	}
	if sent.Name != "" {
		markup, err := json.Marshal(sent.markup())
		if err != nil {
			return err
		}
		text.Markup = []string{string(markup)}
	}
	document := crawl.NewDocument(id, schemas.DocumentSubmission, hash, text)
	document.Locator = sent.ID
	return h.keep(document, content)
}

// text writes out what a reviewer needs to see, and what facts are grounded in.
func (s submission) text() string {
	var coordinates string
	if s.Point != nil {
		coordinates = fmt.Sprintf("%v, %v", s.Point.Latitude, s.Point.Longitude)
	}
	var lines []string
	for _, field := range [][2]string{
		{"Name", s.Name}, {"Type", s.Type}, {"Location", s.Area},
		{"Developer", s.Developer}, {"Address", s.Address}, {"Coordinates", coordinates},
	} {
		if field[1] != "" {
			lines = append(lines, field[0]+": "+field[1])
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n") + "\n\n" + s.Text)
}

// homeTypes are the types of a submission that proposes a building or a project. Most give none.
var homeTypes = []string{"", "building", "tower", "project", "development", "residence", "compound"}

// markup returns the place as schema.org describes one, so that it is read as a page's would be.
func (s submission) markup() map[string]any {
	place := map[string]any{"@context": "https://schema.org", "@type": "Residence", "name": s.Name}
	if !slices.Contains(homeTypes, strings.ToLower(s.Type)) {
		place["@type"] = "Place"
	}
	if s.Area != "" {
		place["containedInPlace"] = map[string]string{"@type": "Place", "name": s.Area}
	}
	if s.Address != "" {
		place["address"] = s.Address
	}
	if s.Point != nil {
		place["geo"] = map[string]any{"@type": "GeoCoordinates", "latitude": s.Point.Latitude, "longitude": s.Point.Longitude}
	}
	return place
}
