package editor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// BenchmarkAYearsLedger opens a draft among 1,000 articles of 600 words, each drafted, saved and approved, with 300 memories.
func BenchmarkAYearsLedger(b *testing.B) {
	workspace := pipeline.Workspace{Dir: b.TempDir()}
	var entries []schemas.Entry
	for i := range 300 {
		known := &schemas.Memory{ID: schemas.MemoryID(fmt.Sprint(i)), Scope: schemas.ScopeGlobal, Text: fmt.Sprint("A note on pier ", i)}
		added := &schemas.MemoryChange{Action: schemas.MemoryAdd, Memory: known}
		entries = append(entries, schemas.Entry{Kind: schemas.EntryMemory, Memory: added})
	}
	offered := strings.Repeat(story(0, "", "").Accounts[0].Lead+"\n\n", 10)
	for i := range 1000 {
		for _, answer := range []schemas.Answer{schemas.AnswerOffered, schemas.AnswerSaved, schemas.AnswerAccept} {
			draft := &schemas.Draft{
				ID: schemas.DraftID(fmt.Sprint(i)), Kind: schemas.DraftArticle, Answer: answer, Headline: "Pier", Offered: offered,
				Text: strings.Replace(offered, "six weeks", "a month", 1), Memories: []schemas.MemoryID{schemas.MemoryID(fmt.Sprint(i % 300))},
			}
			if answer == schemas.AnswerAccept {
				draft.Post = &schemas.ArticlePost{Markdown: draft.Text}
			}
			entries = append(entries, schemas.Entry{Kind: schemas.EntryDraft, Draft: draft})
		}
	}
	if _, err := workspace.Append(entries...); err != nil {
		b.Fatal(err)
	}
	open := func(b *testing.B, desk *Desk) {
		if sheet, err := desk.Sheet(b.Context(), "7"); err != nil || len(sheet.Notes) == 0 {
			b.Fatal(sheet, err)
		}
	}
	b.Run("command", func(b *testing.B) {
		for b.Loop() {
			open(b, NewDesk(workspace, Options{}))
		}
	})
	b.Run("server", func(b *testing.B) {
		desk := NewDesk(workspace, Options{})
		open(b, desk)
		for b.Loop() {
			open(b, desk)
		}
	})
}
