package post

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/stages/internal/textfile"
)

const (
	// maxArticleBytes lets an approval, which holds the text three times, fit in a line of the ledger.
	maxArticleBytes = 256 << 10
	// maxBlockBytes bounds the parser's time, which is quadratic in a paragraph of unclosed brackets.
	maxBlockBytes = 32 << 10
)

var frontMatterPattern = regexp.MustCompile(`(?ms)\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$`)

// frontMatter has the keys that a post takes. Others, such as a site generator's, are ignored and never sent.
type frontMatter struct {
	Title       line  `yaml:"title"`
	Slug        line  `yaml:"slug"`
	SEOTitle    line  `yaml:"seo_title"`
	Description line  `yaml:"description"`
	Excerpt     line  `yaml:"excerpt"`
	Tags        terms `yaml:"tags"`
	Categories  terms `yaml:"categories"`
}

// line is text on one line.
type line string

func (l *line) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return errors.New("a title, slug or description must be text")
	}
	*l = line(oneLine(node.Value))
	return nil
}

// terms are written as a list, or with commas.
type terms []string

func (t *terms) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return node.Decode((*[]string)(t))
	}
	*t = strings.FieldsFunc(node.Value, func(char rune) bool { return strings.ContainsRune(",،、，", char) })
	return nil
}

// readArticle splits an article. A first heading that gives or repeats the title is taken out of the body.
func readArticle(saved string) (frontMatter, document, *Fault) {
	var front frontMatter
	text, err := decode(saved)
	if err != nil {
		return front, document{}, new(faultf(fieldBody, "%v", err))
	}
	if match := frontMatterPattern.FindStringSubmatch(text); match != nil {
		// The added line stands for the opening dashes, so that YAML counts lines as the editor does.
		if err := yaml.Unmarshal([]byte("\n"+match[1]), &front); err != nil {
			detail := strings.TrimPrefix(oneLine(err.Error()), "yaml: ")
			return front, document{}, new(faultf(fieldFrontMatter, "the front matter cannot be read: %s; quote any value with a colon", detail))
		}
		text = text[len(match[0]):]
	}
	body := parse(text)
	if heading, rest := body.cutHeading(); heading != "" && (front.Title == "" || string(front.Title) == heading) {
		front.Title, text = line(heading), rest
	}
	return front, parse(strings.TrimRightFunc(strings.TrimLeft(text, "\n"), unicode.IsSpace) + "\n"), nil
}

func decode(saved string) (string, error) {
	errTooLong := errors.New("the article is over 256 KiB; keep its images in files beside it, or split it")
	const widestEncoding = 4
	if len(saved) > widestEncoding*maxArticleBytes {
		return "", errTooLong
	}
	encoding, err := textfile.Detect(strings.NewReader(saved))
	if err != nil {
		return "", errors.New(err.Error() + "; save it as Markdown in UTF-8")
	}
	text, err := io.ReadAll(encoding.Decode(strings.NewReader(saved)))
	if err != nil {
		return "", err
	}
	if len(text) > maxArticleBytes {
		return "", errTooLong
	}
	blockBytes := 0
	for row := range strings.Lines(string(text)) {
		if blockBytes += len(row); strings.Trim(row, " \t\n") == "" {
			blockBytes = 0
		}
		if blockBytes > maxBlockBytes {
			return "", errors.New("a paragraph is over 32 KiB; split it with a blank line, and keep images in files beside the article")
		}
	}
	return string(text), nil
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) }), " ")
}

// distinct drops empty names and, as WordPress does, those that differ from an earlier one only in case.
func distinct(names []string) []string {
	var kept []string
	for _, name := range names {
		name = oneLine(name)
		if name != "" && !slices.ContainsFunc(kept, func(other string) bool { return strings.EqualFold(name, other) }) {
			kept = append(kept, name)
		}
	}
	return kept
}
