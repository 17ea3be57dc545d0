package editor

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
	"github.com/placegate/placegate/stages/memory"
)

const maria = "maria.lopez@harbour.example"

func actionsOf(receipt *Receipt) (actions []string) {
	for _, learnt := range receipt.Learnt {
		actions = append(actions, string(learnt.Action)+" "+string(learnt.Memory.Rule.Kind))
	}
	return actions
}

func TestAnEditIsReconciled(t *testing.T) {
	n := newNewsroom(t, story(0, "a", maria), story(1, "a", maria), story(2, "a", maria))
	step := func(sheet *Sheet, wait time.Duration, unlearnt string, want []string, replacements ...string) {
		t.Helper()
		n.now = n.now.Add(wait)
		receipt := n.answer(sheet, schemas.AnswerAccept, replacements...)
		if !slices.Equal(actionsOf(receipt), want) || !strings.Contains(receipt.Unlearnt, unlearnt) {
			t.Errorf("%q: learnt %q (%s), want %q (%s)", replacements, actionsOf(receipt), receipt.Unlearnt, want, unlearnt)
		}
	}
	first := n.draft(0, schemas.DraftReply)
	step(first, 0, "unchanged", nil)
	step(first, 0, "it takes 10%", nil, "Dear Maria Lopez", "Hi Maria")
	step(first, 0, "", []string{"add drop"}, deadline, "")
	step(first, 299*time.Second, "five minutes", nil, deadline, "", "Dear Maria Lopez", "Hi Maria")
	step(first, time.Second, "", []string{"add greeting", "no-op drop"}, deadline, "", "Dear Maria Lopez", "Hey Maria")

	second := n.draft(1, schemas.DraftReply)
	if len(second.Shaped) != 2 || !strings.HasPrefix(second.Text, "Hey Maria,") {
		t.Fatalf("the next draft is %+v", second)
	}
	step(second, 0, "", []string{"update greeting", "delete drop"}, "Hey Maria", "Good morning Maria", "Yours", deadline+"Yours")
	if third := n.draft(2, schemas.DraftReply).Text; !strings.HasPrefix(third, "Good morning Maria,") || !strings.Contains(third, deadline) {
		t.Errorf("the third draft is\n%s", third)
	}

	// The draft, its pitch, and the approval that taught.
	for range 3 {
		_, err := n.desk.Undo("", ann)
		n.check(err)
	}
	if third := n.draft(2, schemas.DraftReply).Text; !strings.HasPrefix(third, "Hey Maria,") || strings.Contains(third, deadline) {
		t.Errorf("after the undo, the third draft is\n%s", third)
	}
}

func TestWhatSuitedOneStoryReachesNoOther(t *testing.T) {
	n := newNewsroom(t, story(0, "transport", ""), story(1, "transport", ""))
	const reporting = "A trader who has sold fish beside the pier for many years told us that she would have to let her only assistant go " +
		"if the work ran on into the autumn, as it did the last time that the board took on a job of this size."
	receipt := n.answer(n.draft(0, schemas.DraftArticle), schemas.AnswerAccept, "## What we know", reporting+"\n\n## What we know")
	if len(receipt.Learnt) != 1 || strings.Contains(n.draft(1, schemas.DraftArticle).Text, "sold fish") {
		t.Errorf("one story's reporting is in another's draft, or was not noted: %+v", receipt)
	}
	for days, want := range []int{0, 1} {
		n.now = n.now.AddDate(0, 0, 29+days)
		if pruned, err := n.memories.Prune(memory.Pruning{}, ann); err != nil || len(pruned) != want {
			t.Errorf("pruned %v, %v; want %d", pruned, err, want)
		}
	}
}

func TestEffectivenessCountsEachDraftOnce(t *testing.T) {
	n := newNewsroom(t, story(0, "a", maria), story(1, "a", maria))
	n.remember(schemas.Memory{Scope: schemas.ScopeGlobal, Rule: &schemas.MemoryRule{Kind: schemas.RuleSignOff, To: "Thanks,\n{editor}"}})
	idle := n.remember(schemas.Memory{Scope: schemas.ScopeGlobal, Rule: &schemas.MemoryRule{Kind: schemas.RuleDrop, From: "Never there"}})
	first := n.draft(0, schemas.DraftReply)
	n.answer(first, schemas.AnswerReject)
	edit := n.answer(first, schemas.AnswerAccept, "Dear Maria Lopez", "Hi Maria").Change.Magnitude
	n.answer(n.draft(1, schemas.DraftReply), schemas.AnswerReject)
	items := n.remembered()
	if want := 0.6*0.5 + 0.4*(1-(edit+1)/2); edit == 0 || items[0].Judged != 2 || *items[0].Effectiveness-want > 1e-9 ||
		want-*items[0].Effectiveness > 1e-9 {
		t.Errorf("the record is %+v, want an effectiveness of %v", items[0], want)
	}
	if items[1].ID != idle || items[1].Judged != 0 {
		t.Errorf("a memory that changed nothing was judged: %+v", items[1])
	}
}

func TestAModelIsGivenTheMemoriesAndWordsNewOnes(t *testing.T) {
	other := story(0, "transport", maria)
	other.Accounts = append(other.Accounts,
		schemas.Account{Kind: schemas.AccountMail, Author: "tip@else.example", Lead: "a whisper", Restricted: true})
	n := newNewsroom(t, other)
	const written = "```markdown\nDear Maria Lopez,\n\nCould you tell us when the work starts?\n\nYours sincerely,\nAnn\n```"
	server := llmtest.Start(t,
		llmtest.Reply{Text: written},
		llmtest.JSON(map[string]any{"instructions": []string{"Call her by her first name."}}),
		llmtest.Reply{Text: "# Pier closes\n\nIt closes next month.\n\nA survey found cracks in nine of the twelve piles."},
		llmtest.Reply{Refused: true})
	n.use(schemas.Models{Extractor: server.Endpoint})
	note := n.remember(schemas.Memory{Scope: schemas.ScopeOrganisation, Subject: "harbour.example", Text: "The board meets on Wednesdays."})
	n.remember(schemas.Memory{Scope: schemas.ScopeOrganisation, Subject: "library.example", Text: "The library is shut on Mondays."})

	reply := n.draft(0, schemas.DraftReply)
	prompt := server.Calls()[0].Prompt
	if !strings.Contains(prompt, "Wednesdays") || strings.Contains(prompt, "Mondays") || strings.Contains(prompt, "whisper") {
		t.Errorf("the prompt is %s", prompt)
	}
	if len(reply.Shaped) != 1 || reply.Shaped[0].ID != note || !strings.HasPrefix(reply.Text, "Dear") || reply.Model == "" {
		t.Errorf("the reply is %+v", reply)
	}
	n.answer(reply, schemas.AnswerAccept, "Dear Maria Lopez", "Hi Maria")
	if items := n.remembered(); len(items) != 3 || items[2].Text != "Call her by her first name." {
		t.Errorf("the memories are %+v", items)
	}
	if _, err := n.desk.Undo("", ann); err != nil || len(n.remembered()) != 2 {
		t.Errorf("the undo left %+v, %v", n.remembered(), err)
	}

	if text := n.draft(0, schemas.DraftArticle).Text; !strings.Contains(text, "month.\n\n"+PrivateMark+"\nA survey") {
		t.Errorf("the model's use of private mail is not marked:\n%s", text)
	}
	receipt, err := n.desk.Write(t.Context(), Commission{Signature: ann, Story: storyID(0), Kind: schemas.DraftArticle})
	if err != nil || !strings.Contains(receipt.Warning, "A template wrote") || n.sheet(receipt.Draft).Model != "" {
		t.Errorf("after a refusal: %+v, %v", receipt, err)
	}
}
