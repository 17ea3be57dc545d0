package graph

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/profile"
)

// notesDir is where a release keeps its pages.
const notesDir = "site/notes"

// planRetype lists all that hangs on an entity, and what another type does to each.
func (e *Editor) planRetype(plan *Plan, head int32, l *load, word string) error {
	class, known := e.profile.OfWord(word)
	if !known {
		var choices []string
		for _, entityType := range profile.Types() {
			choices = append(choices, string(entityType))
		}
		for _, level := range e.profile.Levels {
			if !slices.Contains(choices, level.Name) {
				choices = append(choices, level.Name)
			}
		}
		return refuse("%q is no type or level; use one of %s", word, strings.Join(choices, ", "))
	}
	if class.Type == l.entity.Type && class.Level == l.entity.Level {
		return refuse("%s has that type already", e.label(head))
	}
	plan.Entry.Operation.Type, plan.Entry.Operation.Level = class.Type, class.Level
	plan.add("type", e.label(head), "becomes %s", strings.Join(slices.Compact(strings.Fields(string(class.Type)+" "+class.Level)), " "))

	was, is := profile.ContractOf(l.entity.Type), profile.ContractOf(class.Type)
	for _, a := range l.attributes {
		plan.add("attribute", string(a.FactType), "%q %s", a.Value, fate(was.HasField(a.FactType), is.HasField(a.FactType)))
	}
	for _, a := range l.attachments {
		outcome := fate(was.HasCriterion(a.Criterion), is.HasCriterion(a.Criterion))
		plan.add("attachment", string(a.ID), "the %s %s", describeAttachment(&a), outcome)
	}
	for _, rule := range []struct {
		name    string
		was, is bool
	}{
		{"has a geometry and a parent", was.Located, is.Located},
		{"its outline is a versioned boundary (it holds " + places(count(l.outward, schemas.EdgeContains)) + ")", was.Encloses, is.Encloses},
		{"holds back a boundary change that moves it", l.entity.Type == schemas.TypeBuilding, class.Type == schemas.TypeBuilding},
		{"can have a developer (it has " + strconv.Itoa(count(l.outward, schemas.EdgeDevelopedBy)) + ")", was.Built, is.Built},
		{
			"can be a developer (of " + places(count(l.inward, schemas.EdgeDevelopedBy)) + ")",
			l.entity.Type == schemas.TypeDeveloper, class.Type == schemas.TypeDeveloper,
		},
	} {
		if rule.was || rule.is {
			plan.add("rule", rule.name, "%s", fate(rule.was, rule.is))
		}
	}
	return e.addPages(plan, head)
}

func fate(fitted, fits bool) string {
	switch {
	case fitted && fits:
		return "carries over"
	case fitted:
		return "is invalidated"
	case fits:
		return "starts to apply"
	default:
		return "still does not fit"
	}
}

// addPages lists the pages that are about an entity or that cite one of its records.
func (e *Editor) addPages(plan *Plan, head int32) error {
	var sources []schemas.SourceID
	var links [][]byte
	for _, row := range e.graph.Members(head) {
		sources = append(sources, e.ids[row].Seen.SourceID)
		if url := urlOf(e.ids[row].Seen.SourceID); url != "" {
			links = append(links, []byte(strconv.Quote(url)))
		}
	}
	var notes []schemas.Note
	if _, err := os.Stat(filepath.Join(e.dir, schemas.Notes.FileName())); err == nil {
		if err := readInto(&notes, e.dir, schemas.Notes); err != nil {
			return err
		}
	}
	for _, note := range notes {
		name := notesDir + "/" + note.ContentID + ".json"
		page, err := os.ReadFile(filepath.Join(e.dir, filepath.FromSlash(name)))
		if err != nil {
			return err
		}
		if slices.Contains(sources, note.Area) || slices.ContainsFunc(links, func(link []byte) bool { return bytes.Contains(page, link) }) {
			plan.add("page", name, "%q is made afresh", note.Title)
		}
	}
	return nil
}
