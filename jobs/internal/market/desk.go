package market

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/archive"
	"github.com/placegate/placegate/stages/editor"
	"github.com/placegate/placegate/stages/post"
)

// EditorOptions returns the settings of the editor's desk, which makes posts and searches the archive as the commands do.
func (c *Config) EditorOptions(log *slog.Logger) editor.Options {
	return editor.Options{Language: c.Site.Language, Models: c.Models, Prepare: c.preparePost, Earlier: earlierCoverage, Log: log}
}

func (c *Config) preparePost(ctx context.Context, markdown, imageDir string) (schemas.ArticlePost, []string, error) {
	options := post.Options{Workspace: pipeline.Workspace{Dir: c.dir}, ImageDir: imageDir, Models: c.Models}
	prepared, faults, err := post.Prepare(ctx, markdown, options)
	var messages []string
	for _, fault := range faults {
		messages = append(messages, fault.Message)
	}
	return prepared, messages, err
}

// earlierCoverage finds the public documents, older than any account of a story, that name its place.
func earlierCoverage(ctx context.Context, releaseDir string, story *schemas.Story) ([]editor.Coverage, error) {
	if story.Where.Value == "" {
		return nil, nil
	}
	documents, err := archive.Open(releaseDir)
	if errors.Is(err, archive.ErrNoArchive) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer documents.Close()
	const mostRead = 30
	hits, err := documents.Search(ctx, archive.Query{Text: story.Where.Value, By: archive.Keyword, Public: true, Limit: mostRead})
	var earlier []editor.Coverage
	for _, hit := range hits {
		isNoEarlier := func(account schemas.Account) bool {
			return account.DocumentID == hit.DocumentID || hit.Date > account.PublishedAt
		}
		if hit.URL != "" && hit.Title != "" && hit.Tier != schemas.TierLow && !slices.ContainsFunc(story.Accounts, isNoEarlier) {
			earlier = append(earlier, editor.Coverage{Title: hit.Title, URL: hit.URL})
		}
	}
	return earlier, err
}
