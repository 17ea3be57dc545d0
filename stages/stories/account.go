package stories

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/passages"
	"github.com/placegate/placegate/stages/stories/internal/mention"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

const (
	// mostBytes is how much of a document is read, and mostTitleBytes how much of its title. News puts what matters first.
	mostBytes, mostTitleBytes = 32 << 10, 300
	// leadBytes is two passages.
	leadBytes = 1000
	// leadStatements is how many of an account's statements may say when and why.
	leadStatements = 8
	// topStatements is how many of them say what the story is about, and where it is set.
	topStatements = 3
)

// account is one document's telling of a story, with all that was found in it.
type account struct {
	schemas.Account
	document *schemas.Document
	// copies are the other documents that have its address.
	copies  []schemas.DocumentID
	at      time.Time
	isDated bool
	// written is the local day of at, at midnight UTC.
	written time.Time

	text  prose.Text
	links []string
	// statements are the sentences that say something, unlike a greeting, a byline or a dateline.
	statements []mention.Span
	// dates are those of the lead and the title, and laterDates those of the other statements.
	dates, laterDates []date

	introduced []mention.Newsmaker
	newsmakers []mention.Newsmaker
	places     []mention.PlaceName
}

// date is a day that an account names, other than as a limit.
type date struct {
	prose.Date
	sentence int
}

func (d date) span() mention.Span {
	return mention.Span{Sentence: d.sentence, From: d.From, To: d.To}
}

// accountsOf returns one for each item of a newsletter or an alert, and otherwise one for the whole document.
func accountsOf(document *schemas.Document, zone *time.Location) []*account {
	body := shortened(document.Text, mostBytes)
	if isMail(document) {
		body = ownWords(document.Title, body)
	}
	whole := prose.Parse(shortened(document.Title, mostTitleBytes), body, document.Language)
	template := account{document: document, Account: schemas.Account{
		DocumentID: document.ID, Kind: kindOf(document, whole), Outlet: outletOf(document), Author: document.Author, URL: document.URL,
		Tier: document.Tier, TierReason: document.TierReason, Restricted: document.Restricted,
	}}
	template.at, template.isDated = timeOf(document)
	template.PublishedAt, template.written = stamp(template.at), localDay(template.at, zone)

	if template.Kind == schemas.AccountPressRelease {
		whole = releaseIn(whole)
	}
	if isMail(document) {
		whole = withoutFooter(whole)
	} else {
		whole = withoutFurniture(whole)
	}
	parts := []prose.Text{withoutLabel(whole)}
	if template.Kind == schemas.AccountNewsletter || template.Kind == schemas.AccountAlert {
		if items := itemsOf(whole); len(items) > 1 {
			parts = items
		}
	}
	var accounts []*account
	for i, text := range parts {
		a := template
		if a.text = text; len(parts) > 1 {
			a.Item = int32(i + 1)
		}
		if a.read(); a.Title != "" {
			accounts = append(accounts, &a)
		}
	}
	return accounts
}

// shortened cuts a text between words, if it can.
func shortened(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if space := strings.LastIndexAny(text[:limit], " \n"); space > limit/2 {
		limit = space
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// localDay takes midnight UTC for a day that has no time, and so no zone.
func localDay(at time.Time, zone *time.Location) time.Time {
	if !at.Equal(at.Truncate(day)) {
		at = at.In(zone)
	}
	return time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, time.UTC)
}

// outletOf names a sender who is not authenticated by the address that they claim, since all such mail has one family.
func outletOf(document *schemas.Document) string {
	if isMail(document) && !document.Authenticated {
		return cmp.Or(document.Author, document.Family)
	}
	return cmp.Or(document.Family, document.Source)
}

var webAddress = regexp.MustCompile(`https?://[^\s<>"()]*[^\s<>"().,;:!?]`)

// read finds all that needs no graph.
func (a *account) read() {
	var lead []string
	if a.links, a.statements = nil, nil; a.Item == 0 {
		a.links = slices.Clone(a.document.Links)
	}
	for i := range a.text.Sentences {
		if text := a.text.Sentences[i].Text; strings.Contains(text, "://") {
			a.links = append(a.links, webAddress.FindAllString(text, -1)...)
		}
		if from, isStatement := statementIn(a.text, i); isStatement {
			statement := mention.Span{Sentence: i, From: from, To: len(a.text.Sentences[i].Words)}
			a.statements = append(a.statements, statement)
			if len(lead) < leadStatements {
				lead = append(lead, a.wording(statement))
			}
		}
	}
	if a.Item > 0 {
		a.URL = cmp.Or(a.links...)
	}
	a.Lead = shortened(strings.Join(lead, " "), leadBytes)
	a.Title = cmp.Or(a.text.Sentences[0].Text, shortened(cmp.Or(lead...), mostTitleBytes/2))
	a.dates, a.laterDates = a.datesIn(a.opening()), a.datesIn(a.statements[len(lead):])
	a.introduced = mention.Discover(a.text)
}

func (a *account) datesIn(spans []mention.Span) (dates []date) {
	for _, span := range spans {
		for _, found := range a.text.Dates(&a.text.Sentences[span.Sentence], a.written) {
			if !found.Bound && found.From >= span.From {
				dates = append(dates, date{found, span.Sentence})
			}
		}
	}
	return dates
}

// isAtTop reports the title, and a sentence up to the last of the top statements.
func (a *account) isAtTop(sentence int) bool {
	return len(a.statements) <= topStatements || sentence < a.statements[topStatements].Sentence
}

// opening returns the statements of the lead, and then the title.
func (a *account) opening() []mention.Span {
	title := mention.Span{To: len(a.text.Sentences[0].Words)}
	return append(slices.Clone(a.statements[:min(len(a.statements), leadStatements)]), title)
}

// wording returns a statement with its punctuation.
func (a *account) wording(statement mention.Span) string {
	sentence := &a.text.Sentences[statement.Sentence]
	if statement.From == 0 {
		return sentence.Text
	}
	return sentence.Text[sentence.Words[statement.From].Start:]
}

// statementIn reports whether a sentence says something, and at which word that starts: after any label or dateline.
func statementIn(text prose.Text, index int) (from int, isStatement bool) {
	const fewestWords, fewestUnpunctuated, longestDateline = 5, 8, 10
	sentence := &text.Sentences[index]
	if index == 0 || strings.HasPrefix(sentence.Text, "http") {
		return 0, false
	}
	from = labelLength(text, sentence)
	for at := from + 1; at < min(from+longestDateline, len(sentence.Words)); at++ {
		before := sentence.Quote(from, at)
		isDateline := before == strings.ToUpper(before) && sentence.Words[from].Upper ||
			strings.Contains(before, ",") && slices.ContainsFunc(sentence.Words[max(at-2, from):at], prose.Word.IsNumber)
		if isDateline && sentence.Words[at].Upper && strings.ContainsAny(sentence.Gap(at), "–—-") && strings.Contains(sentence.Gap(at), " ") {
			from = at
			break
		}
	}
	words := len(sentence.Words) - from
	isGreeting := strings.HasSuffix(sentence.Text, ",")
	if sentence.IsHeading() || isGreeting {
		return from, words >= fewestUnpunctuated && !sentence.Capitalised()
	}
	return from, words >= fewestWords
}

func (a *account) setting() mention.Setting {
	if a.Kind == schemas.AccountCommunity || a.Kind == schemas.AccountMail {
		return mention.Casual
	}
	return mention.Edited
}

// passages returns the title and the body, in pieces.
func (a *account) passages() []string {
	var body strings.Builder
	for i, sentence := range a.text.Sentences[1:] {
		if sentence.Paragraph == a.text.Sentences[i].Paragraph {
			body.WriteString(" ")
		} else {
			body.WriteString("\n")
		}
		body.WriteString(sentence.Text)
	}
	all := []string{a.text.Sentences[0].Text}
	for _, passage := range passages.Split(body.String()) {
		all = append(all, passage.Text)
	}
	return all
}

// ground returns an answer that stands in one of the account's sentences, with the passage around that.
func (a *account) ground(value string, sentence int) schemas.Grounded {
	passage := a.text.Sentences[sentence].Text
	if sentence > 0 {
		body := a.passages()[1:]
		if at := slices.IndexFunc(body, func(whole string) bool { return strings.Contains(whole, passage) }); at >= 0 {
			passage = body[at]
		}
	}
	return schemas.Grounded{Value: value, DocumentID: a.DocumentID, Passage: passage, Restricted: a.Restricted}
}

func (a *account) quote(span mention.Span) schemas.Grounded {
	return a.ground(span.Quote(a.text), span.Sentence)
}

func (a *account) evidence(snippet string) schemas.Evidence {
	return evidenceOf(a.document, a.Title, snippet)
}
