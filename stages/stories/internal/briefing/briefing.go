// Package briefing writes the morning's briefing as a page, as Markdown and as JSON.
package briefing

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calendar"
)

// The files. They lie outside site/, so they are private.
const (
	PageFile     = "briefing/index.html"
	MarkdownFile = "briefing/index.md"
	JSONFile     = "briefing/index.json"
)

// Briefing is the content of all three.
type Briefing struct {
	Market string `json:"market"`
	// Date is the as-of date, and From the start of the hours that are covered, in the market's zone.
	Date string    `json:"date"`
	From time.Time `json:"from"`
	// Newest is the time of the newest document, which shows whether an empty briefing is for want of news or of sources.
	Newest   time.Time `json:"newest_document,omitzero"`
	Beat     []string  `json:"beat"`
	Warnings []string  `json:"warnings"`
	// Topics are in the order of their best stories.
	Topics []Topic `json:"topics"`
	Events []Event `json:"events"`
	// Dropped counts the stories of those hours that were rejected, and More those for which there was no room.
	Dropped int `json:"dropped"`
	More    int `json:"more"`
}

// Topic is a section.
type Topic struct {
	ID      string  `json:"id"`
	Label   string  `json:"label"`
	Stories []Story `json:"stories"`
}

// Story is a row of the table, and the name of the area that its place lies in.
type Story struct {
	schemas.Story
	Area string `json:"area,omitempty"`
}

// Event is a happening that is approved, or that waits in review as VerdictID.
type Event struct {
	schemas.Happening
	Next      calendar.Occurrence `json:"next"`
	Region    schemas.Region      `json:"region"`
	VerdictID schemas.VerdictID   `json:"verdict_id,omitempty"`
	Private   bool                `json:"private"`
}

// Add puts a story at the end of its topic.
func (b *Briefing) Add(topic, label string, story Story) {
	at := slices.IndexFunc(b.Topics, func(each Topic) bool { return each.ID == topic })
	if at < 0 {
		at, b.Topics = len(b.Topics), append(b.Topics, Topic{ID: topic, Label: label})
	}
	b.Topics[at].Stories = append(b.Topics[at].Stories, story)
}

// Count returns the number of stories.
func (b *Briefing) Count() (stories int) {
	for _, topic := range b.Topics {
		stories += len(topic.Stories)
	}
	return stories
}

// Files returns the content of each file, by name.
func (b *Briefing) Files() (map[string][]byte, error) {
	page, err := pageTemplate.Render(b.view())
	if err != nil {
		return nil, err
	}
	// A program should get an empty list, and not null.
	listed := *b
	listed.Beat, listed.Warnings = append([]string{}, b.Beat...), append([]string{}, b.Warnings...)
	listed.Topics, listed.Events = append([]Topic{}, b.Topics...), append([]Event{}, b.Events...)
	document, err := json.Marshal(listed)
	return map[string][]byte{PageFile: page, MarkdownFile: b.view().markdown(), JSONFile: append(document, '\n')}, err
}
