// Package post turns a Markdown article into a post that an editor can approve, and an approved post into HTML.
package post

import (
	"context"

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
	// Field is a key of the front matter, "body" or "image".
	Field   string `json:"field"`
	Message string `json:"message"`
}

// Prepare makes the post of an article. It may be approved only if there are no faults.
func Prepare(ctx context.Context, markdown string, options Options) (schemas.Post, []Fault, error) {
	return schemas.Post{Markdown: markdown, Tags: options.Tags}, nil, ctx.Err()
}
