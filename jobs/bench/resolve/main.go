// Command resolve times the resolver on misspelt queries over synthetic names, beside a plain trigram index.
// docs/resolve.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/resolve"
)

// fewestWords still make millions of distinct names.
const fewestWords = 100

func main() {
	names := flag.Int("names", 500_000, "distinct names in the index")
	words := flag.Int("words", 500_000, "distinct words that the names are drawn from, at least 100")
	queries := flag.Int("queries", 5000, "misspelt queries")
	flag.Parse()
	log.SetFlags(0)
	if err := bench(context.Background(), max(*names, 1), max(*words, fewestWords), max(*queries, 1)); err != nil {
		log.Fatal(err)
	}
}

// searcher returns the name that best answers a query.
type searcher func(query string) (string, error)

func bench(ctx context.Context, nameCount, wordCount, queryCount int) error {
	dir, err := os.MkdirTemp("", "placegate-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	random := rand.New(rand.NewPCG(1, 1))
	names := syntheticNames(random, nameCount, wordCount)
	stages := []pipeline.Stage{graphOf(names), resolve.New(resolve.Options{})}
	if _, err := pipeline.Export(ctx, dir, stages, pipeline.Options{AsOf: time.Now()}); err != nil {
		return err
	}
	start := time.Now()
	resolver, err := resolve.Open(ctx, dir, resolve.OpenOptions{})
	if err != nil {
		return err
	}
	fmt.Printf("An index of %d names opens in %.2f s.\n\n", len(names), time.Since(start).Seconds())
	ours := func(query string) (string, error) {
		result, err := resolver.Resolve(resolve.Query{Text: query})
		if len(result.Candidates) == 0 {
			return "", err
		}
		return result.Candidates[0].Name, err
	}

	trials := misspellings(random, names, queryCount)
	const padding = 2
	table := tabwriter.NewWriter(os.Stdout, 0, 0, padding, ' ', 0)
	fmt.Fprintln(table, "index\tmedian\tp99\tp99 of CPU time\tprecision@1")
	return errors.Join(measure(table, "placegate", ours, trials), measure(table, "trigrams", newTrigrams(names).search, trials), table.Flush())
}

func measure(table *tabwriter.Writer, title string, search searcher, trials []trial) error {
	runtime.GC()
	wall, cpu, right := make([]time.Duration, len(trials)), make([]time.Duration, len(trials)), 0
	for i, each := range trials {
		startCPU, start := cpuTime(), time.Now()
		best, err := search(each.query)
		if err != nil {
			return err
		}
		if wall[i], cpu[i] = time.Since(start), cpuTime()-startCPU; best == each.name {
			right++
		}
	}
	_, err := fmt.Fprintf(table, "%s\t%.2f ms\t%.2f ms\t%.2f ms\t%.3f\n", title,
		percentile(wall, 50), percentile(wall, 99), percentile(cpu, 99), float64(right)/float64(len(trials)))
	return err
}

// percentile is in milliseconds.
func percentile(times []time.Duration, percent int) float64 {
	slices.Sort(times)
	return float64(times[(len(times)*percent+99)/100-1]) / float64(time.Millisecond)
}

// cpuTime is that of the whole process, with its garbage collection. Unlike wall time, it leaves out waits for a busy machine.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// graphOf returns a stage that writes a graph in which each hundredth name is a community, and holds the buildings after it.
func graphOf(names []string) pipeline.Stage {
	const perCommunity = 100
	idOf := func(i int) schemas.EntityID { return schemas.EntityID(fmt.Sprintf("loc_%012x", i)) }
	return pipeline.Stage{
		Name: "graph",
		Writes: []schemas.TableInfo{
			schemas.Entities.TableInfo, schemas.Names.TableInfo, schemas.Edges.TableInfo, schemas.Sources.TableInfo, schemas.Attributes.TableInfo,
		},
		Run: func(_ context.Context, env *pipeline.Env) error {
			entities, rows, sources := make([]schemas.Entity, len(names)), make([]schemas.Name, len(names)), make([]schemas.Source, len(names))
			var edges []schemas.Edge
			for i, name := range names {
				entities[i] = schemas.Entity{ID: idOf(i), Type: schemas.TypeCommunity, Name: name, Status: schemas.StatusActive}
				rows[i] = schemas.Name{EntityID: idOf(i), Name: name, Kind: schemas.NameMain}
				sources[i] = schemas.Source{EntityID: idOf(i), SourceID: schemas.SourceID(fmt.Sprint("names/", i))}
				if i%perCommunity > 0 {
					entities[i].Type = schemas.TypeBuilding
					edges = append(edges, schemas.Edge{FromID: idOf(i - i%perCommunity), Kind: schemas.EdgeContains, ToID: idOf(i), Canonical: true})
				}
			}
			return errors.Join(
				pipeline.Write(env, schemas.Entities, entities), pipeline.Write(env, schemas.Names, rows), pipeline.Write(env, schemas.Edges, edges),
				pipeline.Write(env, schemas.Sources, sources), pipeline.Write(env, schemas.Attributes, nil),
			)
		},
	}
}
