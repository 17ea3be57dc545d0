// Command stories scores place links, story grouping and the kinds of mail on labelled items, beside plain baselines.
// docs/stories.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/placegate/placegate/schemas"
)

func main() {
	faults := flag.Bool("faults", false, "list each fault")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: stories [-faults] [FILE.yaml]...; by default the files in items/")
	}
	flag.Parse()
	log.SetFlags(0)
	faultList := io.Discard
	if *faults {
		faultList = os.Stderr
	}
	if err := bench(context.Background(), flag.Args(), faultList); err != nil {
		log.Fatal(err)
	}
}

func bench(ctx context.Context, paths []string, faults io.Writer) error {
	sets, err := readSets(paths)
	if err != nil {
		return err
	}
	const padding = 2
	table := tabwriter.NewWriter(os.Stdout, 0, 0, padding, ' ', 0)
	fmt.Fprintln(table, "set\tmethod\titems\tlink precision\tlink recall\tpair precision\tpair recall\tpair F1\tkinds of mail")
	for _, set := range sets {
		ours, runErr := set.run(ctx)
		if err = errors.Join(err, runErr); runErr == nil {
			fmt.Fprintf(table, "%s\tplacegate\t%d\t%s\n", set.name, len(set.Items), set.score(ours, faults))
			fmt.Fprintf(table, "%s\tbaseline\t%d\t%s\n", set.name, len(set.Items), set.score(set.baseline(), io.Discard))
		}
	}
	return errors.Join(err, table.Flush())
}

// reading is what a method makes of one item.
type reading struct {
	story  string
	kind   schemas.AccountKind
	places []string
}

// baseline links each name that stands in a text to its first place, and joins the items whose first link is the same.
func (s *set) baseline() []reading {
	readings := make([]reading, len(s.Items))
	for i, item := range s.Items {
		r, taken := reading{story: fmt.Sprint(i), kind: schemas.AccountMail}, map[string]bool{}
		for _, key := range slices.Sorted(maps.Keys(s.Places)) {
			for _, name := range s.Places[key].Names {
				if !taken[name] && strings.Contains(item.Title+" "+item.Text, name) && !slices.Contains(r.places, key) {
					r.places, taken[name] = append(r.places, key), true
				}
			}
		}
		if at := slices.IndexFunc(r.places, func(key string) bool { return s.Places[key].Category != "" }); at >= 0 {
			r.story = r.places[at]
		}
		readings[i] = r
	}
	return readings
}

// counts compares what was found with what is true.
type counts struct {
	right, found, wanted int
}

func (c *counts) add(isFound, isWanted bool) {
	if isFound {
		c.found++
	}
	if isWanted {
		c.wanted++
	}
	if isFound && isWanted {
		c.right++
	}
}

func share(part, whole int) string {
	return fmt.Sprintf("%.3f (%d/%d)", float64(part)/float64(whole), part, whole)
}

// score returns a row's figures. A link is an item and a place, and a pair is two items of one story.
func (s *set) score(readings []reading, faults io.Writer) string {
	var links, pairs, kinds counts
	for i, item := range s.Items {
		for _, key := range slices.Sorted(maps.Keys(s.Places)) {
			isFound, isWanted := slices.Contains(readings[i].places, key), slices.Contains(item.Places, key)
			if links.add(isFound, isWanted); isFound != isWanted {
				fmt.Fprintf(faults, "link found=%t\t%s\t%s\n", isFound, key, item.Title)
			}
		}
		for j, other := range s.Items[:i] {
			isFound, isWanted := readings[i].story == readings[j].story, item.Story == other.Story
			if pairs.add(isFound, isWanted); isFound != isWanted {
				fmt.Fprintf(faults, "pair found=%t\t%s\t%s\n", isFound, other.Title, item.Title)
			}
		}
		if item.isMail() {
			if kinds.add(readings[i].kind == item.Kind, true); readings[i].kind != item.Kind {
				fmt.Fprintf(faults, "kind %s, not %s\t%s\n", readings[i].kind, item.Kind, item.Title)
			}
		}
	}
	f1 := fmt.Sprintf("%.3f", 2*float64(pairs.right)/float64(pairs.found+pairs.wanted))
	return strings.Join([]string{
		share(links.right, links.found), share(links.right, links.wanted), share(pairs.right, pairs.found), share(pairs.right, pairs.wanted),
		f1, share(kinds.right, kinds.wanted),
	}, "\t")
}
