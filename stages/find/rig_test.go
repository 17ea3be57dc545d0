package find_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/extract"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/find"
	"github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/link"
)

var (
	// release is that of testdata, whose guide may not be redistributed. town reads all of it.
	release string
	town    *find.Finder
	// wednesday is the time of every conversation.
	wednesday = time.Date(2026, time.July, 8, 16, 30, 0, 0, time.UTC)
)

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMain(m *testing.M) {
	workspace := pipeline.Workspace{Dir: must(os.MkdirTemp("", "find"))}
	defer os.RemoveAll(workspace.Dir)
	guide := ingest.Source{Path: must(filepath.Abs("testdata/guide.csv")), Redistributable: new(false)}
	stages := []pipeline.Stage{
		extract.New(extract.Options{Files: []string{must(filepath.Abs("testdata/town.osm"))}}),
		ingest.New(ingest.Options{Sources: []ingest.Source{guide}}), link.New(link.DefaultOptions()),
		facts.New(facts.Options{Gate: schemas.DefaultGate()}), graph.New(graph.Options{}),
	}
	must(workspace.Run(context.Background(), stages, pipeline.RunOptions{Options: pipeline.Options{AsOf: wednesday.Truncate(24 * time.Hour)}}))
	release = filepath.Join(workspace.Dir, "current")
	town = must(find.Open(context.Background(), release, find.OpenOptions{}))
	m.Run()
}

// say plays messages that are parted by " | ".
func say(finder *find.Finder, messages string) find.Reply {
	return must(finder.Answer(context.Background(), find.Conversation{Messages: strings.Split(messages, " | "), Now: wednesday}))
}

func wishesOf(reply find.Reply) string {
	var texts []string
	for _, wish := range reply.Wishes {
		texts = append(texts, wish.Text)
	}
	return strings.Join(texts, "; ")
}

// listOf writes the first results as "Anchor yes, Crumb no".
func listOf(reply find.Reply, count int) string {
	var texts []string
	for _, result := range reply.Results[:count] {
		texts = append(texts, fmt.Sprint(result.Name, " ", result.Fit))
	}
	return strings.Join(texts, ", ")
}
