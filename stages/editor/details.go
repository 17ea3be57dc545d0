package editor

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/markdown"
)

// Details are the fields of a post that a form asks for. The desk writes those that the editor changed into the Markdown.
type Details struct {
	Slug, SEOTitle, Description string
	// Tags are parted by commas.
	Tags   string
	Images []schemas.PostImage
}

// DetailsOf returns those of a post.
func DetailsOf(post *schemas.ArticlePost) Details {
	return Details{post.Slug, post.SEOTitle, post.Description, strings.Join(post.Tags, ", "), slices.Clone(post.Images)}
}

func splitTags(text string) []string {
	tags := []string{}
	for _, tag := range strings.FieldsFunc(text, func(char rune) bool { return strings.ContainsRune(",،、，", char) }) {
		if tag = oneLine(tag); tag != "" {
			tags = append(tags, tag)
		}
	}
	return tags
}

func sameWords(a, b schemas.PostImage) bool {
	return a.Source == b.Source && oneLine(a.Alt) == oneLine(b.Alt) && oneLine(a.Caption) == oneLine(b.Caption)
}

// match reports whether a form showed all that a model may have written of some other details.
func (d Details) match(other Details) bool {
	isUnseen := func(image schemas.PostImage) bool {
		return !slices.ContainsFunc(d.Images, func(seen schemas.PostImage) bool { return sameWords(seen, image) })
	}
	return oneLine(d.SEOTitle) == other.SEOTitle && oneLine(d.Description) == other.Description &&
		slices.Equal(splitTags(d.Tags), splitTags(other.Tags)) && !slices.ContainsFunc(other.Images, isUnseen)
}

// withDetails leaves alone what the editor did not change, so that it goes on following the text.
func (d *Desk) withDetails(ctx context.Context, text string, was *schemas.Draft, typed Details) (string, error) {
	post := was.Post
	if post == nil {
		var err error
		if post, _, err = d.prepare(ctx, was.Text, d.folder(was.ID)); err != nil {
			return "", err
		}
	}
	shown := DetailsOf(post)
	for _, field := range []struct{ key, shown, typed string }{
		{"slug", shown.Slug, typed.Slug}, {"seo_title", shown.SEOTitle, typed.SEOTitle}, {"description", shown.Description, typed.Description},
	} {
		if oneLine(field.typed) != field.shown {
			text = withFrontMatter(text, field.key, oneLine(field.typed))
		}
	}
	if !slices.Equal(splitTags(typed.Tags), splitTags(shown.Tags)) {
		text = withFrontMatter(text, "tags", splitTags(typed.Tags))
	}
	for _, image := range typed.Images {
		if !slices.ContainsFunc(shown.Images, func(old schemas.PostImage) bool { return sameWords(old, image) }) {
			text = withImageWords(text, image)
		}
	}
	return text, nil
}

var frontMatter = regexp.MustCompile(`(?ms)\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n*`)

// withFrontMatter sets a key to a text or a list of texts, and keeps the rest of the front matter as it was written.
func withFrontMatter(text, key string, value any) string {
	front := ""
	if found := frontMatter.FindStringSubmatch(text); found != nil {
		front, text = found[1], text[len(found[0]):]
	}
	var node yaml.Node
	// Texts always encode.
	_ = node.Encode(value)
	if node.Style = yaml.DoubleQuotedStyle; node.Kind == yaml.SequenceNode {
		node.Style = yaml.FlowStyle
	}
	written, _ := yaml.Marshal(&node)
	old := regexp.MustCompile(`(?m)^` + key + `[ \t]*:.*\n(?:[ \t-].*\n)*`)
	return "---\n" + old.ReplaceAllString(front, "") + key + ": " + string(written) + "---\n\n" + text
}

func imageMarkdown(image schemas.PostImage) string {
	source := image.Source
	if strings.ContainsAny(source, " ()") {
		source = "<" + source + ">"
	}
	if caption := oneLine(image.Caption); caption != "" {
		source += ` "` + strings.ReplaceAll(markdown.Literal(caption), `"`, `\"`) + `"`
	}
	return "![" + markdown.Literal(image.Alt) + "](" + source + ")"
}

func withImageWords(text string, image schemas.PostImage) string {
	const alt, title = `(?:[^\]\\]|\\.)*`, `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`
	source := regexp.QuoteMeta(strings.ToValidUTF8(image.Source, ""))
	pattern := regexp.MustCompile(`!\[` + alt + `\]\(\s*<?` + source + `>?(?:\s+(?:` + title + `))?\s*\)`)
	return pattern.ReplaceAllLiteralString(text, imageMarkdown(image))
}
