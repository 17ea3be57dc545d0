package doctext

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/placegate/placegate/stages/internal/textfile"
)

// sampleBytes is how much of a text is searched for a declaration of its charset, or used to guess one.
const sampleBytes = 64 << 10

var declaredCharset = regexp.MustCompile(`(?i)<(?:meta\s[^>]*charset|\?xml\s[^>]*encoding)\s*=\s*["']?\s*([\w:.-]+)`)

// decode returns a text in UTF-8.
func decode(input Input, mediaType string) (string, error) {
	encoding, err := encodingOf(input, mediaType)
	if errors.Is(err, textfile.ErrBinary) {
		return "", faultf(ReasonUnsupported, "it is not text")
	} else if err != nil {
		return "", faultf(ReasonDamaged, "its encoding is neither declared nor plain to see; save it as UTF-8")
	}
	text, err := io.ReadAll(encoding.Decode(bytes.NewReader(input.Bytes)))
	if err != nil {
		return "", faultf(ReasonDamaged, "its text cannot be decoded: %v", err)
	}
	return strings.ToValidUTF8(string(text), "\ufffd"), nil
}

// encodingOf believes bytes that can only be Unicode, then the header, then the page, and at last guesses. Servers send
// Latin-1 and UTF-8 by default, so those yield to a page's own word.
func encodingOf(input Input, mediaType string) (textfile.Encoding, error) {
	sample := input.Bytes[:min(len(input.Bytes), sampleBytes)]
	labels := []string{claimedCharset(input.MediaType)}
	if match := declaredCharset.FindSubmatch(sample); match != nil && mediaType == typeHTML {
		labels = append(labels, string(match[1]))
	}
	labels = legacyCharsets(labels)
	if len(labels) > 1 && labels[0] == "windows-1252" {
		labels = labels[1:]
	}
	isWide := bytes.HasPrefix(sample, []byte("\xff\xfe")) || bytes.HasPrefix(sample, []byte("\xfe\xff"))
	if len(labels) > 0 && !isWide && (!utf8.Valid(input.Bytes) || labels[0] == "iso-2022-jp") {
		return textfile.Named(labels[0])
	}
	encoding, err := textfile.Detect(bytes.NewReader(input.Bytes))
	if errors.Is(err, textfile.ErrUnknownEncoding) {
		return guessEncoding(sample, mediaType)
	}
	if errors.Is(err, textfile.ErrBinary) && mediaType == typeHTML && utf8.Valid(input.Bytes) {
		return textfile.Named("utf-8") // A browser passes over stray control characters.
	}
	return encoding, err
}

// legacyCharsets returns the standard names of those labels that name an encoding other than Unicode's.
func legacyCharsets(labels []string) []string {
	var names []string
	for _, label := range labels {
		if charset, err := htmlindex.Get(label); err == nil {
			if name, _ := htmlindex.Name(charset); !strings.HasPrefix(name, "utf-") && name != "replacement" {
				names = append(names, name)
			}
		}
	}
	return names
}

func guessEncoding(sample []byte, mediaType string) (textfile.Encoding, error) {
	detector := chardet.NewTextDetector()
	if mediaType == typeHTML {
		detector = chardet.NewHtmlDetector()
	}
	guesses, err := detector.DetectAll(sample)
	if err != nil {
		return textfile.Encoding{}, err
	}
	// Its guesses come in no fixed order where they tie.
	best := slices.MinFunc(guesses, func(a, b chardet.Result) int {
		if a.Confidence != b.Confidence {
			return b.Confidence - a.Confidence
		}
		return strings.Compare(a.Charset, b.Charset)
	})
	return textfile.Named(strings.Replace(best.Charset, "GB-18030", "gb18030", 1))
}
