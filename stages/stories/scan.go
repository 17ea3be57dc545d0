package stories

import (
	"cmp"
	"context"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/stories/internal/mention"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// scan finds the people, organisations and places of each account. A name that one account introduces is found in all.
func (n *night) scan(ctx context.Context) error {
	n.readCalendars()
	var texts, edited []prose.Text
	for _, a := range n.accounts {
		if texts = append(texts, a.text); a.setting() == mention.Edited {
			edited = append(edited, a.text)
		}
	}
	for _, listed := range n.listed {
		texts = append(texts, listed.location, listed.title)
	}
	corpus := mention.NewCorpus(texts, edited)
	if err := cmp.Or(n.openAtlas(corpus), n.readNewsmakers()); err != nil {
		return err
	}
	list, err := mention.NewList(n.newsmakers.candidates(n.options.Watch, n.atlas.Developers(), n.accounts), corpus)
	if err != nil {
		return err
	}
	task := n.env.Begin("accounts", int64(len(n.accounts)))
	defer task.Done()
	for _, a := range n.accounts {
		if err := ctx.Err(); err != nil {
			return err
		}
		a.newsmakers = list.Find(a.text, a.setting())
		a.places = n.atlas.Find(a.text, a.setting(), a.newsmakers)
		for _, name := range a.places {
			if name.IsLink() && !slices.Contains(a.PlaceIDs, name.Place.ID) {
				a.PlaceIDs = append(a.PlaceIDs, name.Place.ID)
			}
		}
		task.Advance(1)
	}
	return nil
}

func (n *night) openAtlas(corpus mention.Corpus) error {
	index, err := gazetteer.Load(n.env)
	if err != nil {
		return err
	}
	names := pipeline.Read(n.env, schemas.Table[gazetteer.NameRow]{TableInfo: schemas.Names.TableInfo})
	if n.atlas, err = mention.NewAtlas(index, names, corpus); err != nil {
		return err
	}
	if err := n.findBeat(index); err != nil {
		return err
	}
	if len(n.beat.parts) > 0 {
		n.atlas.Favoured = n.beat.holds
	}
	return nil
}
