package finding

import (
	"context"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/grounding"
)

const mostPages = 24

// pages returns the text of each page, and nothing for a document without pages.
func (r *reading) pages() []grounding.Text {
	if r.pageTexts == nil && strings.Contains(r.Document.Text, "\f") {
		for page := range strings.SplitSeq(strings.TrimSuffix(r.Document.Text, "\f"), "\f") {
			r.pageTexts = append(r.pageTexts, grounding.NewText(page))
		}
	}
	return r.pageTexts
}

// readByVision shows a model each page of a PDF, or a picture.
func (r *reading) readByVision(ctx context.Context) error {
	if r.Document.MediaType != "application/pdf" && !strings.HasPrefix(r.Document.MediaType, "image/") {
		return nil
	}
	file, err := r.Bytes()
	if err != nil {
		return err
	}
	count := max(len(r.pages()), 1)
	if count > mostPages {
		r.problem(ReasonPartlyRead, "the vision model read %d of its %d pages", mostPages, count)
	}
	for page := 1; page <= min(count, mostPages); page++ {
		if err := r.readPage(ctx, file, page); err != nil {
			if reason := doctext.ReasonOf(err); reason != "" {
				r.problem(reason, "page %d: %v", page, err)
				return nil
			}
			return r.modelFailed(err)
		}
	}
	return nil
}

func (r *reading) readPage(ctx context.Context, file []byte, page int) error {
	image, err := r.Reader.PageImage(ctx, file, page)
	if err != nil {
		return err
	}
	// A masterplan seldom repeats the name on the cover.
	var named []string
	for _, place := range r.subjects {
		if !place.isInvented && len(place.stated[schemas.FactName]) > 0 {
			named = append(named, place.name)
		}
	}
	request := Request("page", "The brochure names these places elsewhere:\n"+Quoted(strings.Join(named, "\n")))
	request.Images = [][]byte{image}
	answer, err := r.ask(ctx, r.Vision, request, string(image))
	if err != nil {
		return err
	}
	for _, named := range answer.Places {
		place := r.claimedSubject(named.Name, true)
		for _, stated := range withName(named.Name, named.Facts) {
			found := Finding{Method: MethodVision, Page: page}
			if box, isRegion := boxOf(stated.Box); isRegion && place != nil {
				if found.Crop, err = r.Reader.CropBox(ctx, file, page, box); err != nil {
					return err
				}
			}
			r.stateClaim(place, stated, found)
		}
	}
	return nil
}

// boxOf widens a model's region, since models place them roughly.
func boxOf(edges []float64) (doctext.Box, bool) {
	const edgeCount, whole, margin = 4, 1000, 0.04
	if len(edges) != edgeCount {
		return doctext.Box{}, false
	}
	left, top, right, bottom := edges[0]/whole, edges[1]/whole, edges[2]/whole, edges[3]/whole
	box := doctext.Box{Left: max(left-margin, 0), Top: max(top-margin, 0), Right: min(right+margin, 1), Bottom: min(bottom+margin, 1)}
	return box, 0 <= left && left < right && right <= 1 && 0 <= top && top < bottom && bottom <= 1
}
