package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/resolve"
	"github.com/placegate/placegate/stages/stories"
)

//go:embed items/*.yaml
var itemFiles embed.FS

// set is a small graph, and a week of labelled items about it.
type set struct {
	name   string
	AsOf   time.Time `yaml:"as_of"`
	Places map[string]place
	Items  []item
}

type place struct {
	Names    []string
	Type     schemas.EntityType
	Category string
	// In is the key of its parent.
	In       string
	Lat, Lon float64
}

// item is a document, with its labels Story, Kind and Places. Day counts from the as-of date.
type item struct {
	Story, Outlet, Title, Text string
	Kind                       schemas.AccountKind
	Day                        int
	Places                     []string
}

func (i item) isMail() bool {
	return i.Kind != schemas.AccountArticle && i.Kind != schemas.AccountCommunity
}

func readSets(paths []string) ([]*set, error) {
	read := os.ReadFile
	if len(paths) == 0 {
		read = itemFiles.ReadFile
		paths, _ = fs.Glob(itemFiles, "items/*.yaml") // The pattern is sound.
	}
	var sets []*set
	for _, path := range paths {
		s := &set{name: strings.TrimSuffix(filepath.Base(path), ".yaml")}
		text, err := read(path)
		if err := cmp.Or(err, yaml.Unmarshal(text, s)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		sets = append(sets, s)
	}
	return sets, nil
}

// run reads all the items in one night of the real stage, with no beat and no model.
func (s *set) run(ctx context.Context) ([]reading, error) {
	dir, err := os.MkdirTemp("", "placegate-bench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	options := stories.DefaultOptions()
	options.Enabled = new(true)
	stages := []pipeline.Stage{s.stage(), resolve.New(resolve.Options{}), stories.New(options)}
	if _, err := pipeline.Export(ctx, dir, stages, pipeline.Options{AsOf: s.AsOf}); err != nil {
		return nil, err
	}
	keys, readings := slices.Sorted(maps.Keys(s.Places)), make([]reading, len(s.Items))
	for i := range readings {
		readings[i].story = "unread " + strconv.Itoa(i)
	}
	return readings, pipeline.Each(pipeline.ReadTable(dir, schemas.Stories), func(story schemas.Story) {
		for _, account := range story.Accounts {
			index, _ := strconv.Atoi(string(account.DocumentID))
			r := &readings[index]
			r.story, r.kind = string(story.ID), account.Kind
			for _, key := range keys {
				if slices.Contains(account.PlaceIDs, s.idOf(key)) {
					r.places = append(r.places, key)
				}
			}
		}
	})
}

func (s *set) idOf(key string) schemas.EntityID {
	return schemas.EntityID(fmt.Sprintf("loc_%012x", slices.Index(slices.Sorted(maps.Keys(s.Places)), key)))
}

// stage writes the graph and the documents. Of an item's kind, a document shows only whether it is mail or from a forum.
func (s *set) stage() pipeline.Stage {
	var (
		entities  []schemas.Entity
		names     []schemas.Name
		edges     []schemas.Edge
		documents []schemas.Document
	)
	for _, key := range slices.Sorted(maps.Keys(s.Places)) {
		p, id := s.Places[key], s.idOf(key)
		entities = append(entities, schemas.Entity{
			ID: id, Type: cmp.Or(p.Type, schemas.TypePOI), Category: p.Category, Name: p.Names[0], Status: schemas.StatusActive,
			Extent: schemas.ExtentPoint, Lon: &p.Lon, Lat: &p.Lat,
		})
		for _, name := range p.Names {
			names = append(names, schemas.Name{EntityID: id, Name: name, Kind: schemas.NameMain})
		}
		if p.In != "" {
			edges = append(edges, schemas.Edge{FromID: s.idOf(p.In), Kind: schemas.EdgeContains, ToID: id, Canonical: true})
		}
	}
	for i, item := range s.Items {
		document := schemas.Document{
			ID: schemas.DocumentID(strconv.Itoa(i)), Kind: schemas.DocumentArticle, Title: item.Title, Text: item.Text, Family: item.Outlet,
			PublishedAt: s.AsOf.AddDate(0, 0, item.Day).Format(time.RFC3339), FirstSeen: s.AsOf.Format(time.DateOnly),
			Tier: schemas.TierUnknown, Community: item.Kind == schemas.AccountCommunity,
		}
		if item.isMail() {
			document.Kind, document.Authenticated = schemas.DocumentMail, true
		}
		documents = append(documents, document)
	}
	return pipeline.Stage{
		Name: "items",
		Writes: []schemas.TableInfo{
			schemas.Entities.TableInfo, schemas.Names.TableInfo, schemas.Edges.TableInfo, schemas.Sources.TableInfo, schemas.Attributes.TableInfo,
			schemas.Documents.TableInfo,
		},
		Run: func(_ context.Context, env *pipeline.Env) error {
			return errors.Join(
				pipeline.Write(env, schemas.Entities, entities), pipeline.Write(env, schemas.Names, names), pipeline.Write(env, schemas.Edges, edges),
				pipeline.Write(env, schemas.Sources, nil), pipeline.Write(env, schemas.Attributes, nil),
				pipeline.Write(env, schemas.Documents, documents),
			)
		},
	}
}
