package publish

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/pipeline"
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
	Revision  int32    `json:"revision"`
	Path      string   `json:"path"`
	RevisedAt string   `json:"revisedAt"`
	Title     string   `json:"title"`
	Publisher string   `json:"publisher,omitempty"`
	Summary   string   `json:"summary,omitempty"`
	Topics    []string `json:"topics,omitempty"`
}

// writeFeed lists the notes, the newest first and then the largest.
func writeFeed(env *pipeline.Env, options Options, sources credits, revisions []revision) error {
	content := feed{
		Protocol:    publication.Protocol,
		Market:      options.Market,
		Country:     options.Country,
		Attribution: sources.after(attribution),
		Notes:       []feedEntry{},
		Retracted:   []feedEntry{},
	}
	for _, r := range slices.SortedStableFunc(slices.Values(revisions), func(a, b revision) int {
		return cmp.Or(cmp.Compare(b.note.RevisedOn, a.note.RevisedOn), cmp.Compare(b.note.Places, a.note.Places))
	}) {
		entry := feedEntry{
			ContentID: r.note.ContentID,
			Revision:  r.note.Revision,
			Path:      notePath(r.note.ContentID),
			RevisedAt: midnight(r.note.RevisedOn),
			Title:     r.note.Title,
			Summary:   r.summary,
			Topics:    r.topics,
		}
		if r.note.Action == publication.Retract {
			content.Retracted = append(content.Retracted, entry)
		} else {
			content.Notes = append(content.Notes, entry)
		}
	}
	text, err := publication.Encode(content)
	if err != nil {
		return err
	}
	return env.WriteFile(siteDir+"feed.json", text)
}
