package collect

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/replay"
)

// rig is a workspace whose only stage is collect.
type rig struct {
	*testing.T
	options Options
	machine outside
	asOf    time.Time
	offline bool
	// later are any further stages.
	later []pipeline.Stage

	// These are of the last run.
	result    *pipeline.Result
	documents []schemas.Document
	problems  []schemas.Problem
}

func newRig(t *testing.T, sources ...Source) *rig {
	noKeys := func(context.Context, string) ([]string, error) { return nil, &net.DNSError{IsNotFound: true} }
	return &rig{
		T: t, options: Options{Sources: sources, Dir: t.TempDir()}, machine: outside{lookUpTXT: noKeys},
		asOf: time.Date(2026, 3, 10, 0, 0, 0, 0, time.UTC),
	}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) path(name string) string {
	return filepath.Join(r.options.Dir, name)
}

func (r *rig) write(name, content string) {
	r.Helper()
	r.must(os.MkdirAll(filepath.Dir(r.path(name)), 0o755))
	r.must(os.WriteFile(r.path(name), []byte(content), 0o644))
}

// night runs for the next day, and checks that the release names every document's bytes, and that neither a rerun nor an
// offline one changes anything. between is called after the first run and the last.
func (r *rig) night(between ...func(offline bool)) {
	r.Helper()
	r.asOf = r.asOf.AddDate(0, 0, 1)
	r.run()
	for _, document := range r.documents {
		if document.Kind == schemas.DocumentArticle {
			continue
		}
		kept, err := os.ReadFile(r.path(filepath.Join("evidence", document.SHA256[:2], document.SHA256)))
		isNamed := slices.ContainsFunc(r.result.Manifest.Replies, func(reply schemas.File) bool { return reply.SHA256 == document.SHA256 })
		if err != nil || replay.Hash(kept) != document.SHA256 || !isNamed {
			r.Errorf("the bytes of %q are not kept (%v), or not named", document.Title, err)
		}
	}
	wasOffline := r.offline
	for _, r.offline = range []bool{wasOffline, true} {
		for _, check := range between {
			check(false)
		}
		r.run()
		for _, table := range []string{"documents.parquet", "problems.parquet"} {
			again, _ := os.ReadFile(r.path(filepath.Join("cache", stageName, "files", table)))
			if live, _ := os.ReadFile(filepath.Join(r.result.Dir, table)); r.result.New || len(live) == 0 || !slices.Equal(again, live) {
				r.Fatalf("a rerun (offline: %v) made a new release (%v), or another %s", r.offline, r.result.New, table)
			}
		}
	}
	for _, check := range between {
		check(true)
	}
	r.offline = wasOffline
}

func (r *rig) run() {
	r.Helper()
	var err error
	options := pipeline.RunOptions{Options: pipeline.Options{AsOf: r.asOf, Offline: r.offline}}
	r.result, err = pipeline.Workspace{Dir: r.options.Dir}.Run(r.Context(), append(r.later, newStage(r.options, r.machine)), options)
	r.must(err)
	r.documents, err = pipeline.Collect(pipeline.ReadTable(r.result.Dir, schemas.Documents))
	r.must(err)
	r.problems, err = pipeline.Collect(pipeline.ReadTable(r.result.Dir, schemas.Problems))
	r.must(err)
}

// writing returns a stage that only writes some rows.
func writing[Row any](table schemas.Table[Row], rows []Row) pipeline.Stage {
	return pipeline.Stage{
		Name: table.Name, Writes: []schemas.TableInfo{table.TableInfo},
		Run: func(_ context.Context, env *pipeline.Env) error { return pipeline.Write(env, table, rows) },
	}
}

// wantDocuments compares "kind title: channel" of every document, in any order.
func (r *rig) wantDocuments(want ...string) {
	r.Helper()
	var got []string
	for _, document := range r.documents {
		got = append(got, fmt.Sprintf("%s %s: %s", document.Kind, document.Title, document.Channel))
	}
	r.compare(got, want)
}

// wantProblems compares the reasons, in any order.
func (r *rig) wantProblems(want ...string) {
	r.Helper()
	var got []string
	for _, problem := range r.problems {
		got = append(got, string(problem.Reason))
		r.Log(problem.SourceID, problem.Reason, problem.Detail)
	}
	r.compare(got, want)
}

func (r *rig) compare(got, want []string) {
	r.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		r.Errorf("on %s (-want +got):\n%s", r.asOf.Format(time.DateOnly), diff)
	}
}

func (r *rig) document(kind schemas.DocumentKind, title string) schemas.Document {
	r.Helper()
	at := slices.IndexFunc(r.documents, func(document schemas.Document) bool { return document.Kind == kind && document.Title == title })
	if at < 0 {
		r.Fatalf("there is no %s %q", kind, title)
	}
	return r.documents[at]
}

// mail returns a message. With a server, that server vouches for its sender. An attachment is its header and its content.
func mail(from, subject, server string, attachments ...string) string {
	var text strings.Builder
	if server != "" {
		fmt.Fprintf(&text, "Authentication-Results: %s; dmarc=pass header.from=%s\n", server, from[strings.Index(from, "@")+1:])
	}
	fmt.Fprintf(&text, "From: %s\nSubject: %s\nDate: Mon, 02 Mar 2026 12:00:00 +0400\n", from, subject)
	boundary := "--" + replay.Hash([]byte(subject))[:8]
	fmt.Fprintf(&text, "Content-Type: multipart/mixed; boundary=%s\n\n%s\n\nNews of %s.\n", boundary[2:], boundary, subject)
	for _, attachment := range attachments {
		fmt.Fprintf(&text, "%s\n%s\n", boundary, attachment)
	}
	return text.String() + boundary + "--\n"
}

func attached(name, content string) string {
	return "Content-Type: application/octet-stream\nContent-Disposition: attachment; filename=" + name + "\n\n" + content
}
