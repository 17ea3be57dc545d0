package collect

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/mailbox"
	"github.com/placegate/placegate/stages/internal/replay"
)

func hasEnding(name string, endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(name)))
}

func isMailFile(name string) bool {
	return hasEnding(name, ".eml", ".mbox")
}

func (h *harvest) gatherFile(ctx context.Context, file localFile) error {
	kept, err := h.env.Input(file.Path)
	switch {
	case err != nil:
		return err
	case h.source.Submissions != "":
		return h.gatherSubmissions(file, kept)
	case h.source.Mail != "" || isMailFile(file.Name):
		return h.gatherMailFile(ctx, file, kept)
	}
	id := crawl.ID(h.name, file.Name)
	if hash, err := h.env.InputHash(file.Path); err != nil || h.carry(id, hash) {
		return err
	}
	content, err := os.ReadFile(kept)
	if err != nil {
		return err
	}
	input := doctext.Input{Bytes: content, Name: file.Name}
	if hasEnding(file.Name, ".mhtml", ".mht") {
		input = savedPage(input)
	}
	text, err := h.read(ctx, input)
	if err != nil {
		return h.note(file.Name, file.Path, err)
	}
	document := crawl.NewDocument(id, schemas.DocumentFile, replay.Hash(content), text)
	document.Locator = file.Name
	if claimed := cmp.Or(text.CanonicalURL, input.URL); crawl.Host(claimed) != "" {
		document.URL = fetch.Redact(claimed)
	}
	return h.keep(document, content)
}

// savedPage returns the page within an MHTML file, or the file as it is if it holds none.
func savedPage(file doctext.Input) doctext.Input {
	message, err := mailbox.Open(file.Bytes)
	if err != nil {
		return file
	}
	if page := message.Body().HTML; page != "" {
		return htmlInput(page, message.SavedFrom())
	}
	return file
}

func htmlInput(page, address string) doctext.Input {
	return doctext.Input{Bytes: []byte(page), MediaType: "text/html; charset=utf-8", URL: address}
}

// reading is the record of a PDF or an image.
type reading struct {
	Content doctext.Content `json:"content"`
	Failure *crawl.Failure  `json:"failure,omitempty"`
}

// read returns a document's content. That of a PDF or an image is recorded, since it is slow to get and depends on the machine.
func (n *night) read(ctx context.Context, input doctext.Input) (doctext.Content, error) {
	const headBytes = 1024
	head := input.Bytes[:min(len(input.Bytes), headBytes)]
	if strings.HasPrefix(http.DetectContentType(head), "text/") && !bytes.Contains(head, []byte("%PDF-")) {
		return n.reader.Read(ctx, input)
	}
	request, policy := textKey(replay.Hash(input.Bytes)), replay.Local
	if known := replay.Known[reading](n.store, request); known != nil && known.Failure != nil && !known.Failure.Lasting {
		policy = replay.Fresh
	}
	kept, err := replay.Ask(n.store, request, policy, func(*reading) (reading, error) {
		content, err := n.reader.Read(ctx, input)
		if failure := crawl.AsFailure(err); failure != nil {
			return reading{Failure: failure}, nil //nolint:nilerr // The failure is recorded.
		}
		return reading{Content: content}, err
	})
	if kept.Failure != nil {
		return kept.Content, kept.Failure
	}
	return kept.Content, err
}
