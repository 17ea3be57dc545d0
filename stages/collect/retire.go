package collect

import (
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/finding"
)

// workingDays is how long a newsroom's document stays in the table of documents, unless it is cited.
const workingDays = 30

// isRecent reports whether one of some days, or times in RFC 3339, is within the working days or after them.
func (n *night) isRecent(moments ...string) bool {
	return slices.Max(moments) >= n.env.AsOf.AddDate(0, 0, -workingDays).Format(time.DateOnly)
}

func isMail(document *schemas.Document) bool {
	return document.Kind == schemas.DocumentMail || document.Kind == schemas.DocumentAttachment
}

// chooseRetiring decides which of the previous release's rows are left to the archive. It goes by that release alone, so that
// a rebuild needs none of the replies that tonight lets go of. Mail retires at once, each message with its parts; anything
// else once its source no longer lists it.
func (n *night) chooseRetiring() (err error) {
	if n.cited, err = finding.Cited(n.env); err != nil || !n.options.hasNewsroom() || n.isRerun() {
		return err
	}
	for id, row := range n.previous.rows {
		if n.cited[id] || n.isRecent(row.ChangedOn, row.PublishedAt) {
			continue
		}
		isArchived, err := n.archive.Has(id)
		if err != nil {
			return err
		}
		n.retiring[id] = isArchived
	}
	for _, row := range n.previous.rows {
		if !isMail(row) || row.ParentID != "" && n.previous.rows[row.ParentID] != nil {
			continue
		}
		family := n.previous.withParts(row)
		retires := !slices.ContainsFunc(family, func(part *schemas.Document) bool { return !n.retiring[part.ID] })
		for _, part := range family {
			n.retiring[part.ID] = retires
		}
	}
	return nil
}

// hasRetired reports whether a message is in the archive alone.
func (n *night) hasRetired(id schemas.DocumentID) (bool, error) {
	if n.previous.rows[id] != nil {
		return n.retiring[id], nil
	}
	label, err := n.archive.earlier(id)
	if label == nil {
		return false, err
	}
	_, isConfigured := n.sources[label.Source]
	return isConfigured, nil
}

// settledMail returns what the previous release says of a file or a message of a source of mail. It counts for nothing once
// a source has left, since that may have taken along a message that this one has too.
func (h *harvest) settledMail(name string) (settled, bool) {
	for source := range h.archive.last.Sources {
		if _, isConfigured := h.sources[source]; !isConfigured {
			return settled{}, false
		}
	}
	record, found := h.archive.last.Sources[h.name][name]
	return record, found
}

// gatherUnlessSettled calls gather unless all the mail under a name has retired, and is still the same.
func (h *harvest) gatherUnlessSettled(name, hash string, gather func() (messages int64, err error)) (int64, error) {
	if record, found := h.settledMail(name); found && record.SHA256 == hash {
		h.settled[name], h.problems = record, append(h.problems, asProblems(record.Problems)...)
		return record.Rows, nil
	}
	documents, problems, unrecorded := len(h.documents), len(h.problems), h.unrecorded
	messages, err := gather()
	// Another max_size would mend that problem.
	mayMend := slices.ContainsFunc(h.problems[problems:], func(problem schemas.Problem) bool {
		return problem.Reason == doctext.ReasonTooLarge
	})
	if len(h.documents) == documents && h.unrecorded == unrecorded && !mayMend && h.options.hasNewsroom() {
		h.settled[name] = settled{SHA256: hash, Rows: messages, Problems: asRefused(h.problems[problems:])}
	}
	return messages, err
}
