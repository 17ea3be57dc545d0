package pdf

import (
	"errors"
	"fmt"
	"math"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/placegate/placegate/stages/internal/layout"
)

const (
	maxPageCharacters = 100_000
	maxPageObjects    = 20_000
)

// frame turns a page's own coordinates into points from the top left corner of the page as it is shown.
type frame struct {
	width, height float64
	// x and y hold the factors of the page's x and y, and an offset.
	x, y [3]float64
}

func (d *Document) frame(number int) (frame, error) {
	size, err := d.pdfium.GetPageSize(&requests.GetPageSize{Page: d.page(number)})
	if err != nil {
		return frame{}, err
	}
	// PDFium answers in whole pixels, so ask in small ones, at three corners of a square.
	const perPoint, side = 100, 1000
	var xs, ys [3]float64
	for i, corner := range [3][2]float64{{side, 0}, {0, side}, {0, 0}} {
		at, err := d.pdfium.FPDF_PageToDevice(&requests.FPDF_PageToDevice{
			Page: d.page(number), SizeX: int(size.Width * perPoint), SizeY: int(size.Height * perPoint), PageX: corner[0], PageY: corner[1],
		})
		if err != nil {
			return frame{}, err
		}
		xs[i], ys[i] = float64(at.DeviceX)/perPoint, float64(at.DeviceY)/perPoint
	}
	factors := func(at [3]float64) [3]float64 {
		return [3]float64{(at[0] - at[2]) / side, (at[1] - at[2]) / side, at[2]}
	}
	return frame{width: size.Width, height: size.Height, x: factors(xs), y: factors(ys)}, nil
}

func (f frame) point(x, y float64) (float64, float64) {
	return f.x[0]*x + f.x[1]*y + f.x[2], f.y[0]*x + f.y[1]*y + f.y[2]
}

func (f frame) box(left, bottom, right, top float32) layout.Box {
	x1, y1 := f.point(float64(left), float64(bottom))
	x2, y2 := f.point(float64(right), float64(top))
	return layout.Box{Left: min(x1, x2), Top: min(y1, y2), Right: max(x1, x2), Bottom: max(y1, y2)}
}

// Text returns a page's text layer.
func (d *Document) Text(number int) (layout.Page, error) {
	shown, err := d.frame(number)
	if err != nil {
		return layout.Page{}, fmt.Errorf("page %d: %w", number, fault(err))
	}
	glyphs, err := d.glyphs(number, shown)
	if err != nil {
		return layout.Page{}, fmt.Errorf("page %d: %w", number, fault(err))
	}
	return layout.Page{Width: shown.width, Height: shown.height, Lines: layout.Lines(glyphs)}, nil
}

func (d *Document) glyphs(number int, shown frame) ([]layout.Glyph, error) {
	loaded, err := d.pdfium.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: d.page(number)})
	if err != nil {
		return nil, err
	}
	text := loaded.TextPage
	count, err := d.pdfium.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text})
	if err != nil {
		return nil, err
	}
	if count.Count > maxPageCharacters {
		return nil, fmt.Errorf("%w: it has over %d characters on a page", ErrTooComplex, maxPageCharacters)
	}
	var glyphs []layout.Glyph
	var drawn layout.Glyph // the last that takes room
	paper := layout.Box{Right: shown.width, Bottom: shown.height}
	for index := range count.Count {
		glyph, err := d.glyph(text, index, shown, drawn)
		if err != nil {
			return nil, err
		}
		if glyph.Left < glyph.Right {
			drawn = glyph
		}
		last := len(glyphs) - 1
		switch {
		case last >= 0 && utf16.IsSurrogate(glyphs[last].Char) && utf16.IsSurrogate(glyph.Char):
			glyphs[last].Char = utf16.DecodeRune(glyphs[last].Char, glyph.Char)
		case unicode.IsSpace(glyph.Char) || paper.Distance(glyph.Box) == 0:
			glyphs = append(glyphs, glyph)
		}
	}
	_, err = d.pdfium.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text})
	return glyphs, err
}

// glyph reads a character. Each question to PDFium is slow, so one that runs on from another takes that one's setting.
func (d *Document) glyph(text references.FPDF_TEXTPAGE, index int, shown frame, before layout.Glyph) (layout.Glyph, error) {
	code, err := d.pdfium.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: index})
	if err != nil {
		return layout.Glyph{}, err
	}
	box, err := d.pdfium.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: index})
	if err != nil {
		return layout.Glyph{}, err
	}
	glyph := before
	glyph.Char, glyph.Box = rune(code.Unicode), shown.box(box.Rect.Left, box.Rect.Bottom, box.Rect.Right, box.Rect.Top)
	// PDFium gives this code for a hyphen that ends a line.
	const breakingHyphen = 2
	if glyph.Char == breakingHyphen {
		glyph.Char = '-'
	}
	runsOn := glyph.Top == before.Top && glyph.Bottom == before.Bottom && !before.Turned
	// The box of a mark or a joined letter says little of its origin.
	const firstMark = '\u0300'
	if runsOn && glyph.Char < firstMark && glyph.Left > before.Left || unicode.IsSpace(glyph.Char) && glyph.Left == glyph.Right {
		glyph.X = glyph.Left
		return glyph, nil
	}
	origin, err := d.pdfium.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: text, Index: index})
	if err != nil {
		return layout.Glyph{}, err
	}
	if glyph.X, glyph.Y = shown.point(origin.X, origin.Y); runsOn {
		return glyph, nil
	}
	size, sizeErr := d.pdfium.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: text, Index: index})
	placed, placedErr := d.pdfium.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: text, Index: index})
	if err := errors.Join(sizeErr, placedErr); err != nil {
		return layout.Glyph{}, err
	}
	const maxSlope = 0.05
	aheadX, aheadY := shown.point(origin.X+float64(placed.Matrix.A), origin.Y+float64(placed.Matrix.B))
	glyph.Turned = math.Abs(aheadY-glyph.Y) > maxSlope*(aheadX-glyph.X)
	glyph.Size = math.Abs(size.FontSize) * math.Hypot(float64(placed.Matrix.C), float64(placed.Matrix.D))
	return glyph, nil
}

// IsBlank reports a page with nothing on it.
func (d *Document) IsBlank(number int) bool {
	count, err := d.pdfium.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: d.page(number)})
	return err == nil && count.Count == 0
}

// Shapes returns what a page shows besides text.
func (d *Document) Shapes(number int) ([]layout.Shape, error) {
	shown, err := d.frame(number)
	if err != nil {
		return nil, fault(err)
	}
	count, err := d.pdfium.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: d.page(number)})
	if err != nil {
		return nil, fault(err)
	}
	var shapes []layout.Shape
	for index := range min(count.Count, maxPageObjects) {
		object, err := d.pdfium.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: d.page(number), Index: index})
		if err != nil {
			return nil, fault(err)
		}
		kind, kindErr := d.pdfium.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		bounds, boundsErr := d.pdfium.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if kindErr == nil && boundsErr == nil && kind.Type != enums.FPDF_PAGEOBJ_TEXT {
			shapes = append(shapes, layout.Shape{
				Box:       shown.box(bounds.Left, bounds.Bottom, bounds.Right, bounds.Top),
				IsPicture: kind.Type == enums.FPDF_PAGEOBJ_IMAGE || kind.Type == enums.FPDF_PAGEOBJ_FORM,
			})
		}
	}
	return shapes, nil
}
