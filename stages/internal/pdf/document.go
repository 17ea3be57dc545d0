package pdf

import (
	"fmt"
	"image"
	"image/draw"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// Document is an open PDF. Its pages count from 1.
type Document struct {
	Pages int

	pdfium pdfium.Pdfium
	handle references.FPDF_DOCUMENT
}

// Info is what a file says about itself.
type Info struct {
	Title, Author, Language string
	Created, Modified       time.Time
}

// Info returns the file's properties. One that cannot be read is empty.
func (d *Document) Info() Info {
	property := func(name string) string {
		text, err := d.pdfium.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: d.handle, Tag: name})
		if err != nil {
			return ""
		}
		return strings.TrimSpace(text.Value)
	}
	info := Info{
		Title: property("Title"), Author: property("Author"),
		Created: parseDate(property("CreationDate")), Modified: parseDate(property("ModDate")),
	}
	if tag, err := d.pdfium.FPDFCatalog_GetLanguage(&requests.FPDFCatalog_GetLanguage{Document: d.handle}); err == nil {
		info.Language = tag.Language
	}
	return info
}

// parseDate reads a date such as "D:20260612093000+04'00'", or returns zero.
func parseDate(text string) time.Time {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "D:"), "'", "")
	text, _, _ = strings.Cut(text, "Z")
	for _, layout := range []string{"20060102150405-0700", "20060102150405-07", "20060102150405", "200601021504", "20060102"} {
		if date, err := time.Parse(layout, text); err == nil {
			return date.UTC()
		}
	}
	return time.Time{}
}

// page names a page to PDFium, which keeps only the latest one loaded.
func (d *Document) page(number int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: number - 1}}
}

// Draw returns an image of a page whose longer side has so many pixels.
func (d *Document) Draw(number, pixels int) (*image.RGBA, error) {
	drawn, err := d.pdfium.RenderPageInPixels(&requests.RenderPageInPixels{Page: d.page(number), Width: pixels, Height: pixels})
	if err != nil {
		return nil, fmt.Errorf("page %d: %w", number, fault(err))
	}
	defer drawn.Cleanup()
	// The pixels lie in PDFium's memory, and may be transparent.
	bounds := drawn.Result.RenderedImage.Bounds()
	paper := image.NewRGBA(bounds)
	draw.Draw(paper, bounds, image.White, image.Point{}, draw.Src)
	draw.Draw(paper, bounds, drawn.Result.RenderedImage, image.Point{}, draw.Over)
	return paper, nil
}

// Links returns the addresses that a page links to.
func (d *Document) Links(number int) []string {
	const maxLinks = 1000
	var addresses []string
	for position := 0; position < maxLinks; {
		found, err := d.pdfium.FPDFLink_Enumerate(&requests.FPDFLink_Enumerate{Page: d.page(number), StartPos: position})
		if err != nil || found.Link == nil || found.NextStartPos == nil {
			break
		}
		position = *found.NextStartPos
		action, err := d.pdfium.FPDFLink_GetAction(&requests.FPDFLink_GetAction{Link: *found.Link})
		if err != nil || action.Action == nil {
			continue
		}
		target, err := d.pdfium.FPDFAction_GetURIPath(&requests.FPDFAction_GetURIPath{Document: d.handle, Action: *action.Action})
		if err == nil && target.URIPath != nil {
			addresses = append(addresses, *target.URIPath)
		}
	}
	return addresses
}
