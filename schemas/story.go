package schemas

// The conclusions of the stories stage.
const (
	// FactStory says that a story is worth covering. Its subject is "story/<id>", and its value the id.
	FactStory FactType = "story"
	// FactEvent says that something is to happen. Its subject is "event/<id>", and its value that of a [Happening].
	FactEvent FactType = "event"
)

// Editorial reports a fact type that only an editor accepts. It has no error rate, so audits and the scorecard leave it out.
func (t FactType) Editorial() bool {
	return t == FactStory || t == FactEvent
}

// Stories is the table of what the recent documents tell of.
var Stories = Table[Story]{TableInfo{
	Name: "stories",
	Row:  "something that recent documents tell of, or that an editor has taken up, with every account of it",
}}

// StoryID names a story: "story_" and 12 hex digits. It stays the same as accounts join.
type StoryID string

// Story is a row of Stories. The best come first.
type Story struct {
	// `story_` and a hash of its first account. It stays the same as others join.
	ID StoryID `parquet:"id" json:"id"`
	// Its row of `verdicts`.
	VerdictID VerdictID `parquet:"verdict_id" json:"verdict_id"`
	// The title of its leading account.
	Headline string `parquet:"headline" json:"headline"`
	// Its section of the briefing, such as `transport`.
	Topic string `parquet:"topic,dict" json:"topic"`
	// The people and organisations that it is about.
	Who Grounded `parquet:"who" json:"who,omitzero"`
	// What happened.
	What Grounded `parquet:"what" json:"what,omitzero"`
	// The place, as the passage names it.
	Where Grounded `parquet:"where" json:"where,omitzero"`
	// The time, as the passage gives it.
	When Grounded `parquet:"when" json:"when,omitzero"`
	// The cause or the purpose.
	Why Grounded `parquet:"why" json:"why,omitzero"`
	// The day that `when` stands for, as YYYY-MM-DD.
	Date string `parquet:"date,optional" json:"date,omitempty"`
	// The places that its accounts name, the one of `where` first.
	PlaceIDs []EntityID `parquet:"place_ids,list" json:"place_ids"`
	// The people whom its accounts name, the most named first.
	People []string `parquet:"people,list" json:"people"`
	// The organisations, likewise.
	Organisations []string `parquet:"organisations,list" json:"organisations"`
	// The documents that tell of it, the leading one first.
	Accounts []Account `parquet:"accounts,list" json:"accounts"`
	// Whether all its accounts are from one outlet.
	Exclusive bool `parquet:"exclusive" json:"exclusive"`
	// Whether any account is restricted, as private mail is.
	Private bool `parquet:"private" json:"private"`
	// How newsworthy it is, from 0 to 1.
	Score float64 `parquet:"score" json:"score"`
	// What adds up to the score.
	Terms []Term `parquet:"terms,list" json:"terms"`
	// `reject` below the bar, `review` for a pitch, and `accept` once an editor has approved it.
	Region Region `parquet:"region,dict" json:"region"`
	// The as-of date of the release that first had it, as YYYY-MM-DD.
	FirstSeen string `parquet:"first_seen,dict" json:"first_seen"`
	// When its newest account was published, in RFC 3339 and UTC.
	LatestAt string `parquet:"latest_at" json:"latest_at"`
}

// Grounded is an answer with the passage that gives it. It is empty if the answer is unknown.
type Grounded struct {
	// The answer, in the passage's own words. Null if it is unknown.
	Value string `parquet:"value,optional" json:"value"`
	// The document that the passage is in.
	DocumentID DocumentID `parquet:"document_id,optional" json:"document_id"`
	// The passage.
	Passage string `parquet:"passage,optional" json:"passage"`
	// Whether that document is restricted.
	Restricted bool `parquet:"restricted" json:"restricted"`
}

// AccountKind is the way in which a document tells a story.
type AccountKind string

// The kinds of account.
const (
	AccountArticle      AccountKind = "article"
	AccountPressRelease AccountKind = "press_release"
	AccountNewsletter   AccountKind = "newsletter"
	AccountAlert        AccountKind = "alert"
	// AccountMail is any other mail.
	AccountMail      AccountKind = "mail"
	AccountCommunity AccountKind = "community"
)

// Account is one document's telling of a story.
type Account struct {
	// The document.
	DocumentID DocumentID `parquet:"document_id" json:"document_id"`
	// Which item of a newsletter or an alert it is, from 1. Null for a whole document.
	Item int32 `parquet:"item,optional" json:"item,omitempty"`
	// `article`, `press_release`, `newsletter`, `alert`, `mail` (any other) or `community`.
	Kind AccountKind `parquet:"kind,dict" json:"kind"`
	// Who published or sent it.
	Outlet string `parquet:"outlet" json:"outlet"`
	// Its byline, or the address that a message claims to be from.
	Author string `parquet:"author,optional" json:"author,omitempty"`
	// Its title or subject.
	Title string `parquet:"title" json:"title"`
	// Where a person can see it, if it is on the web. For an item, the first address in its text.
	URL string `parquet:"url,optional" json:"url,omitempty"`
	// `primary`, `reputable`, `unknown` or `low`.
	Tier Tier `parquet:"tier,dict" json:"tier"`
	// Why it has that tier.
	TierReason string `parquet:"tier_reason,dict" json:"tier_reason"`
	// When it was published or sent, or else first seen, in RFC 3339 and UTC.
	PublishedAt string `parquet:"published_at" json:"published_at"`
	// Whether it may not be published without a person's approval.
	Restricted bool `parquet:"restricted" json:"restricted"`
	// Its first passages.
	Lead string `parquet:"lead" json:"lead"`
	// The places that it names, in order.
	PlaceIDs []EntityID `parquet:"place_ids,list" json:"place_ids"`
}

// Newsmakers is the list of people and organisations that grows from night to night.
var Newsmakers = Table[Newsmaker]{TableInfo{
	Name: "newsmakers",
	Row:  "a person, an organisation or a sender of mail that a story has named",
}}

// NewsmakerKind says what a Newsmaker is.
type NewsmakerKind string

// The kinds of newsmaker.
const (
	NewsmakerPerson       NewsmakerKind = "person"
	NewsmakerOrganisation NewsmakerKind = "organisation"
	NewsmakerSender       NewsmakerKind = "sender"
)

// Newsmaker is a row of Newsmakers.
type Newsmaker struct {
	// The name as it was first written, or a sender's address.
	Name string `parquet:"name" json:"name"`
	// `person`, `organisation` or `sender`.
	Kind NewsmakerKind `parquet:"kind,dict" json:"kind"`
	// The latest stories that name it, up to 20, the oldest first.
	StoryIDs []StoryID `parquet:"story_ids,list" json:"story_ids"`
	// The day of the first account that named it, as YYYY-MM-DD.
	FirstSeen string `parquet:"first_seen,dict" json:"first_seen"`
	// That of the latest.
	LastSeen string `parquet:"last_seen,dict" json:"last_seen"`
	// Whether only restricted documents have named it.
	Restricted bool `parquet:"restricted" json:"restricted"`
}
