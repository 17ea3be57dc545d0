package review

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/journal"
	"github.com/placegate/placegate/stages/internal/names"
)

// Signature is who does something, why, and how long they took.
type Signature struct {
	By     string
	Reason string
	// Seconds is 0 if nobody timed it. At most 900 are recorded.
	Seconds float64
}

// Reply is an answer to a question.
type Reply struct {
	Signature
	// Question is its id.
	Question string
	// Answer is accept, reject, correct, skip or the number of a choice; in an audit, yes, no or unsure. Common other words serve too.
	Answer string
	// Correction is the right value. It makes a rejection a correction.
	Correction string
}

// answerWords are the other words for each answer, in lower case. TRUE and FALSE are what a spreadsheet's checkbox gives.
var answerWords = map[schemas.Answer][]string{
	schemas.AnswerAccept:  {"a", "accepted", "y", "yes", "true", "ok", "✓", "✔", "oui", "ja", "sí", "نعم"},
	schemas.AnswerReject:  {"r", "rejected", "n", "no", "false", "0", "none", "neither", "✗", "non", "nein", "لا"},
	schemas.AnswerCorrect: {"c", "corrected", "correction"},
	schemas.AnswerSkip:    {"s", "skipped", "?", "unsure", "not sure", "unknown"},
}

// parseAnswer returns an answer, and with AnswerAccept the index of the choice.
func parseAnswer(text string, choices int) (answer schemas.Answer, choice int, err error) {
	word := strings.TrimSuffix(strings.TrimRight(strings.ToLower(oneLine(norm.NFKC.String(text))), ".!"), ".0")
	isDigits := !strings.ContainsFunc(word, func(letter rune) bool { return !unicode.IsDigit(letter) })
	if number, err := strconv.Atoi(names.Fold(word)); err == nil && number > 0 && isDigits {
		if number > choices {
			return "", 0, refusef("there is no choice %d; the question has %d", number, choices)
		}
		return schemas.AnswerAccept, number - 1, nil
	}
	for answer, words := range answerWords {
		if word != string(answer) && !slices.Contains(words, word) {
			continue
		}
		if answer == schemas.AnswerAccept && choices > 1 {
			return "", 0, refusef("the question has %d rival values, so %s is not enough; give the number of the right one", choices, quote(text))
		}
		return answer, 0, nil
	}
	return "", 0, refusef("%s is no answer; give accept, reject, correct, skip or the number of a choice", quote(text))
}

// Answer writes a reply to the ledger, and returns once it is on the disk.
//
// An answer is recorded against the evidence that its question showed, even if that has changed since. Of two people's
// answers the later stands. The receipt warns of either. A reply that repeats the one in force writes nothing.
func (d *Desk) Answer(reply Reply) (*Receipt, error) {
	d.turns.Lock()
	defer d.turns.Unlock()
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	entries, err := s.entriesOf(reply)
	if err != nil {
		return nil, err
	}
	if repeated := s.history.repeated(entries, false); repeated != nil {
		return s.receipt(s.history.group(repeated)), nil
	}
	if entries, err = d.workspace.Append(entries...); err != nil {
		return nil, err
	}
	return s.receipt(entries), nil
}

// entriesOf turns a reply into the entries that record it. The first holds the answer itself.
func (s *sitting) entriesOf(reply Reply) ([]schemas.Entry, error) {
	topic, release, err := s.findTopic(reply.Question)
	if err != nil {
		return nil, err
	}
	entriesOf := s.decisionsOf
	if s.options.Blind {
		entriesOf = labelsOf
	}
	entries, err := entriesOf(reply, topic, release.id)
	if err != nil {
		return nil, err
	}
	return s.sign(entries, reply.Signature)
}

// decisionsOf rejects every rival but the chosen one, so that none is asked again.
func (s *sitting) decisionsOf(reply Reply, topic *topic, release string) ([]schemas.Entry, error) {
	correction := strings.TrimSpace(reply.Correction)
	if strings.TrimSpace(reply.Answer) == "" && correction != "" {
		reply.Answer = string(schemas.AnswerCorrect)
	}
	answer, chosen, err := parseAnswer(reply.Answer, len(topic.verdicts))
	switch {
	case err != nil:
		return nil, err
	case answer == schemas.AnswerCorrect && correction == "":
		return nil, refusef("a correction needs the right value; to say that the value shown is right, accept it")
	case correction != "" && answer != schemas.AnswerCorrect && answer != schemas.AnswerReject:
		return nil, refusef("the answer %s cannot go with a correction; give one or the other", quote(reply.Answer))
	case correction != "":
		if correction, err = s.checkCorrection(topic.lead(), correction); err != nil {
			return nil, err
		}
		answer = schemas.AnswerCorrect
		if at := slices.IndexFunc(topic.verdicts, func(verdict *schemas.Verdict) bool { return verdict.Value == correction }); at >= 0 {
			answer, chosen, correction = schemas.AnswerAccept, at, ""
		}
	}
	decision := &schemas.Decision{Judged: topic.verdicts[chosen].Judged(release), Answer: answer, Correction: correction}
	entries := []schemas.Entry{{Kind: schemas.EntryDecision, Decision: decision}}
	for i, rival := range topic.verdicts {
		if i != chosen && answer != schemas.AnswerSkip {
			rejection := &schemas.Decision{Judged: rival.Judged(release), Answer: schemas.AnswerReject}
			entries = append(entries, schemas.Entry{Kind: schemas.EntryDecision, Decision: rejection})
		}
	}
	return entries, nil
}

// osmLink finds an object's id in the address of its page.
var osmLink = regexp.MustCompile(`^https?://[^/]+/((?:node|way|relation)/\d+)`)

func withoutLink(id string) string {
	if found := osmLink.FindStringSubmatch(id); found != nil {
		return found[1]
	}
	return id
}

var entityTypes = []schemas.EntityType{
	schemas.TypeArea, schemas.TypeCommunity, schemas.TypeDevelopment, schemas.TypeBuilding, schemas.TypePOI,
}

// checkCorrection returns a correction in the form that is stored.
func (s *sitting) checkCorrection(verdict *schemas.Verdict, correction string) (string, error) {
	input := phrasingOf(verdict.FactType).correction
	if input == nil {
		return "", refusef("a question of %s takes no correction; reject it", inWords(verdict.FactType))
	}
	if verdict.FactType == schemas.FactIsPlace {
		if correction = strings.ToLower(correction); !slices.Contains(entityTypes, schemas.EntityType(correction)) {
			return "", refusef("%s is no type of place; give %s", quote(correction), input.Example)
		}
		return correction, nil
	}
	if !input.OfRecord {
		field, _ := fields.Get(verdict.FactType)
		return normalise(field, correction)
	}
	switch id := schemas.SourceID(withoutLink(correction)); {
	case s.live.atlas.byID[id] == nil && (s.live.atlas.called[id] == "" || verdict.FactType != schemas.FactPhaseOf):
		return "", refusef("there is no record %s; give a source id, such as %s", quote(correction), quote(verdict.Value))
	case id == verdict.Subject:
		return "", refusef("%s is the record in question; give the other one", quote(correction))
	default:
		return string(id), nil
	}
}

func normalise(field fields.Field, value string) (string, error) {
	value, err := field.Normalise(value)
	if err != nil {
		return "", refusef("%w", err)
	}
	return value, nil
}

func labelsOf(reply Reply, topic *topic, release string) ([]schemas.Entry, error) {
	given, _, _ := parseAnswer(reply.Answer, 1)
	answer := map[schemas.Answer]schemas.Answer{
		schemas.AnswerAccept: schemas.AnswerYes, schemas.AnswerReject: schemas.AnswerNo, schemas.AnswerSkip: schemas.AnswerUnsure,
	}[given]
	if answer == "" {
		return nil, refusef("%s is no answer; give yes, no or unsure", quote(reply.Answer))
	}
	var entries []schemas.Entry
	for _, sample := range topic.samples {
		entries = append(entries, schemas.Entry{Kind: schemas.EntryLabel, Label: &schemas.Label{
			Judged: topic.lead().Judged(release), Question: sample.Question, Answer: answer, InclusionProbability: sample.InclusionProbability,
		}})
	}
	return entries, nil
}

func (s *sitting) sign(entries []schemas.Entry, signature Signature) ([]schemas.Entry, error) {
	signature.By, signature.Reason = clean(signature.By), clean(signature.Reason)
	return journal.Signature(signature).Sign(entries, s.now)
}

// repeated returns the entry that already says what the first of some new ones does, if the ledger says all that they do.
// With ownOnly, what others have said since does not count, so that a sheet imported again overrules nobody.
func (h *history) repeated(entries []schemas.Entry, ownOnly bool) *schemas.Entry {
	var first *schemas.Entry
	for _, entry := range entries {
		var said *schemas.Entry
		switch decision, label := entry.Decision, entry.Label; {
		case label != nil:
			said = latest(h.labels[label.VerdictID], func(old *schemas.Entry) bool {
				return old.Label.Basis == label.Basis && old.Label.Question == label.Question && samePerson(old.By, entry.By)
			})
		case decision != nil:
			said = latest(h.decisions[decision.VerdictID], func(old *schemas.Entry) bool {
				return old.Decision.Basis == decision.Basis && (!ownOnly || samePerson(old.By, entry.By))
			})
		}
		if said == nil || !samePerson(said.By, entry.By) || gist(said) != gist(&entry) {
			return nil
		}
		first = cmp.Or(first, said)
	}
	return first
}

// gist is what a decision or a label answers.
func gist(entry *schemas.Entry) string {
	if entry.Label != nil {
		return string(entry.Label.Answer)
	}
	return strings.TrimSpace(string(entry.Decision.Answer) + " " + entry.Decision.Correction)
}
