package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/memory"
)

func scopeInWords(m *schemas.Memory) string {
	return cell(strings.TrimSpace(string(m.Scope) + " " + m.Subject))
}

type memoryRow memory.Item

func (r memoryRow) writeText(w io.Writer) {
	record := "untried"
	if r.Effectiveness != nil {
		record = fmt.Sprintf("%.2f (%d of %d approved)", *r.Effectiveness, r.Accepted, r.Judged)
	}
	fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\n", r.ID, scopeInWords(&r.Memory), cmp.Or(r.For, "all"), r.State, record, cell(r.Text))
}

type memoryList []memoryRow

func memoryRows(items []memory.Item) memoryList {
	rows := make(memoryList, len(items))
	for i, item := range items {
		rows[i] = memoryRow(item)
	}
	return rows
}

func (l memoryList) writeText(w io.Writer) {
	if len(l) == 0 {
		fmt.Fprintln(w, "No memories.")
		return
	}
	fmt.Fprintln(w, "ID\tSCOPE\tFOR\tSTATE\tEFFECTIVENESS\tMEMORY")
	for _, row := range l {
		row.writeText(w)
	}
}

type memoryChangeResult struct {
	schemas.MemoryChange
	Undone bool `json:"undone,omitempty"`
}

var memoryActions = map[schemas.MemoryAction]string{
	schemas.MemoryAdd: "Added", schemas.MemoryUpdate: "Updated", schemas.MemoryDelete: "Deleted", schemas.MemoryNoOp: "Known already as",
}

func (r memoryChangeResult) writeText(w io.Writer) {
	if r.Undone {
		fmt.Fprint(w, "Undone: ")
	}
	if r.Organisation != nil {
		fmt.Fprintf(w, "%s the organisation %s\n", memoryActions[r.Action], cell(r.Organisation.Name))
		return
	}
	fmt.Fprintf(w, "%s %s (%s): %s\n", memoryActions[r.Action], r.Memory.ID, scopeInWords(r.Memory), cell(r.Memory.Text))
}

type profileResult memory.Profile

func (r profileResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "Sender\t%s\nOrganisation\t%s\n", cell(r.Sender), cell(cmp.Or(r.Organisation, "none: anyone can write from that domain")))
	fmt.Fprintf(w, "Replies\t%d approved, %d rejected\n", r.Approved, r.Rejected)
	if !r.LastReply.IsZero() {
		fmt.Fprintf(w, "Last reply\t%s\n", r.LastReply.Format(time.DateOnly))
	}
	fmt.Fprintln(w)
	memoryRows(r.Memories).writeText(w)
}

type organisationResult memory.Organisation

func (r organisationResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "Organisation\t%s\n", cell(r.Name))
	if len(r.Members) > 0 {
		fmt.Fprintf(w, "Members\t%s\n", cell(strings.Join(r.Members, ", ")))
	}
	fmt.Fprintf(w, "Contacts\t%s\n\n", cell(cmp.Or(strings.Join(r.Contacts, ", "), "none yet")))
	memoryRows(r.Memories).writeText(w)
}

type organisationList []organisationResult

func (l organisationList) writeText(w io.Writer) {
	switch len(l) {
	case 0:
		fmt.Fprintln(w, "No organisation has a name, a contact or a memory yet.")
	case 1:
		l[0].writeText(w)
	default:
		fmt.Fprintln(w, "ORGANISATION\tCONTACTS\tMEMORIES")
		for _, organisation := range l {
			fmt.Fprintf(w, "%s\t%d\t%d\n", cell(organisation.Name), len(organisation.Contacts), len(organisation.Memories))
		}
	}
}

type prunedRow memory.Pruned

func (r prunedRow) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", r.ID, scopeInWords(&r.Memory), r.Reason, cell(r.Text))
}

type prunedList struct {
	rows   []prunedRow
	dryRun bool
}

func (l prunedList) writeText(w io.Writer) {
	for _, row := range l.rows {
		row.writeText(w)
	}
	switch count := english.Plural(len(l.rows), "memory", "memories"); {
	case len(l.rows) == 0:
		fmt.Fprintln(w, "No memory has faded or lapsed.")
	case l.dryRun:
		fmt.Fprintf(w, "%s would be pruned.\n", count)
	default:
		fmt.Fprintf(w, "Pruned %s. `placegate memory undo` takes that back.\n", count)
	}
}
