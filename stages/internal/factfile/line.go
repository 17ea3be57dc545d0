package factfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/factscore"
	"github.com/placegate/placegate/stages/internal/fields"
)

// maxKeyLength is the most characters in an id or a subject.
const maxKeyLength = 256

var tiers = []schemas.Tier{schemas.TierPrimary, schemas.TierReputable, schemas.TierUnknown, schemas.TierLow}

// Document is a line that describes a source.
type Document struct {
	ID  Scalar `json:"id"`
	URL string `json:"url,omitempty"`
	// Title and Tier are shown with its snippets.
	Title string       `json:"title,omitempty"`
	Tier  schemas.Tier `json:"tier,omitempty"`
	// File is a copy of the document. Its path starts at the fact file's folder.
	File string `json:"file,omitempty"`
	// Text is what snippets are looked for in. By default it is the text of File.
	Text            string   `json:"text,omitempty"`
	Channel         string   `json:"channel,omitempty"`
	Family          string   `json:"family,omitempty"`
	Date            string   `json:"date,omitempty"`
	Cites           []Scalar `json:"cites,omitempty"`
	Licence         string   `json:"licence,omitempty"`
	Redistributable *bool    `json:"redistributable,omitempty"`

	// Line and Published, which is the Date as a day, are set by Read.
	Line      int       `json:"-"`
	Published time.Time `json:"-"`
}

// Fact is a line that says what a document states. Read normalises its value.
type Fact struct {
	Subject  Scalar           `json:"subject"`
	Field    schemas.FactType `json:"field"`
	Value    Scalar           `json:"value"`
	Language string           `json:"language,omitempty"`
	Document Scalar           `json:"document"`
	Snippet  string           `json:"snippet,omitempty"`
	// Crop is an image of the region that states it. Its path starts at the fact file's folder.
	Crop string `json:"crop,omitempty"`
	// Confidence is a level such as "high", or a measured accuracy.
	Confidence Scalar `json:"confidence,omitempty"`
	// Demotion is the bits that a reviewer takes off, for a Reason.
	Demotion json.Number `json:"demotion,omitempty"`
	Reason   string      `json:"reason,omitempty"`

	// Line, and the numbers that Confidence and Demotion stand for, are set by Read.
	Line         int     `json:"-"`
	Accuracy     float64 `json:"-"`
	DemotionBits float64 `json:"-"`
}

// Scalar is a string that may be written as a number.
type Scalar string

// UnmarshalJSON keeps a number's digits as they are written, and trims a string.
func (s *Scalar) UnmarshalJSON(raw []byte) error {
	var text string
	if raw[0] == '-' || '0' <= raw[0] && raw[0] <= '9' {
		text = string(raw)
	} else if err := json.Unmarshal(raw, &text); err != nil {
		return err
	}
	*s = Scalar(strings.TrimSpace(text))
	return nil
}

func checkKey(name string, key Scalar) error {
	switch {
	case key == "":
		return fmt.Errorf("it has no %q", name)
	case utf8.RuneCountInString(string(key)) > maxKeyLength || strings.ContainsFunc(string(key), unicode.IsControl):
		return fmt.Errorf("its %q must be one line of at most %d characters", name, maxKeyLength)
	}
	return nil
}

// keyword lets "Opening hours" stand for "opening_hours".
func keyword(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, "-", " "))), "_")
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}

func (d *Document) check() error {
	d.Channel, d.URL, d.File = cmp.Or(keyword(d.Channel), channels.Mention), strings.TrimSpace(d.URL), strings.TrimSpace(d.File)
	if err := cmp.Or(checkKey("id", d.ID), channels.Check(d.Channel)); err != nil {
		return err
	}
	if d.URL != "" && !isWebAddress(d.URL) {
		return fmt.Errorf("its url %q is not an http or https address", d.URL)
	}
	if d.Tier = schemas.Tier(keyword(string(d.Tier))); d.Tier != "" && !slices.Contains(tiers, d.Tier) {
		return fmt.Errorf("its tier is one of %v, not %q", tiers, d.Tier)
	}
	if d.Date = strings.TrimSpace(d.Date); d.Date == "" {
		return nil
	}
	var err error
	if d.Published, err = fields.ParseDay(d.Date); err != nil {
		return fmt.Errorf("its date is %q, but %w", d.Date, err)
	}
	return nil
}

func (f *Fact) check() error {
	f.Field, f.Crop = schemas.FactType(keyword(string(f.Field))), strings.TrimSpace(f.Crop)
	if err := cmp.Or(checkKey("subject", f.Subject), checkKey("field", Scalar(f.Field)), checkKey("document", f.Document)); err != nil {
		return err
	}
	field, err := fields.Find(f.Field)
	if err != nil {
		return err
	}
	value, err := field.Normalise(string(f.Value))
	if err != nil {
		return err
	}
	f.Value = Scalar(value)
	if utf8.RuneCountInString(f.Snippet) > fields.MaxLength {
		return fmt.Errorf("its snippet is longer than %d characters", fields.MaxLength)
	}
	if f.DemotionBits, err = cmp.Or(f.Demotion, "0").Float64(); err != nil {
		return fmt.Errorf("its demotion %s is out of range", f.Demotion)
	}
	return cmp.Or(f.checkLanguage(), f.checkConfidence())
}

func (f *Fact) checkLanguage() error {
	// Only a name has a language of its own. Any other value is the same in all.
	if f.Language = strings.TrimSpace(f.Language); f.Language == "" || f.Field != schemas.FactName && f.Field != schemas.FactAlias {
		f.Language = ""
		return nil
	}
	tag, err := language.Raw.Parse(f.Language)
	if err != nil {
		return fmt.Errorf("its language %q is not a code such as ar or zh-Hant", f.Language)
	}
	f.Language = tag.String()
	return nil
}

func (f *Fact) checkConfidence() error {
	f.Confidence, f.Accuracy = Scalar(strings.ToLower(string(f.Confidence))), 1
	if f.Confidence == "" {
		return nil
	}
	accuracy, isLevel := factscore.Accuracy(string(f.Confidence))
	if !isLevel {
		var err error
		if accuracy, err = strconv.ParseFloat(string(f.Confidence), 64); err != nil || !(0 < accuracy && accuracy <= 1) {
			return fmt.Errorf("its confidence is high, medium, low, or an accuracy above 0 and up to 1, not %q", f.Confidence)
		}
	}
	f.Accuracy = accuracy
	return nil
}
