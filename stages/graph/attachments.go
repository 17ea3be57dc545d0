package graph

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/profile"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// defaultAttachment is the kind of an attachment that names none.
const defaultAttachment = "review"

// attach hangs each row of the attachment files on the entity that its place now leads to.
func (n *night) attach() error {
	for _, path := range n.options.Attachments {
		if err := n.attachFile(path); err != nil {
			return err
		}
	}
	return nil
}

func (n *night) attachFile(path string) error {
	kept, err := n.env.Input(path)
	if err != nil {
		return err
	}
	table, err := tablefile.Open(kept, tablefile.Options{Columns: tablefile.Columns("attachments"), ShownPath: path, KeepBadRows: true})
	if err != nil {
		return err
	}
	defer table.Close()
	var rows int64
	for ; table.Next(); rows++ {
		row := table.Row()
		id := schemas.SourceID(placetable.Stem(path) + "/" + cmp.Or(row.Get("id"), strconv.Itoa(row.Number())))
		if fault := row.Fault(); fault != "" {
			n.complain(id, reasonBadAttachment, "%s: %s", row.Position(), fault)
			continue
		}
		n.attachRow(id, row)
	}
	n.env.SetInputRows(path, rows)
	return table.Err()
}

func (n *night) attachRow(id schemas.SourceID, row *tablefile.Row) {
	places := n.locator.find(row.Get("place"))
	if len(places) != 1 {
		n.complain(id, reasonUnknownPlace, "%s: %q is not the entity id, source id or slug of one place", row.Position(), row.Get("place"))
		return
	}
	end, active := n.graph.Resolve(places[0])
	attachment := schemas.Attachment{
		ID: id, EntityID: n.ids[end].ID, Kind: cmp.Or(strings.ToLower(row.Get("kind")), defaultAttachment),
		Criterion: strings.ToLower(row.Get("criterion")), Text: row.Get("text"),
	}
	if text := row.Get("rating"); text != "" {
		rating, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		if err == nil && !math.IsNaN(rating) && !math.IsInf(rating, 0) {
			attachment.Rating = &rating
		} else {
			n.complain(id, reasonBadAttachment, "%s: the rating %q is no number, so it is left out", row.Position(), text)
		}
	}
	if own := cmp.Or(n.ids[places[0]].Group, n.ids[places[0]].ID); own != attachment.EntityID {
		attachment.MovedFrom = own
	}
	attachment.Fits = active && profile.ContractOf(n.nodes[n.nodeOf[end]].class.Type).HasCriterion(attachment.Criterion)
	n.attachments = append(n.attachments, attachment)
}
