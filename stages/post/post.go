// Package post turns a Markdown article into a post that an editor can approve, and an approved post into HTML.
//
// Each field comes from the editor if they gave it, otherwise from a model, otherwise from the article's own words. What none
// of them supplies is a Fault.
package post

import (
	"cmp"
	"context"
	"fmt"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// Options are what Prepare works with.
type Options struct {
	// Workspace keeps the images' bytes, and the models' replies.
	Workspace pipeline.Workspace
	// ImageDir is the article's folder. Images' paths start there and may not leave it. If it is empty, no file is read.
	ImageDir string
	// Models write what the editor left out: Extractor the SEO title, description and tags, and Vision alt text and captions.
	Models schemas.Models
	// Tags are suggestions, used if the front matter has none.
	Tags []string
}

// Fault is something that the editor must mend or supply before a post can be approved.
type Fault struct {
	// Field is a key of the front matter, "front matter", "body" or "image".
	Field   string `json:"field"`
	Message string `json:"message"`
}

// The fields of a Fault.
const (
	fieldFrontMatter = "front matter"
	fieldTitle       = "title"
	fieldSlug        = "slug"
	fieldTags        = "tags"
	fieldBody        = "body"
	fieldImage       = "image"
)

func faultf(field, format string, values ...any) Fault {
	return Fault{Field: field, Message: fmt.Sprintf(format, values...)}
}

// Prepare makes the post of an article, which may be in any encoding that people save text in. The post may be approved only
// if there are no faults. The same article gives the same post again, so what an editor was shown is what they approve.
func Prepare(ctx context.Context, markdown string, options Options) (schemas.ArticlePost, []Fault, error) {
	front, body, fault := readArticle(markdown)
	if fault != nil {
		return schemas.ArticlePost{}, []Fault{*fault}, nil
	}
	post := schemas.ArticlePost{
		Title: string(front.Title), Slug: string(front.Slug), Markdown: string(body.source),
		SEOTitle: string(front.SEOTitle), Description: string(cmp.Or(front.Description, front.Excerpt)),
		Tags: distinct(front.Tags), Categories: distinct(front.Categories),
	}
	helper := assistant{models: options.Models, workspace: options.Workspace}
	faults, err := completeSEO(ctx, &post, body, helper, options.Tags)
	if err != nil {
		return schemas.ArticlePost{}, nil, err
	}
	for _, used := range body.images() {
		image, fault, err := prepareImage(ctx, used, post.Title, helper, options.ImageDir)
		if err != nil {
			return schemas.ArticlePost{}, nil, err
		}
		if fault != nil {
			faults = append(faults, *fault)
		}
		post.Images = append(post.Images, image)
	}
	return post, append(validate(post, body), faults...), nil
}
