package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/mailbox"
	"github.com/placegate/placegate/stages/internal/replay"
)

const (
	mailType = "message/rfc822"
	// maxForwards is how deep messages may lie within one another.
	maxForwards = 3
)

// signatureTypes are the attachments that say nothing.
var signatureTypes = []string{"application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature"}

// letter is a message, and where it was found.
type letter struct {
	raw []byte
	// record names it within its source, and place to a person.
	record, place string
	// forwards are the messages that it lies within, the nearest last.
	forwards []schemas.DocumentID
}

func (h *harvest) gatherMailFile(ctx context.Context, file localFile, kept string) error {
	hash, err := h.env.InputHash(file.Path)
	if err != nil {
		return err
	}
	count, err := h.gatherUnlessSettled(file.Name, hash, func() (int64, error) { return h.readMailFile(ctx, file, kept) })
	h.env.SetInputRows(file.Path, count)
	return err
}

func (h *harvest) readMailFile(ctx context.Context, file localFile, kept string) (count int64, err error) {
	opened, err := os.Open(kept)
	if err != nil {
		return 0, err
	}
	defer opened.Close()
	for raw, err := range mailbox.Split(opened, h.options.Crawl.MaxBytes()) {
		found := letter{raw: raw, record: file.Name, place: file.Path}
		if count++; count > 1 {
			found.place = fmt.Sprintf("%s, message %d", file.Path, count)
		}
		switch {
		case errors.Is(err, mailbox.ErrTooLarge):
			err = h.noteTooLarge(found)
		case err == nil:
			err = h.gatherLetter(ctx, found)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return count, err
		}
	}
	if count == 0 && hasEnding(file.Name, ".eml") {
		h.complain(file.Name, file.Path, failure(reasonBrokenMail, "the file is empty"))
	}
	return count, nil
}

func (h *harvest) noteTooLarge(found letter) error {
	return h.note(found.record, found.place, failure(doctext.ReasonTooLarge, "%s", overMaxSize(h.options.Crawl.MaxBytes())))
}

// gatherLetter adds a message and its attachments. One that was read without a problem is not read again.
func (h *harvest) gatherLetter(ctx context.Context, found letter) error {
	message, err := mailbox.Open(found.raw)
	if err != nil {
		return h.note(found.record, found.place, failure(reasonBrokenMail, "%v", err))
	}
	id := crawl.ID(message.Fingerprint())
	if retired, err := h.hasRetired(id); retired || err != nil {
		return err
	}
	// A forwarded message's header is whatever its forwarder wrote.
	trusted := h.source.TrustedServers
	if len(found.forwards) > 0 {
		trusted = nil
	}
	authenticated, err := h.authenticator.Authenticate(ctx, message, trusted)
	if err := h.note(found.record, found.place, err); err != nil {
		return err
	}

	unfinished := unfinishedKey(id)
	if earlier := h.previous.intact(id); earlier != nil && replay.Known[bool](h.store, unfinished) == nil {
		row := *earlier
		// What was shown of another copy stands.
		row.Authenticated = authenticated || row.Authenticated && row.SHA256 != replay.Hash(message.Raw)
		row.Bulk = message.IsBulk()
		for _, part := range h.previous.withParts(&row) {
			h.add(*part)
		}
		return nil
	}
	problems := len(h.problems)
	if err := h.readLetter(ctx, found, message, id, authenticated); err != nil {
		return err
	}
	if len(h.problems) == problems {
		h.store.Drop(unfinished)
		return nil
	}
	_, err = h.store.Put(unfinished, []byte("true"))
	return err
}

// unfinishedKey is the request under which the store marks a message that gave a problem.
func unfinishedKey(id schemas.DocumentID) string {
	return "unfinished " + string(id)
}

func (h *harvest) readLetter(ctx context.Context, found letter, message *mailbox.Message, id schemas.DocumentID, authenticated bool) error {
	body := message.Body()
	if body.Damage != "" {
		h.complain(found.record, found.place, failure(reasonBrokenMail, "%s", body.Damage))
	}
	if body.Damage != "" && body.Text+body.HTML == "" && len(body.Attachments) == 0 {
		return nil
	}
	text, err := h.readBody(ctx, body)
	if err := h.note(found.record, found.place, err); err != nil {
		return err
	}
	text.MediaType, text.Title, text.Author = mailType, message.Subject, message.From
	text.Published, text.Modified = message.Sent, time.Time{}
	document := crawl.NewDocument(id, schemas.DocumentMail, replay.Hash(message.Raw), text)
	document.Locator, document.Authenticated, document.Bulk = cmp.Or(message.ID, found.record), authenticated, message.IsBulk()
	if len(found.forwards) > 0 {
		document.ParentID = found.forwards[len(found.forwards)-1]
	}
	if err := h.keep(document, message.Raw); err != nil {
		return err
	}
	for _, attachment := range body.Attachments {
		if err := h.gatherAttachment(ctx, found, document, attachment); err != nil {
			return err
		}
	}
	return nil
}

// readBody takes the plain text, unless it is only a stub that points to the HTML. Markup and links come from the HTML.
func (h *harvest) readBody(ctx context.Context, body mailbox.Body) (plain doctext.Content, err error) {
	if body.Text != "" {
		if plain, err = h.reader.Read(ctx, doctext.Input{Bytes: []byte(body.Text), MediaType: "text/plain; charset=utf-8"}); err != nil {
			return plain, err
		}
	}
	if body.HTML == "" {
		return plain, nil
	}
	rich, err := h.reader.Read(ctx, htmlInput(body.HTML, ""))
	if err != nil {
		return plain, err
	}
	if 2*len(plain.Text) >= len(rich.Text) {
		rich.Text = plain.Text
	}
	return rich, nil
}

func (h *harvest) gatherAttachment(ctx context.Context, found letter, message schemas.Document, attachment mailbox.Attachment) error {
	found.raw, found.place = attachment.Bytes, found.place+", attachment "+cmp.Or(attachment.Name, attachment.MediaType)
	switch isForward := attachment.MediaType == mailType || hasEnding(attachment.Name, ".eml"); {
	case attachment.Inline && strings.HasPrefix(attachment.MediaType, "image/"), slices.Contains(signatureTypes, attachment.MediaType):
		return nil
	case isForward && len(found.forwards) == maxForwards:
		return h.note(found.record, found.place, failure(reasonBrokenMail, "it lies within more than %d other messages", maxForwards))
	case isForward:
		found.forwards = append(slices.Clone(found.forwards), message.ID)
		return h.gatherLetter(ctx, found)
	}
	text, err := h.read(ctx, doctext.Input{Bytes: attachment.Bytes, MediaType: attachment.MediaType, Name: attachment.Name})
	if err != nil {
		return h.note(found.record, found.place, err)
	}
	hash := replay.Hash(attachment.Bytes)
	document := crawl.NewDocument(crawl.ID(string(message.ID), hash), schemas.DocumentAttachment, hash, text)
	document.ParentID, document.Locator, document.Title = message.ID, attachment.Name, cmp.Or(text.Title, attachment.Name)
	// It was announced when it was sent, however long before that it was designed.
	if message.PublishedAt != "" {
		document.PublishedAt, document.ModifiedAt = message.PublishedAt, ""
	}
	return h.keep(document, attachment.Bytes)
}
