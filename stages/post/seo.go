package post

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/schemas"
)

// About as many characters as a search engine shows. They bound what is written for the editor, not what the editor writes.
const (
	maxSEOTitle    = 60
	maxDescription = 160
)

// completeSEO fills the fields that the front matter left empty. A model that fails is a fault only if tags are then lacking.
func completeSEO(ctx context.Context, post *schemas.ArticlePost, body document, helper assistant, suggested []string) ([]Fault, error) {
	var written seo
	var failure error
	if post.SEOTitle == "" || post.Description == "" || len(post.Tags) == 0 {
		written, failure = helper.writeSEO(ctx, post.Title, body.plainText(body.root))
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	post.Slug = cmp.Or(post.Slug, slugOf(post.Title))
	post.SEOTitle = cmp.Or(post.SEOTitle, shorten(cmp.Or(oneLine(written.Title), post.Title), maxSEOTitle))
	post.Description = cmp.Or(post.Description, shorten(cmp.Or(oneLine(written.Description), body.lead()), maxDescription))
	if len(post.Tags) == 0 {
		tags := distinct(slices.Concat(written.Tags, suggested))
		post.Tags = tags[:min(len(tags), maxTags)]
	}
	if failure != nil && len(post.Tags) < minTags {
		return []Fault{faultf(fieldTags, "the model gave no tags: %v", failure)}, nil
	}
	return nil, nil
}

// shorten cuts text to a number of characters, at a space if there is one in the second half.
func shorten(text string, limit int) string {
	chars := []rune(text)
	if len(chars) <= limit {
		return text
	}
	end := limit - 1
	for at := end; at > limit/2; at-- {
		if chars[at] == ' ' {
			end = at
			break
		}
	}
	return strings.TrimRight(string(chars[:end]), " ,;:.-–—،") + "…"
}

// plainLetters are the Latin letters that have no accent to take off, and the apostrophes.
var plainLetters = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i", "'", "", "’", "",
)

// slugOf keeps as many whole words as fit. Latin letters lose their accents; other scripts stay, as they do in WordPress.
func slugOf(title string) string {
	var plain []rune
	keepsMarks := false
	for _, char := range norm.NFKD.String(plainLetters.Replace(strings.ToLower(title))) {
		if !unicode.IsMark(char) {
			keepsMarks = unicode.IsLetter(char) && char >= utf8.RuneSelf
		}
		if keepsMarks || !unicode.IsMark(char) {
			plain = append(plain, unicode.ToLower(char))
		}
	}
	isGap := func(char rune) bool { return !unicode.In(char, unicode.Letter, unicode.Digit, unicode.Mn, unicode.Mc) }
	whole := []rune(strings.Join(strings.FieldsFunc(norm.NFC.String(string(plain)), isGap), "-"))
	end := min(len(whole), maxSlug)
	for len(url.PathEscape(string(whole[:end]))) > maxStoredSlug {
		end--
	}
	slug := string(whole[:end])
	if gap := strings.LastIndexByte(slug, '-'); end < len(whole) && whole[end] != '-' && gap > 0 {
		return slug[:gap]
	}
	return slug
}
