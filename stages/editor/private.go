package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
)

// PrivateMark stands before a paragraph, or after a line, that comes from private mail. As a comment, it is never sent.
const PrivateMark = "<!-- private -->"

// How many words in a row show that a text draws on a passage: one that its writer was given, or any.
const (
	likelyRun  = 4
	certainRun = 8
)

func hasPrivateHeadline(pitch *Pitch) bool {
	isItsTitle := func(account schemas.Account) bool { return account.Restricted && account.Title == pitch.Headline }
	isPublic := func(account schemas.Account) bool { return !account.Restricted && account.Title == pitch.Headline }
	return slices.ContainsFunc(pitch.Story.Accounts, isItsTitle) && !slices.ContainsFunc(pitch.Story.Accounts, isPublic)
}

// privatePassages returns all of a story that is not public.
func privatePassages(pitch *Pitch) []schemas.PrivatePassage {
	var private []schemas.PrivatePassage
	for _, account := range pitch.Story.Accounts {
		if !account.Restricted {
			continue
		}
		passage := schemas.PrivatePassage{
			DocumentID: string(account.DocumentID), From: cmp.Or(account.Author, account.Outlet), Text: account.Lead,
		}
		for _, answer := range pitch.Answers() {
			if answer.DocumentID == account.DocumentID && !strings.Contains(oneLine(passage.Text), oneLine(answer.Passage)) {
				passage.Text += "\n\n" + answer.Passage
			}
		}
		private = append(private, passage)
	}
	return private
}

func runsOf(text string, length int) map[string]bool {
	runs, words := map[string]bool{}, edits.Words(text)
	for end := length; end <= len(words); end++ {
		runs[strings.Join(words[end-length:end], " ")] = true
	}
	return runs
}

// drawsOn reports whether some runs of words include one that a private passage has, and no public account of its story.
func drawsOn(runs map[string]bool, length int, passage schemas.PrivatePassage, story *schemas.Story) bool {
	own := runsOf(passage.Text, length)
	for _, account := range story.Accounts {
		if !account.Restricted {
			for run := range runsOf(account.Lead, length) {
				delete(own, run)
			}
		}
	}
	for run := range own {
		if runs[run] {
			return true
		}
	}
	return false
}

// markPrivate marks the paragraphs of a model's draft that repeat private words, whether or not the model did.
func markPrivate(text string, pitch *Pitch) string {
	layout := edits.Parse(schemas.DraftArticle, text)
	for i, paragraph := range layout.Paragraphs {
		runs := runsOf(paragraph, likelyRun)
		isSource := func(passage schemas.PrivatePassage) bool { return drawsOn(runs, likelyRun, passage, pitch.Story) }
		if !strings.Contains(paragraph, PrivateMark) && slices.ContainsFunc(privatePassages(pitch), isSource) {
			layout.Paragraphs[i] = PrivateMark + "\n" + paragraph
		}
	}
	return layout.String()
}

// notePrivate adds to an article the private passages of any story that the editor has pasted from.
func (s *sitting) notePrivate(draft *schemas.Draft) {
	runs := runsOf(draft.Text, certainRun)
	for i := range s.live.stories {
		story := &s.live.stories[i]
		for _, passage := range privatePassages(&Pitch{Story: story}) {
			isNoted := slices.ContainsFunc(draft.Private, func(noted schemas.PrivatePassage) bool { return noted.DocumentID == passage.DocumentID })
			if !isNoted && drawsOn(runs, certainRun, passage, story) {
				draft.Private = append(slices.Clone(draft.Private), passage)
			}
		}
	}
}
