package layout

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Shape is something on a page that is not text.
type Shape struct {
	Box
	// IsPicture marks an image or a placed drawing. Any other shape is a single path.
	IsPicture bool
}

// Find returns the box around the lines that hold a quotation, by its letters and digits alone.
func (p Page) Find(quotation string) (Box, bool) {
	var all strings.Builder
	ends := make([]int, len(p.Lines))
	for i, line := range p.Lines {
		all.WriteString(bare(line.Text))
		ends[i] = all.Len()
	}
	wanted := bare(quotation)
	start := strings.Index(all.String(), wanted)
	if wanted == "" || start < 0 {
		return Box{}, false
	}
	var found Box
	for i, line := range p.Lines {
		if ends[i] > start {
			found = found.Union(line.Box)
		}
		if ends[i] >= start+len(wanted) {
			break
		}
	}
	return found, true
}

func bare(text string) string {
	return strings.Map(func(char rune) rune {
		const tatweel = 'ـ'
		if char == tatweel || !unicode.IsLetter(char) && !unicode.IsDigit(char) {
			return -1
		}
		return unicode.ToLower(char)
	}, norm.NFKC.String(text))
}

// Around returns a region in which a quotation can be judged: the picture beside it or else its surroundings, and no cut lines.
func (p Page) Around(quotation Box, shapes []Shape) Box {
	// Shares of the page's longer side.
	const context, margin = 0.07, 0.015
	side := max(p.Width, p.Height)
	region := quotation.Union(p.pictureNear(quotation, shapes))
	if region == quotation {
		region = quotation.grown(context * side)
	}
	whole := region
	for _, line := range p.Lines {
		if line.within(region).area() > 0 {
			whole = whole.Union(line.Box)
		}
	}
	return whole.grown(margin * side).within(Box{Right: p.Width, Bottom: p.Height})
}

func (b Box) grown(by float64) Box {
	return Box{b.Left - by, b.Top - by, b.Right + by, b.Bottom + by}
}

// pictureNear returns the largest picture close to a quotation, or the quotation. A path counts if it is the ground of many
// others, as a plan's is. What fills the page is its background.
func (p Page) pictureNear(quotation Box, shapes []Shape) Box {
	const reach, minShare, maxShare, minParts, maxTried = 0.15, 0.04, 0.9, 10, 200
	paper := Box{Right: p.Width, Bottom: p.Height}
	best, bestArea, tried := quotation, minShare*paper.area(), 0
	for _, shape := range shapes {
		box := shape.within(paper)
		if box.area() <= bestArea || box.area() > maxShare*paper.area() || box.Distance(quotation) > reach*max(p.Width, p.Height) {
			continue
		}
		parts := 0
		for _, other := range shapes {
			if box.Union(other.Box) == box {
				parts++
			}
		}
		if shape.IsPicture || parts > minParts {
			best, bestArea = box, box.area()
		}
		if tried++; tried == maxTried {
			break
		}
	}
	return best
}
