package publish

import (
	"cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/notepage"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/publication"
)

const feedFile = "feed.json"

// feed is site/feed.json. It has no date of its own, so a quiet night leaves it as it was.
type feed struct {
	Protocol    string      `json:"protocol"`
	Market      string      `json:"market"`
	Country     string      `json:"country,omitempty"`
	Attribution string      `json:"attribution"`
	Notes       []feedEntry `json:"notes"`
	Retracted   []feedEntry `json:"retracted"`
}

type feedEntry struct {
	ContentID string   `json:"contentId"`
	Revision  int64    `json:"revision"`
	Path      string   `json:"path"`
	RevisedAt string   `json:"revisedAt"`
	Title     string   `json:"title"`
	Publisher string   `json:"publisher,omitempty"`
	Origin    string   `json:"origin,omitempty"`
	Summary   string   `json:"summary,omitempty"`
	Topics    []string `json:"topics,omitempty"`
}

// compareInFeed puts the newest first. Within a day, other publishers' few notes come before the market's many, and then
// the largest.
func compareInFeed(a, b *notepage.Note) int {
	return cmp.Or(cmp.Compare(b.RevisedOn, a.RevisedOn), order.TrueFirst(a.Guest, b.Guest), cmp.Compare(b.Places, a.Places))
}

func writeFeed(env *pipeline.Env, options Options, sources credits, notes []*notepage.Note) error {
	content := feed{
		Protocol:    publication.Protocol,
		Market:      options.Market,
		Country:     options.Country,
		Attribution: sources.after(attribution),
		Notes:       []feedEntry{},
		Retracted:   []feedEntry{},
	}
	for _, note := range notes {
		entry := feedEntry{
			ContentID: note.Document.ContentID,
			Revision:  note.Document.Revision,
			Path:      note.DocumentPath(),
			RevisedAt: midnight(note.RevisedOn),
			Title:     note.Title,
			Publisher: note.Publisher,
			Summary:   note.Document.Summary,
			Topics:    note.Document.Topics,
		}
		if note.Document.Origin != nil {
			entry.Origin = note.Document.Origin.Kind
		}
		if note.Retracted() {
			content.Retracted = append(content.Retracted, entry)
		} else {
			content.Notes = append(content.Notes, entry)
		}
	}
	text, err := publication.Encode(content)
	if err != nil {
		return err
	}
	return env.WriteFile(siteDir+feedFile, text)
}
