package schemas

// DraftID names the one text of a kind that a story has, or the reply to one of its senders, through all its versions.
type DraftID string

// DraftKind is what a Draft is of.
type DraftKind string

// The kinds of draft.
const (
	// DraftPitch is an editor's own headline and angle for a story.
	DraftPitch   DraftKind = "pitch"
	DraftArticle DraftKind = "article"
	DraftReply   DraftKind = "reply"
)

// The answers of a Draft, besides AnswerAccept and AnswerReject.
const (
	// AnswerOffered is a new text, which nobody has judged.
	AnswerOffered Answer = "offered"
	// AnswerSaved keeps an editor's changes, and settles nothing.
	AnswerSaved Answer = "saved"
)

// Draft is a version of a text, whole, so that the ledger can be read without the release.
type Draft struct {
	ID DraftID `json:"id"`
	// StoryID is empty for an article that the editor wrote on no story.
	StoryID  StoryID   `json:"story_id,omitempty"`
	Kind     DraftKind `json:"kind"`
	Answer   Answer    `json:"answer"`
	Headline string    `json:"headline"`
	// Sender is the address that a reply goes to, or that of the mail which an article draws on.
	Sender  string `json:"sender,omitempty"`
	Project string `json:"project,omitempty"`
	// Fields are the values that differ from draft to draft, such as "name". A memory holds them as "{name}".
	Fields map[string]string `json:"fields,omitempty"`
	// Offered is the text as it was drafted, and is empty if the editor wrote it. Text is as the editor left it.
	Offered string `json:"offered,omitempty"`
	Text    string `json:"text"`
	// EditRatio is set on an approval: the share of the words that the editor changed, from 0 to 1.
	EditRatio float64 `json:"edit_ratio,omitempty"`
	// Model names the one that wrote Offered, and is empty for a template.
	Model string `json:"model,omitempty"`
	// Memories are those that shaped Offered.
	Memories []MemoryID `json:"memories,omitempty"`
	// Private are the passages of private mail that it draws on. Disclosed says that the editor approved of publishing them.
	Private   []PrivatePassage `json:"private,omitempty"`
	Disclosed bool             `json:"disclosed,omitempty"`
	// Post is set on an approved article.
	Post *ArticlePost `json:"post,omitempty"`
}

// PrivatePassage is what a Draft took from a document that is not public.
type PrivatePassage struct {
	DocumentID string `json:"document_id"`
	// From is its sender.
	From string `json:"from,omitempty"`
	Text string `json:"text"`
}
