package publish

import (
	"context"
	"io/fs"
	"slices"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/notepage"
	"github.com/placegate/placegate/stages/internal/tagrules"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// ownNote describes one of the market's notes to the reader.
func ownNote(r revision, publisher string) *notepage.Note {
	list := notepage.List{Key: merchantsCategory, Title: "From merchants"}
	categories := tagrules.Notes().Categories
	if at := slices.IndexFunc(categories, func(category tagrules.Category) bool { return category.ID == r.note.Category }); at >= 0 {
		list = notepage.List{Key: r.note.Category, Title: capitalize(categories[at].Plural)}
	}
	return &notepage.Note{
		Document: r.document, Stem: notesDir + r.note.ContentID, Title: r.note.Title, Publisher: publisher,
		RevisedOn: r.note.RevisedOn, Places: r.note.Places, List: list,
	}
}

// writePages writes the reader: a page for each note, the feed and its lists, and their assets. notes are in the feed's order.
func writePages(ctx context.Context, env *pipeline.Env, site webpage.Site, notes []*notepage.Note, credit string) error {
	tasks := pool.New().WithMaxGoroutines(env.Workers).WithContext(ctx).WithCancelOnError().WithFirstError()
	tasks.Go(func(context.Context) error {
		files, err := notepage.Feed(site, slices.DeleteFunc(slices.Clone(notes), (*notepage.Note).Retracted), credit)
		for path, content := range files {
			if err == nil {
				err = env.WriteFile(siteDir+path, content)
			}
		}
		return err
	})
	tasks.Go(func(context.Context) error { return writeAssets(env) })
	for _, note := range notes {
		tasks.Go(func(ctx context.Context) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			page, err := notepage.Page(site, note)
			if err != nil {
				return err
			}
			return env.WriteFile(siteDir+note.PagePath(), page)
		})
	}
	return tasks.Wait()
}

func writeAssets(env *pipeline.Env) error {
	return fs.WalkDir(notepage.Assets, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := notepage.Assets.ReadFile(path)
		if err != nil {
			return err
		}
		return env.WriteFile(siteDir+path, content)
	})
}
