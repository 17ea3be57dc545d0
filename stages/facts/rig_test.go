package facts

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// market is a workspace whose earlier and later stages are stood in for by fixed rows.
type market struct {
	t testing.TB
	pipeline.Workspace
	options  Options
	Places   []schemas.Place
	Records  []schemas.Record
	Links    []schemas.Verdict
	Entities []schemas.Entity
	Sources  []schemas.Source

	// The last night's tables.
	facts    []schemas.Fact
	verdicts []schemas.Verdict
	problems []schemas.Problem
}

func newMarket(t testing.TB) *market {
	dir := t.TempDir()
	return &market{t: t, Workspace: pipeline.Workspace{Dir: dir}, options: Options{Dir: dir}}
}

// osm adds an object, or replaces it. Its tags are "key=value".
func (m *market) osm(id schemas.SourceID, tags ...string) {
	place := schemas.Place{SourceID: id, Lon: new(55.3), Lat: new(25.15)}
	for _, tag := range tags {
		key, value, _ := strings.Cut(tag, "=")
		place.Tags.Pairs = append(place.Tags.Pairs, schemas.Tag{Key: key, Value: value})
	}
	place.Name = place.Tags.Get("name")
	m.Places = append(slices.DeleteFunc(m.Places, func(other schemas.Place) bool { return other.SourceID == id }), place)
}

// row adds a table's row, linked to some other records.
func (m *market) row(record schemas.Record, sameAs ...string) {
	record.Source, _, _ = strings.Cut(string(record.SourceID), "/")
	m.Records = append(m.Records, record)
	for _, other := range sameAs {
		m.link(record.SourceID, other)
	}
}

func (m *market) link(subject schemas.SourceID, other string) {
	m.Links = append(m.Links, schemas.Verdict{FactType: schemas.FactSamePlace, Subject: subject, Value: other, Region: schemas.RegionAccept})
}

func (m *market) save(name, content string) {
	m.t.Helper()
	path := filepath.Join(m.Dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		m.t.Fatal(err)
	}
}

// news makes some lines the market's fact file.
func (m *market) news(lines ...string) {
	m.save("in/news.jsonl", strings.Join(lines, "\n"))
	m.options.Sources = []Source{{Path: "in/news.jsonl"}}
}

// article returns a document and the one fact that it states.
func article(id, channel, subject, field, value string) string {
	return fmt.Sprintf(`{"id": %[1]q, "family": %[1]q, "channel": %[2]q, "text": %[5]q}
{"document": %[1]q, "subject": %[3]q, "field": %[4]q, "value": %[5]q, "snippet": %[5]q}`, id, channel, subject, field, value)
}

func (m *market) night() {
	m.t.Helper()
	given := pipeline.Stage{
		Name: "given", Options: m,
		Writes: []schemas.TableInfo{
			schemas.Places.TableInfo, schemas.Records.TableInfo, schemas.Verdicts.TableInfo, schemas.Entities.TableInfo, schemas.Sources.TableInfo,
		},
		Run: func(_ context.Context, env *pipeline.Env) error {
			return errors.Join(
				pipeline.Write(env, schemas.Places, m.Places), pipeline.Write(env, schemas.Records, m.Records),
				pipeline.Write(env, schemas.Verdicts, m.Links), pipeline.Write(env, schemas.Entities, m.Entities),
				pipeline.Write(env, schemas.Sources, m.Sources),
			)
		},
	}
	options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Date(2026, 7, 1, 0, 0, 0, 0, time.UTC)}}
	result, err := m.Run(m.t.Context(), []pipeline.Stage{given, New(m.options)}, options)
	if err != nil {
		m.t.Fatal(err)
	}
	var errs [3]error
	m.facts, errs[0] = pipeline.Collect(pipeline.ReadTable(result.Dir, schemas.Facts))
	m.verdicts, errs[1] = pipeline.Collect(pipeline.ReadTable(result.Dir, schemas.Verdicts))
	m.problems, errs[2] = pipeline.Collect(pipeline.ReadTable(result.Dir, schemas.Problems))
	if err := errors.Join(errs[:]...); err != nil {
		m.t.Fatal(err)
	}
	m.verdicts = m.verdicts[len(m.Links):]
	seen := map[schemas.VerdictID]bool{}
	for _, verdict := range m.verdicts {
		if seen[verdict.ID] {
			m.t.Errorf("two verdicts have the id of %+v", verdict)
		}
		seen[verdict.ID] = true
	}
}

// expect runs a night, and compares a field's rows, each as "subject value region", with "wins" for a winner and "*" for a verdict.
func (m *market) expect(factType schemas.FactType, want ...string) {
	m.t.Helper()
	m.night()
	var got []string
	for _, fact := range m.facts {
		line := fmt.Sprint(fact.Subject, " ", fact.Value, " ", fact.Region)
		if fact.Winner {
			line = fmt.Sprint(fact.Subject, " ", fact.Value, " wins")
		}
		if fact.VerdictID != "" {
			line += "*"
		}
		if fact.FactType == factType {
			got = append(got, line)
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if diff := cmp.Diff(want, got); diff != "" {
		m.t.Errorf("%s (-want +got):\n%s", factType, diff)
	}
}

func (m *market) expectProblems(want ...schemas.Reason) {
	m.t.Helper()
	var got []schemas.Reason
	for _, problem := range m.problems {
		got = append(got, problem.Reason)
	}
	if !slices.Equal(got, want) {
		m.t.Errorf("got the problems %v, want %v", m.problems, want)
	}
}

func (m *market) expectQueue(want ...string) {
	m.t.Helper()
	var got []string
	for _, verdict := range m.verdicts {
		if verdict.Region == schemas.RegionReview {
			got = append(got, verdict.Value)
		}
	}
	if !slices.Equal(got, want) {
		m.t.Errorf("got the queue %q, want %q", got, want)
	}
}

func (m *market) verdict(value string) *schemas.Verdict {
	m.t.Helper()
	at := slices.IndexFunc(m.verdicts, func(verdict schemas.Verdict) bool { return verdict.Value == value })
	if at < 0 {
		m.t.Fatalf("there is no verdict on %q", value)
	}
	return &m.verdicts[at]
}

func (m *market) append(entry schemas.Entry) schemas.EntryID {
	m.t.Helper()
	entry.By = "ana"
	entries, err := m.Append(entry)
	if err != nil {
		m.t.Fatal(err)
	}
	return entries[0].ID
}

func (m *market) decide(value string, answer schemas.Answer, correction string) schemas.EntryID {
	m.t.Helper()
	decision := &schemas.Decision{Judged: m.verdict(value).Judged("r"), Answer: answer, Correction: correction}
	return m.append(schemas.Entry{Kind: schemas.EntryDecision, Decision: decision})
}

func (m *market) undo(id schemas.EntryID) {
	m.append(schemas.Entry{Kind: schemas.EntryUndo, Undoes: id})
}

func (m *market) say(kind schemas.EntryKind, subject schemas.SourceID, factType schemas.FactType, value, replaces string) schemas.EntryID {
	field := schemas.Field{FactType: factType, Value: value, Replaces: replaces}
	return m.append(schemas.Entry{Kind: kind, Statement: &schemas.Statement{Subject: subject, Fields: []schemas.Field{field}}})
}
