package doctext

import (
	"bytes"
	"context"
	"image"
	"strings"

	"github.com/placegate/placegate/stages/internal/htmltext"
	"github.com/placegate/placegate/stages/internal/layout"
	"github.com/placegate/placegate/stages/internal/pdf"
)

const (
	maxPages = 1000
	// maxScannedPages is how many pages of one file are recognised. Later ones stay empty.
	maxScannedPages = 20
	// A page with fewer letters may be a scan on which only a number or a date is stamped.
	minLetters = 25
	// scanPixels gives an A4 page 240 dots an inch.
	scanPixels = 2800
)

func (r *Reader) readPDF(ctx context.Context, file []byte) (Content, error) {
	var content Content
	var pages []layout.Page
	err := r.engine.With(ctx, file, r.allowed, func(document *pdf.Document) (err error) {
		content, pages, err = textLayer(document)
		return err
	})
	if err != nil {
		return Content{}, err
	}
	var text strings.Builder
	scanned, letters := 0, 0
	for i, page := range pages {
		if page.Letters() < minLetters && scanned < maxScannedPages && r.tesseract.isInstalled() {
			scanned++
			recognised, err := r.recognisePage(ctx, file, i+1)
			if err != nil {
				return Content{}, err
			}
			if isBetter(recognised, page) {
				page, content.Recognised = recognised, true
			}
		}
		letters += page.Letters()
		text.WriteString(page.Text() + "\f")
	}
	content.Text = text.String()
	content.Links = webAddresses(append(content.Links, writtenAddress.FindAllString(content.Text, maxLinks)...))
	content.AllLinks = content.Links
	if letters == 0 && !r.tesseract.isInstalled() {
		return content, faultf(ReasonNeedsOCR, "the PDF has no text layer; install Tesseract to read it")
	}
	return content, nil
}

func textLayer(document *pdf.Document) (Content, []layout.Page, error) {
	if document.Pages > maxPages {
		return Content{}, nil, faultf(ReasonTooLarge, "the PDF has %d pages, and the most is %d", document.Pages, maxPages)
	}
	info := document.Info()
	content := Content{
		Title: info.Title, Author: info.Author, Language: htmltext.Language(info.Language), Published: info.Created, Modified: info.Modified,
	}
	pages, size := make([]layout.Page, document.Pages), 0
	for i := range pages {
		var err error
		if pages[i], err = document.Text(i + 1); err != nil {
			return Content{}, nil, err
		}
		if size += len(pages[i].Text()); size > maxTextBytes {
			return Content{}, nil, faultf(ReasonTooLarge, "the PDF has over %d MiB of text", maxTextBytes>>20)
		}
		content.Links = append(content.Links, document.Links(i+1)...)
	}
	return content, pages, nil
}

// isBetter reports that recognition found far more on a page than its text layer has.
func isBetter(recognised, layer layout.Page) bool {
	return recognised.Letters() > 2*layer.Letters()
}

func (r *Reader) recognisePage(ctx context.Context, file []byte, number int) (layout.Page, error) {
	var scan image.Image
	err := r.engine.With(ctx, file, r.allowed, func(document *pdf.Document) (err error) {
		if !document.IsBlank(number) {
			scan, err = document.Draw(number, scanPixels)
		}
		return err
	})
	if err != nil || scan == nil {
		return layout.Page{}, err
	}
	return r.tesseract.recognise(ctx, scan)
}

func (r *Reader) readImage(ctx context.Context, file []byte) (Content, error) {
	picture, err := decodeImage(file)
	if err != nil {
		return Content{}, err
	}
	if !r.tesseract.isInstalled() {
		return Content{}, faultf(ReasonNeedsOCR, "it is an image; install Tesseract to read it")
	}
	page, err := r.tesseract.recognise(ctx, picture)
	return Content{Text: page.Text(), Recognised: true}, err
}

// decodeImage checks an image's size before it unpacks it.
func decodeImage(file []byte) (image.Image, error) {
	const maxPixels = 64_000_000
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err == nil && size.Width*size.Height > maxPixels {
		return nil, faultf(ReasonTooLarge, "the image has over %d million pixels", maxPixels/1_000_000)
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil || picture.Bounds().Empty() {
		return nil, faultf(ReasonDamaged, "the image is damaged")
	}
	return picture, nil
}
