package find

import (
	"time"

	"github.com/placegate/placegate/schemas"
)

// Conversation is all that a person has said so far.
type Conversation struct {
	// Messages are the person's own, oldest first: from 1 to 50, of up to 1,000 bytes each.
	Messages []string
	// Now is the market's local time, which "now" and "tomorrow" count from. The zero value is this machine's.
	Now time.Time
	// Limit is the most results wanted, up to 100. 0 stands for 10.
	Limit    int
	Strategy Strategy
}

// Strategy is a way to answer. The zero value is the full agent; the others are baselines to measure it against.
type Strategy string

// The baselines.
const (
	// LastMessage ranks by BM25 on the last message, and asks only the open question.
	LastMessage Strategy = "last-message"
	// AllMessages does the same with every message.
	AllMessages Strategy = "all-messages"
	// FixedOrder is the full agent with its questions in a fixed order.
	FixedOrder Strategy = "fixed-order"
)

// Reply is the answer to the last message.
type Reply struct {
	// Wishes are what is understood to be wanted, after every message so far.
	Wishes []Wish `json:"wishes"`
	Mode   Mode   `json:"mode"`
	// Matches counts the places that are known to meet every wish.
	Matches int `json:"matches"`
	// Results are best first. The list is always full: after the places that fit come those that may, and then those that do not.
	Results []Result `json:"results"`
	// Question is nil when no answer would help.
	Question *Question `json:"question,omitempty"`
	// Remarks say what could not be understood or checked.
	Remarks []string `json:"remarks,omitempty"`
}

// Mode is what a person seems to be doing.
type Mode string

// The modes. Browsing gets a varied list, and deciding gets the closest fits.
const (
	Browsing Mode = "browsing"
	Deciding Mode = "deciding"
)

// The slots of wishes and questions.
const (
	SlotKind    = "kind"
	SlotArea    = "area"
	SlotNear    = "near"
	SlotCuisine = "cuisine"
	SlotFeature = "feature"
	SlotOpen    = "open"
	// SlotWords is a wish for a name or for other words. No question has it.
	SlotWords = "words"
	// SlotAny is an open question. No wish has it.
	SlotAny = "any"
)

// Wish is one thing that is wanted.
type Wish struct {
	Slot string `json:"slot"`
	// Text is the wish in words, such as "not in Fontvieille".
	Text    string `json:"text"`
	Negated bool   `json:"negated,omitempty"`
}

// Fit says whether a place meets a wish.
type Fit string

// The fits. Unknown ranks between the others.
const (
	Yes     Fit = "yes"
	Unknown Fit = "unknown"
	No      Fit = "no"
)

// Result is a place, and why it is shown.
type Result struct {
	ID   schemas.EntityID `json:"id"`
	Name string           `json:"name"`
	// Category is its source's word for it, such as "cafe".
	Category string   `json:"category,omitempty"`
	Area     string   `json:"area,omitempty"`
	Address  string   `json:"address,omitempty"`
	Lon      *float64 `json:"lon,omitempty"`
	Lat      *float64 `json:"lat,omitempty"`
	// Score orders the results of one reply, and means nothing beyond it.
	Score float64 `json:"score"`
	// Fit is the worst of those in Why, which has a reason for each wish.
	Fit Fit      `json:"fit"`
	Why []Reason `json:"why"`
}

// Reason is how a place stands to one wish.
type Reason struct {
	Slot string `json:"slot"`
	Fit  Fit    `json:"fit"`
	Text string `json:"text"`
	// Evidence is empty where no source says anything.
	Evidence []Evidence `json:"evidence,omitempty"`
}

// Evidence is what a source says.
type Evidence struct {
	SourceID schemas.SourceID `json:"source_id"`
	URL      string           `json:"url,omitempty"`
	Snippet  string           `json:"snippet"`
}

// Question is what would best split the places that remain.
type Question struct {
	Slot string `json:"slot"`
	Text string `json:"text"`
	// Value is the label of the one feature that is asked about, if the answer may be "yes" or "no".
	Value string `json:"value,omitempty"`
	// Options are the likeliest answers. Any other will do too.
	Options []string `json:"options,omitempty"`
}
