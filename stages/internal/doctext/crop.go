package doctext

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	_ "image/gif"  // for image.Decode
	_ "image/jpeg" // likewise
	"image/png"
	"slices"
	"sync"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/tiff" // likewise
	_ "golang.org/x/image/webp" // likewise

	"github.com/placegate/placegate/stages/internal/layout"
	"github.com/placegate/placegate/stages/internal/pdf"
)

// pagePixels is the longer side of a page's image. Small print can be read at that size, and vision models take no more.
const pagePixels = 1500

// Box is a region of a page, in shares of its width and height from the top left corner.
type Box struct {
	Left, Top, Right, Bottom float64
}

// PageImage returns a PNG of a page of a PDF, or of an image. Pages count from 1.
func (r *Reader) PageImage(ctx context.Context, document []byte, page int) ([]byte, error) {
	return r.CropBox(ctx, document, page, Box{Right: 1, Bottom: 1})
}

// CropBox returns a PNG of a region of a page.
func (r *Reader) CropBox(ctx context.Context, document []byte, page int, box Box) ([]byte, error) {
	drawn, err := r.page(ctx, document, page)
	if err != nil {
		return nil, withReason(err)
	}
	region := drawn.pixels(layout.Box(box), 1, 1).Intersect(drawn.image.Rect)
	if region.Empty() {
		return nil, fmt.Errorf("the region %v is not on the page", box)
	}
	return encodePNG(drawn.image.SubImage(region))
}

// Crop returns a PNG of the region of a page that holds a snippet, which it outlines, and of the picture beside that, if any.
func (r *Reader) Crop(ctx context.Context, document []byte, page int, snippet string) ([]byte, error) {
	drawn, err := r.page(ctx, document, page)
	if err != nil {
		return nil, withReason(err)
	}
	text, shapes := drawn.text, drawn.shapes
	quoted, found := text.Find(snippet)
	if !found && text.Letters() < minLetters && r.tesseract.isInstalled() {
		if text, err = r.recognised(ctx, document, drawn); err != nil {
			return nil, withReason(err)
		}
		shapes = nil
		quoted, found = text.Find(snippet)
	}
	if !found {
		return nil, ErrNoSnippet
	}
	crop := image.NewRGBA(drawn.pixels(text.Around(quoted, shapes), text.Width, text.Height).Intersect(drawn.image.Rect))
	draw.Draw(crop, crop.Rect, drawn.image, crop.Rect.Min, draw.Src)
	outline(crop, drawn.pixels(quoted, text.Width, text.Height))
	return encodePNG(crop)
}

func outline(canvas *image.RGBA, box image.Rectangle) {
	const clearance, thickness = 5, 3
	pen := image.NewUniform(color.RGBA{R: 0xe8, G: 0x59, B: 0x0c, A: 0xff})
	inner := box.Inset(-clearance)
	outer := inner.Inset(-thickness)
	for _, side := range []image.Rectangle{
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y),
		image.Rect(outer.Min.X, outer.Min.Y, inner.Min.X, outer.Max.Y), image.Rect(inner.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y),
	} {
		draw.Draw(canvas, side, pen, image.Point{}, draw.Src)
	}
}

func encodePNG(picture image.Image) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}

// onPaper lays a picture on white, and shrinks it until its longer side has at most so many pixels.
func onPaper(picture image.Image, pixels int) *image.RGBA {
	size := picture.Bounds().Size()
	if longer := max(size.X, size.Y); longer > pixels {
		size = image.Pt(max(1, size.X*pixels/longer), max(1, size.Y*pixels/longer))
	}
	paper := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	if size == picture.Bounds().Size() {
		draw.Draw(paper, paper.Rect, picture, picture.Bounds().Min, draw.Over)
	} else {
		draw.BiLinear.Scale(paper, paper.Rect, picture, picture.Bounds(), draw.Over, nil)
	}
	return paper
}

// drawnPage is a page with all that a crop of it needs.
type drawnPage struct {
	document [sha256.Size]byte
	number   int
	image    *image.RGBA
	text     layout.Page
	shapes   []layout.Shape

	mutex      sync.Mutex
	recognised *layout.Page
}

// pixels places a box of a page that is so wide and high.
func (p *drawnPage) pixels(box layout.Box, width, height float64) image.Rectangle {
	across, down := float64(p.image.Rect.Dx())/width, float64(p.image.Rect.Dy())/height
	return image.Rect(int(box.Left*across), int(box.Top*down), int(box.Right*across), int(box.Bottom*down))
}

// drawnPages keeps the latest pages, since each gives several crops.
type drawnPages struct {
	mutex sync.Mutex
	pages []*drawnPage
}

func (d *drawnPages) find(document [sha256.Size]byte, number int) *drawnPage {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if i := slices.IndexFunc(d.pages, func(page *drawnPage) bool { return page.document == document && page.number == number }); i >= 0 {
		return d.pages[i]
	}
	return nil
}

func (d *drawnPages) add(page *drawnPage) {
	const kept = 8
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.pages = append([]*drawnPage{page}, d.pages[:min(len(d.pages), kept-1)]...)
}

func (r *Reader) page(ctx context.Context, file []byte, number int) (*drawnPage, error) {
	page := &drawnPage{document: sha256.Sum256(file), number: number}
	if known := r.drawn.find(page.document, number); known != nil {
		return known, nil
	}
	mediaType := mediaTypeOf(Input{Bytes: file})
	if err := checkSize(file, mediaType); err != nil {
		return nil, err
	}
	var err error
	if isImage(mediaType) {
		var picture image.Image
		if picture, err = decodeImage(file); err == nil {
			page.image = onPaper(picture, pagePixels)
		}
	} else {
		err = r.engine.With(ctx, file, r.allowed, page.drawFrom)
	}
	if err != nil {
		return nil, err
	}
	r.drawn.add(page)
	return page, nil
}

func (p *drawnPage) drawFrom(document *pdf.Document) (err error) {
	if p.number < 1 || p.number > document.Pages {
		return fmt.Errorf("there is no page %d of %d", p.number, document.Pages)
	}
	if p.text, err = document.Text(p.number); err != nil {
		return err
	}
	if p.shapes, err = document.Shapes(p.number); err != nil {
		return err
	}
	p.image, err = document.Draw(p.number, pagePixels)
	return err
}

// recognised returns a page's text as Read recognised it.
func (r *Reader) recognised(ctx context.Context, file []byte, page *drawnPage) (text layout.Page, err error) {
	page.mutex.Lock()
	defer page.mutex.Unlock()
	if page.recognised != nil {
		return *page.recognised, nil
	}
	if picture, notImage := decodeImage(file); notImage == nil {
		text, err = r.tesseract.recognise(ctx, picture)
	} else {
		text, err = r.recognisePage(ctx, file, page.number)
	}
	if err == nil {
		page.recognised = &text
	}
	return text, err
}
