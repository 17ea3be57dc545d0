package ask

import "github.com/placegate/placegate/schemas"

// Answer is what research found.
type Answer struct {
	Question string `json:"question"`
	// Outcome is FOUND or NO_DATA, or FAILED if nothing was found and some step could not be taken.
	Outcome schemas.Outcome `json:"outcome"`
	// Method is "quotes" or "model", if there are sentences.
	Method    string     `json:"method,omitempty"`
	Sentences []Sentence `json:"sentences"`
	Citations []Citation `json:"citations"`
	// InReview lists the fields asked for that have a value in review, which is no answer yet.
	InReview []schemas.FactType `json:"in_review,omitempty"`
	// Dropped counts the model's sentences that their passages did not bear out.
	Dropped  int       `json:"dropped"`
	Steps    []Step    `json:"steps"`
	Problems []Problem `json:"problems,omitempty"`
	Usage    Usage     `json:"usage"`
}

// Sentence is a sentence of an answer.
type Sentence struct {
	Text string `json:"text"`
	// Citations holds the Number of each that supports it.
	Citations []int `json:"citations"`
}

// Citation is a passage of a source.
type Citation struct {
	// Number counts from 1.
	Number int          `json:"number"`
	Tier   schemas.Tier `json:"tier"`
	// Reason says why it has that tier.
	Reason string `json:"reason"`
	URL    string `json:"url,omitempty"`
	// Source is the id of a record or a document of the release.
	Source string `json:"source,omitempty"`
	Title  string `json:"title,omitempty"`
	// Date is the day on which it was published, or on which the graph took its value.
	Date string `json:"date,omitempty"`
	Page int    `json:"page,omitempty"`
	// Quote is the source's own words.
	Quote string       `json:"quote"`
	Step  schemas.Step `json:"step"`
	// Accepted marks a fact of the graph, which has passed the gate.
	Accepted bool `json:"accepted"`
	// Restricted marks a source that may not be redistributed.
	Restricted bool `json:"restricted"`
}

// Step is one step of the cascade that was taken.
type Step struct {
	Step    schemas.Step    `json:"step"`
	Outcome schemas.Outcome `json:"outcome"`
	// Requests are its searches or sites.
	Requests []string `json:"requests,omitempty"`
	// Read counts the documents that it read.
	Read int `json:"read"`
}

// Problem is a source or a model that failed.
type Problem struct {
	Reason schemas.Reason `json:"reason"`
	Detail string         `json:"detail"`
}

// Usage is what the model was paid for. A cached reply is free.
type Usage struct {
	Calls        int64 `json:"calls"`
	InputTokens  int64 `json:"input_tokens"`
	OutputTokens int64 `json:"output_tokens"`
	// Cost is in the currency of the model's prices.
	Cost float64 `json:"cost"`
}
