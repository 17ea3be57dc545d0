package research

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/finding"
)

// freshnessDays is how far back the graph's changes count.
const freshnessDays = 90

// Freshness returns the stage that measures how long what documents state takes to reach the graph.
func Freshness() pipeline.Stage {
	return pipeline.Stage{
		Name: "freshness",
		Reads: []schemas.TableInfo{
			schemas.Documents.TableInfo, schemas.Readings.TableInfo, schemas.Entities.TableInfo, schemas.Sources.TableInfo,
			schemas.Attributes.TableInfo,
		},
		Writes: []schemas.TableInfo{schemas.Measures.TableInfo},
		Dated:  true,
		Run: func(_ context.Context, env *pipeline.Env) error {
			f := &freshness{env: env, documents: map[schemas.SourceID]dated{}, delays: map[delayKey][]float64{}}
			for _, step := range []func() error{f.readDocuments, f.timeAnnouncements, f.timeChanges} {
				if err := step(); err != nil {
					return err
				}
			}
			return pipeline.Write(env, schemas.Measures, f.medians())
		},
	}
}

// dated is a row of the documents table.
type dated struct {
	ID          schemas.DocumentID `parquet:"id"`
	PublishedAt string             `parquet:"published_at,optional"`
	ModifiedAt  string             `parquet:"modified_at,optional"`
	Channel     string             `parquet:"channel,dict"`
}

type delayKey struct {
	measure schemas.MeasureName
	channel string
}

type freshness struct {
	env       *pipeline.Env
	documents map[schemas.SourceID]dated
	// delays are in days.
	delays map[delayKey][]float64
}

func (f *freshness) readDocuments() error {
	for row, err := range pipeline.Read(f.env, narrow[dated](schemas.Documents.TableInfo)) {
		if err != nil {
			return err
		}
		f.documents[finding.DocumentSource(row.ID)] = row
	}
	return nil
}

// firstAnnounced returns when the first dated document named each announced place, by its record.
func (f *freshness) firstAnnounced() (map[schemas.SourceID]string, error) {
	first := map[schemas.SourceID]string{}
	for row, err := range pipeline.Read(f.env, schemas.Readings, pipeline.Where("fact_type", schemas.FactName)) {
		if err != nil {
			return nil, err
		}
		record := schemas.SourceID(schemas.ResearchSource + "/" + row.Subject)
		if published := f.documents[finding.DocumentSource(row.DocumentID)].PublishedAt; published != "" {
			first[record] = min(cmp.Or(first[record], published), published)
		}
	}
	return first, nil
}

// timeAnnouncements takes a place to be searchable from the release that first has it, whose index is built from its graph.
func (f *freshness) timeAnnouncements() error {
	first, err := f.firstAnnounced()
	if err != nil || len(first) == 0 {
		return err
	}
	announcedAt := map[schemas.EntityID]string{}
	for row, err := range pipeline.Read(f.env, narrow[record](schemas.Sources.TableInfo)) {
		if err != nil {
			return err
		}
		if published := first[row.SourceID]; published != "" {
			announcedAt[row.EntityID] = min(cmp.Or(announcedAt[row.EntityID], published), published)
		}
	}
	for row, err := range pipeline.Read(f.env, narrow[place](schemas.Entities.TableInfo), pipeline.Present("name")) {
		if err != nil {
			return err
		}
		f.add(announcedAt[row.ID], row.CreatedOn, delayKey{measure: "announcement_to_searchable_days"})
	}
	return nil
}

func (f *freshness) timeChanges() error {
	const measure = "source_change_latency_days"
	if len(f.documents) == 0 {
		return nil
	}
	for row, err := range pipeline.Read(f.env, narrow[attribute](schemas.Attributes.TableInfo)) {
		if err != nil {
			return err
		}
		if source, isOurs := f.documents[row.SourceID]; isOurs {
			f.add(cmp.Or(source.ModifiedAt, source.PublishedAt), row.Since, delayKey{measure: measure}, delayKey{measure, source.Channel})
		}
	}
	return nil
}

// add notes the days from a moment to a release. It leaves out a source with no date, and what the graph had before it.
func (f *freshness) add(moment, release string, keys ...delayKey) {
	day, _, _ := strings.Cut(moment, "T")
	stated, statedErr := time.Parse(time.DateOnly, day)
	arrived, arrivedErr := time.Parse(time.DateOnly, release)
	if statedErr != nil || arrivedErr != nil || arrived.Before(stated) || arrived.Before(f.env.AsOf.AddDate(0, 0, -freshnessDays)) {
		return
	}
	const hoursInDay = 24
	for _, key := range keys {
		f.delays[key] = append(f.delays[key], arrived.Sub(stated).Hours()/hoursInDay)
	}
}

func (f *freshness) medians() []schemas.Measure {
	var measures []schemas.Measure
	for _, key := range slices.SortedFunc(maps.Keys(f.delays), func(a, b delayKey) int {
		return cmp.Or(cmp.Compare(a.measure, b.measure), cmp.Compare(a.channel, b.channel))
	}) {
		days := slices.Sorted(slices.Values(f.delays[key]))
		measure := figure(key.measure, schemas.UnitDays, (days[(len(days)-1)/2]+days[len(days)/2])/2)
		measure.Slice, measure.Observations, measure.Note = key.channel, int64(len(days)), "The median, over the last 90 days."
		measures = append(measures, measure)
	}
	return measures
}
