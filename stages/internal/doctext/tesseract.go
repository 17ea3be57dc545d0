package doctext

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/draw"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/placegate/placegate/stages/internal/layout"
)

const (
	recognitionTime = time.Minute
	// Each language adds to the time, so of many only English and the first others are used, unless the environment names some.
	maxLanguages      = 4
	languagesVariable = "PLACEGATE_OCR_LANGUAGES"
	// minConfidence, out of 100, is the mean of a line's words below which it is taken for part of a picture.
	minConfidence = 40
)

// tesseract runs the program of that name, if it is on the path.
type tesseract struct {
	once      sync.Once
	languages string
}

func (t *tesseract) isInstalled() bool {
	t.once.Do(func() {
		listing, err := exec.Command("tesseract", "--list-langs").Output()
		if err != nil {
			return
		}
		_, names, _ := strings.Cut(string(listing), "\n")
		installed := strings.Fields(names)
		chosen := slices.DeleteFunc(slices.Clone(installed), func(name string) bool { return name == "osd" || name == "equ" || name == "eng" })
		if chosen = chosen[:min(len(chosen), maxLanguages-1)]; slices.Contains(installed, "eng") {
			chosen = append(chosen, "eng")
		}
		if t.languages = os.Getenv(languagesVariable); t.languages == "" {
			t.languages = strings.Join(chosen, "+")
		}
	})
	return t.languages != ""
}

func (t *tesseract) recognise(ctx context.Context, picture image.Image) (layout.Page, error) {
	const maxPixels = 5000
	paper := onPaper(picture, maxPixels)
	grey := image.NewGray(paper.Rect)
	draw.Draw(grey, grey.Rect, paper, image.Point{}, draw.Src)
	lines, err := runTesseract(ctx, grey, t.languages)
	// With English among its languages, it takes some words of other scripts for Latin scraps.
	if others, hasEnglish := strings.CutSuffix(t.languages, "+eng"); err == nil && hasEnglish && slices.ContainsFunc(lines, isMixed) {
		var second []recognisedLine
		second, err = runTesseract(ctx, grey, others)
		takeSurer(lines, second)
	}
	page := layout.Page{Width: float64(grey.Rect.Dx()), Height: float64(grey.Rect.Dy())}
	for _, line := range lines {
		page.Lines = append(page.Lines, line.Line)
	}
	return page, err
}

// recognisedLine is a line with the mean confidence of its words, out of 100.
type recognisedLine struct {
	layout.Line
	confidence float64
}

// isMixed reports a line with letters of Latin and of another script.
func isMixed(line recognisedLine) bool {
	isLatin := func(char rune) bool { return unicode.Is(unicode.Latin, char) }
	return strings.ContainsFunc(line.Text, isLatin) &&
		strings.ContainsFunc(line.Text, func(char rune) bool { return unicode.IsLetter(char) && !isLatin(char) })
}

// takeSurer gives each mixed line the text of a second reading, if that is the surer.
func takeSurer(lines, second []recognisedLine) {
	for i, line := range lines {
		x, y := (line.Left+line.Right)/2, (line.Top+line.Bottom)/2
		middle := layout.Box{Left: x, Top: y, Right: x, Bottom: y}
		at := slices.IndexFunc(second, func(other recognisedLine) bool { return other.Distance(middle) == 0 })
		if isMixed(line) && at >= 0 && second[at].confidence > line.confidence {
			lines[i].Text = second[at].Text
		}
	}
}

func runTesseract(ctx context.Context, grey *image.Gray, languages string) ([]recognisedLine, error) {
	limited, cancel := context.WithTimeout(ctx, recognitionTime)
	defer cancel()
	command := exec.CommandContext(limited, "tesseract", "stdin", "stdout", "-l", languages, "-c", "tessedit_create_tsv=1")
	// It gets plain pixels, so that it parses nothing of the sender's.
	command.Stdin = bytes.NewReader(append(fmt.Appendf(nil, "P5 %d %d 255\n", grey.Rect.Dx(), grey.Rect.Dy()), grey.Pix...))
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	var complaint bytes.Buffer
	command.Stderr = &complaint
	table, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, faultf(ReasonTooComplex, "Tesseract did not read a page within %.0f seconds", recognitionTime.Seconds())
	case err != nil:
		return nil, faultf(ReasonNeedsOCR, "Tesseract failed (%v): %s", err, strings.Join(strings.Fields(complaint.String()), " "))
	}
	return parseWords(string(table)), nil
}

// The columns of Tesseract's table, which has a row for each paragraph, then for each of its lines, then for each word of that.
const (
	columnLevel, columnLeft, columnTop, columnWidth, columnHeight, columnConfidence, columnText = 0, 6, 7, 8, 9, 10, 11

	levelParagraph, levelLine, levelWord = "3", "4", "5"
)

func parseWords(table string) []recognisedLine {
	var lines []recognisedLine
	var line layout.Line
	var words []string
	confidence, startsParagraph := 0.0, false
	endLine := func() {
		if len(words) > 0 && confidence/float64(len(words)) >= minConfidence {
			line.Text, line.StartsParagraph = strings.Join(words, " "), startsParagraph
			lines, startsParagraph = append(lines, recognisedLine{line, confidence / float64(len(words))}), false
		}
		line, words, confidence = layout.Line{}, nil, 0
	}
	for row := range strings.Lines(table) {
		cells := strings.Split(row, "\t")
		if len(cells) <= columnText {
			continue
		}
		number := func(column int) float64 {
			value, _ := strconv.ParseFloat(cells[column], 64)
			return value
		}
		word := strings.TrimFunc(cells[columnText], func(char rune) bool { return unicode.IsSpace(char) || unicode.Is(unicode.Cf, char) })
		switch level := cells[columnLevel]; {
		case level == levelParagraph || level == levelLine:
			endLine()
			startsParagraph = startsParagraph || level == levelParagraph
		case level == levelWord && word != "":
			left, top := number(columnLeft), number(columnTop)
			line.Box = line.Union(layout.Box{Left: left, Top: top, Right: left + number(columnWidth), Bottom: top + number(columnHeight)})
			words, confidence = append(words, word), confidence+number(columnConfidence)
		}
	}
	endLine()
	return lines
}
