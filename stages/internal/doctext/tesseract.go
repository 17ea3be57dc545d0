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
	recognitionTime = 2 * time.Minute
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
	grey, size := image.NewGray(paper.Rect), paper.Rect.Size()
	draw.Draw(grey, grey.Rect, paper, image.Point{}, draw.Src)
	limited, cancel := context.WithTimeout(ctx, recognitionTime)
	defer cancel()
	command := exec.CommandContext(limited, "tesseract", "stdin", "stdout", "-l", t.languages, "-c", "tessedit_create_tsv=1")
	// It gets plain pixels, so that it parses nothing of the sender's.
	command.Stdin = bytes.NewReader(append(fmt.Appendf(nil, "P5 %d %d 255\n", size.X, size.Y), grey.Pix...))
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	var complaint bytes.Buffer
	command.Stderr = &complaint
	table, err := command.Output()
	switch {
	case ctx.Err() != nil:
		return layout.Page{}, ctx.Err()
	case limited.Err() != nil:
		return layout.Page{}, faultf(ReasonTooComplex, "Tesseract did not read a page within %.0f seconds", recognitionTime.Seconds())
	case err != nil:
		return layout.Page{}, faultf(ReasonNeedsOCR, "Tesseract failed (%v): %s", err, strings.Join(strings.Fields(complaint.String()), " "))
	}
	return layout.Page{Width: float64(size.X), Height: float64(size.Y), Lines: parseWords(string(table))}, nil
}

// The columns of Tesseract's table, which has a row for each paragraph, then for each of its lines, then for each word of that.
const (
	columnLevel, columnLeft, columnTop, columnWidth, columnHeight, columnConfidence, columnText = 0, 6, 7, 8, 9, 10, 11

	levelParagraph, levelLine, levelWord = "3", "4", "5"
)

func parseWords(table string) []layout.Line {
	var lines []layout.Line
	var line layout.Line
	var words []string
	confidence, startsParagraph := 0.0, false
	endLine := func() {
		if len(words) > 0 && confidence/float64(len(words)) >= minConfidence {
			line.Text, line.StartsParagraph = strings.Join(words, " "), startsParagraph
			lines, startsParagraph = append(lines, line), false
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
