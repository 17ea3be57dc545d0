//go:build unix

// Archive grows a market's archive to 10,000, 100,000 and 1,000,000 generated articles. At each size it times a whole night
// that brings 1,000 more, and `placegate news search` beside SQLite's FTS5. Every time is that of a process, from its start
// to its end. It prints Markdown tables. A million needs 10 GB of disk.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed fts5.py
var peerScript string

const (
	smallest, growth = 10_000, 10
	newArticles      = 1000
	articlesInFile   = 50_000
	archiveDays      = 20 * 365
	// daysBetweenSizes lets one size's new articles leave the table of documents before the next is timed.
	daysBetweenSizes = 40
	shownHits        = 10
	// checkedHits is more than the rare word has.
	checkedHits = 10_000
)

// queries give their words by rank. The first word of all is in nearly every article.
var queries = []struct {
	name  string
	ranks []int
}{
	{"a rare word", []int{20_000}},
	{"two middling words", []int{300, 1000}},
	{"a common and a rare word", []int{5, 5000}},
	{"the three commonest words", []int{0, 1, 2}},
	{"eight common words", []int{3, 7, 10, 15, 20, 30, 40, 50}},
}

func main() {
	b := &bench{asOf: time.Date(2026, 7, 10, 0, 0, 0, 0, time.UTC)}
	flag.StringVar(&b.binary, "placegate", "build/placegate", "the command")
	flag.IntVar(&b.rounds, "rounds", 3, "how often to time each search; the median counts")
	largest := flag.Int("articles", 1_000_000, "the largest size")
	flag.Parse()
	if err := b.run(*largest); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

type bench struct {
	binary, dir string
	rounds      int
	corpus      *corpus
	asOf        time.Time
	// nights and searches are the rows of the two tables.
	nights, searches []string
}

// cost is what a process took.
type cost struct {
	wall, cpu time.Duration
}

func (c cost) String() string {
	return fmt.Sprintf("%.2f s (%.2f)", c.wall.Seconds(), c.cpu.Seconds())
}

func timed(name string, arguments ...string) ([]byte, cost, error) {
	command := exec.Command(name, arguments...)
	var messages bytes.Buffer
	command.Stderr = &messages
	started := time.Now()
	output, err := command.Output()
	if err != nil {
		return nil, cost{}, fmt.Errorf("%s: %w\n%s", name, err, &messages)
	}
	return output, cost{time.Since(started), command.ProcessState.UserTime() + command.ProcessState.SystemTime()}, nil
}

func (b *bench) run(largest int) (err error) {
	if b.dir, err = os.MkdirTemp("", "placegate-bench-*"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	const config = "name: Bench\ndocuments:\n  - articles: articles\nnews: {enabled: true}\n"
	err = errors.Join(os.Mkdir(filepath.Join(b.dir, "articles"), 0o755),
		os.WriteFile(filepath.Join(b.dir, "placegate.yaml"), []byte(config), 0o644))
	b.corpus = newCorpus()
	for size := smallest; size <= largest && err == nil; size *= growth {
		if err = b.timeNights(size); err == nil {
			err = b.timeSearches(size)
		}
	}
	if err != nil {
		return err
	}
	fmt.Println("Each time is the wall clock's, with the CPU's in brackets.")
	fmt.Printf("\n| Articles | Importing the rest | FTS5 | A night with %d more |\n|---|---|---|---|\n%s",
		newArticles, strings.Join(b.nights, ""))
	fmt.Printf("\n| Articles | Search | placegate | FTS5 |\n|---|---|---|---|\n%s", strings.Join(b.searches, ""))
	return nil
}

func (b *bench) peer(arguments ...string) ([]byte, cost, error) {
	return timed("python3", append([]string{"-c", peerScript, filepath.Join(b.dir, "peer.sqlite")}, arguments...)...)
}

// night writes so many articles of the days before a moment, and gives them to both contestants.
func (b *bench) night(articles int, before time.Time, days int) (ours, peers cost, err error) {
	var paths []string
	for ; articles > 0; articles -= articlesInFile {
		paths = append(paths, filepath.Join(b.dir, "articles", fmt.Sprintf("%08d.csv", b.corpus.made)))
		if err := b.corpus.write(paths[len(paths)-1], min(articles, articlesInFile), before, days); err != nil {
			return ours, peers, err
		}
	}
	if _, peers, err = b.peer(append([]string{"add"}, paths...)...); err != nil {
		return ours, peers, err
	}
	// The run should not wait for the disk to take what others wrote.
	if err := exec.Command("sync").Run(); err != nil {
		return ours, peers, err
	}
	_, ours, err = timed(b.binary, "run", "-C", b.dir, "--accept-changes", "--as-of", b.asOf.Format(time.DateOnly))
	return ours, peers, err
}

func (b *bench) timeNights(size int) error {
	b.asOf = b.asOf.AddDate(0, 0, daysBetweenSizes)
	imported, peers, err := b.night(size-b.corpus.made, b.asOf.AddDate(-1, 0, 0), archiveDays)
	if err != nil {
		return err
	}
	b.asOf = b.asOf.AddDate(0, 0, 1)
	nightly, _, err := b.night(newArticles, b.asOf, 1)
	b.nights = append(b.nights, fmt.Sprintf("| %d | %v | %v | %v |\n", size, imported, peers, nightly))
	fmt.Fprint(os.Stderr, b.nights[len(b.nights)-1])
	return err
}

// search returns each contestant's addresses, in order of address.
func (b *bench) search(ranks []int, limit int) (addresses [2][]string, costs [2]cost, err error) {
	var words []string
	for _, rank := range ranks {
		words = append(words, word(rank))
	}
	var outputs [2][]byte
	var peerErr error
	most := strconv.Itoa(limit)
	args := append([]string{"news", "search", "-C", b.dir, "--format", "jsonl", "--limit", most}, words...)
	outputs[0], costs[0], err = timed(b.binary, args...)
	outputs[1], costs[1], peerErr = b.peer(append([]string{"search", most}, words...)...)
	for i, output := range outputs {
		for line := range bytes.Lines(output) {
			var hit struct{ URL string }
			err = errors.Join(err, json.Unmarshal(line, &hit))
			addresses[i] = append(addresses[i], hit.URL)
		}
		slices.Sort(addresses[i])
	}
	return addresses, costs, errors.Join(err, peerErr)
}

func (b *bench) timeSearches(size int) error {
	found, _, err := b.search(queries[0].ranks, checkedHits)
	if err != nil {
		return err
	}
	if len(found[0]) == 0 || !slices.Equal(found[0], found[1]) {
		return fmt.Errorf("placegate finds %d articles with the rare word, and FTS5 %d, or others", len(found[0]), len(found[1]))
	}
	for _, query := range queries {
		var ours, peers []cost
		for range max(b.rounds, 1) {
			found, costs, err := b.search(query.ranks, shownHits)
			if err != nil {
				return err
			}
			if len(found[0]) != len(found[1]) {
				return fmt.Errorf("for %s placegate gives %d hits, and FTS5 %d", query.name, len(found[0]), len(found[1]))
			}
			ours, peers = append(ours, costs[0]), append(peers, costs[1])
		}
		b.searches = append(b.searches, fmt.Sprintf("| %d | %s | %v | %v |\n", size, query.name, median(ours), median(peers)))
	}
	return nil
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return int(a.wall - b.wall) })
	return costs[len(costs)/2]
}
