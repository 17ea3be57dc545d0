package publish

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/notepage"
	"github.com/placegate/placegate/stages/internal/syndication"
)

// Publisher is another publisher whose documents join the feed.
type Publisher struct {
	// Name is shown beside its notes.
	Name string `yaml:"name"`
	// Path is a file of its documents, or a folder of such files.
	Path string `yaml:"path"`
}

func validatePublishers(publishers []Publisher) error {
	names := map[string]string{}
	for _, publisher := range publishers {
		if strings.TrimSpace(publisher.Name) == "" || publisher.Path == "" {
			return errors.New("each publisher needs a name and a path")
		}
		key := syndication.Key(publisher.Name)
		if other, taken := names[key]; taken {
			return fmt.Errorf("the publishers %q and %q would share the folder %s; give one of them another name", other, publisher.Name, key)
		}
		names[key] = publisher.Name
	}
	return nil
}

// publishersFiles lists the files of each publisher.
func (o Options) publishersFiles() []schemas.Folder {
	files := make([]schemas.Folder, len(o.Publishers))
	for i, publisher := range o.Publishers {
		files[i].Files = syndication.Files(o.Dir, publisher.Path)
	}
	return files
}

// readPosts settles the other publishers' documents.
func readPosts(env *pipeline.Env, publishers []Publisher) (syndication.Outcome, error) {
	registered, registryErr := pipeline.Collect(pipeline.ReadRegistry(env, schemas.Posts))
	live, liveErr := pipeline.Collect(pipeline.ReadPrevious(env, schemas.Posts))
	if err := errors.Join(registryErr, liveErr); err != nil {
		return syndication.Outcome{}, err
	}
	previous := func(path string) ([]byte, error) { return env.PreviousFile(siteDir + path) }
	desk := syndication.NewDesk(env.AsOf, slices.Concat(registered, live), previous)
	for i, publisher := range publishers {
		for _, path := range env.Folders()[i].Files {
			kept, err := env.Input(path)
			if err != nil {
				return syndication.Outcome{}, err
			}
			env.SetInputRows(path, int64(desk.Read(shortName(publisher.Name), kept, path)))
		}
	}
	return desk.Settle()
}

func guestNote(post syndication.Post) *notepage.Note {
	return &notepage.Note{
		Document: post.Document, Stem: syndication.Stem(post.Post), Title: post.Title, Publisher: post.Name, Guest: true,
		RevisedOn: post.RevisedOn, List: notepage.List{Key: "by-" + post.Publisher, Title: post.Name},
	}
}
