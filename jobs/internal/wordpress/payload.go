package wordpress

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/placegate/placegate/jobs/internal/objectstore"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/post"
)

const (
	statusDraft = "draft"
	markPrefix  = "placegate_"
	// markBytes of a hash make a mark that no other article shares.
	markBytes = 10
)

// Payload is the body of the request that creates a post. A Term is the name of a tag or category until the site gives its id.
type Payload[Term string | int64] struct {
	// Status is left out of an update, so that it cannot unpublish a post.
	Status     string            `json:"status,omitempty"`
	Title      string            `json:"title"`
	Slug       string            `json:"slug"`
	Excerpt    string            `json:"excerpt"`
	Meta       map[string]string `json:"meta"`
	Tags       []Term            `json:"tags"`
	Categories []Term            `json:"categories,omitempty"`
	Content    string            `json:"content"`
}

// article is an approved version of an article.
type article struct {
	id schemas.DraftID
	schemas.ArticlePost
	// mark is the same in all its versions, and digest differs. A comment in the post has both, by which it is found again.
	mark, digest string
}

// newArticle makes the mark from the article's first entry, since another market may have an article with the same id.
func newArticle(approval schemas.Entry, first schemas.EntryID) article {
	draft := approval.Draft
	return article{
		id: draft.ID, ArticlePost: *draft.Post,
		mark: markPrefix + hashOf([]any{draft.ID, first}), digest: hashOf(draft.Post),
	}
}

// hashOf takes plain data, which JSON can always encode.
func hashOf(value any) string {
	text, _ := json.Marshal(value)
	hash := sha256.Sum256(text)
	return hex.EncodeToString(hash[:markBytes])
}

// escapeText is for fields that WordPress holds as HTML. It leaves quotes, as WordPress does.
var escapeText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// imageName is by content, so an image is sent once and a link never comes to show another.
func imageName(image schemas.PostImage) string {
	return "media/" + image.SHA256 + "." + strings.TrimPrefix(image.MediaType, "image/")
}

func (a article) keptImages() []schemas.PostImage {
	var kept []schemas.PostImage
	for _, image := range a.Images {
		if image.SHA256 != "" {
			kept = append(kept, image)
		}
	}
	return kept
}

// payload's errors are faults of the article.
func (a article) payload(settings Settings, bucket objectstore.Settings) (*Payload[string], error) {
	if faults := post.Validate(a.ArticlePost); len(faults) > 0 {
		return nil, errors.New(faults[0].Message)
	}
	if err := bucket.CheckComplete(); err != nil && len(a.keptImages()) > 0 {
		return nil, fmt.Errorf("its images need a bucket: %w", err)
	}
	content, err := post.HTML(a.ArticlePost, func(image schemas.PostImage) string { return bucket.Link(imageName(image)) })
	if err != nil {
		return nil, err
	}
	return &Payload[string]{
		Status: statusDraft, Title: escapeText(a.Title), Slug: a.Slug, Excerpt: escapeText(a.Description),
		Meta: map[string]string{
			cmp.Or(settings.SEOTitleMeta, "seo_title"): a.SEOTitle, cmp.Or(settings.DescriptionMeta, "seo_description"): a.Description,
		},
		Tags: a.Tags, Categories: a.Categories, Content: fmt.Sprintf("%s<!-- %s %s -->", content, a.mark, a.digest),
	}, nil
}
