package crawl

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"mime"
	"regexp"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/textfile"
)

// maxNesting is generous, since each unclosed <br> of a careless feed counts.
const maxNesting = 10_000

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding=["']([\w.:-]+)["'][^>]*>`)

// asUTF8 decodes a feed or a sitemap. Bytes that are Unicode outrank its header, and that outranks its own declaration,
// which is dropped.
func asUTF8(got *download) []byte {
	_, parameters, _ := mime.ParseMediaType(got.ContentType)
	names := []string{parameters["charset"]}
	if declared := declaredEncoding.FindSubmatch(got.body); declared != nil {
		names = append(names, string(declared[1]))
	}
	encoding, err := textfile.Detect(bytes.NewReader(got.body))
	isInDoubt := err != nil || encoding.Guess != ""
	for _, name := range slices.Backward(names) {
		if named, err := textfile.Named(name); err == nil && isInDoubt && !strings.EqualFold(name, "utf-8") {
			encoding = named
		}
	}
	text, _ := io.ReadAll(encoding.Decode(bytes.NewReader(got.body))) // Decoding replaces what it cannot read.
	return text[len(declaredEncoding.Find(text)):]
}

func newXMLDecoder(text []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// Files that people write hold bare ampersands.
	decoder.Strict = false
	return decoder
}

// checkNesting reports XML so deep that a parser would run out of memory. It leaves other faults to the parser.
func checkNesting(text []byte) error {
	decoder, depth := newXMLDecoder(text), 0
	for token, err := decoder.RawToken(); err == nil && depth <= maxNesting; token, err = decoder.RawToken() {
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth = max(depth-1, 0)
		}
	}
	if depth > maxNesting {
		return fmt.Errorf("its elements are more than %d deep", maxNesting)
	}
	return nil
}

func nextElement(decoder *xml.Decoder) (xml.StartElement, error) {
	for {
		token, err := decoder.Token()
		if element, isStart := token.(xml.StartElement); isStart || err != nil {
			return element, err
		}
	}
}
