// Package pipeline runs stages that meet in Parquet tables, and turns their outputs into releases. It knows nothing of places.
//
// A [Stage] declares all that its outputs depend on. [Workspace.Run] orders the stages by the tables they read and write, skips each
// one whose declared inputs, options and code are unchanged, and publishes a release whole or not at all. [Export] runs
// stages into a plain folder, with no workspace.
//
// Inside a stage, [Read] and [Write] move rows, and the [Env] gives everything else. Outside one, [ReadTable] reads a
// table from a release or an exported folder.
package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
)

// Stage is one step of a run. Its outputs must be a function of what it declares, whatever the number of workers.
type Stage struct {
	// Name is a lower-case word, unique within a run.
	Name string
	// Reads are the tables that it reads. Of a joined table, it sees the parts of all the other stages, or if it
	// writes that table too, of those listed before it.
	Reads []schemas.TableInfo
	// Writes are the tables that it writes. It must write each, if only with no rows.
	Writes []schemas.TableInfo
	// Options is any value whose JSON form holds every setting that shapes the outputs.
	Options any
	// Inputs are the paths of the files that it reads, through [Env.Input].
	Inputs []string
	// Folders are what it found by looking at the disk. Their files are inputs too. Run must take them from [Env.Folders],
	// which in a rebuild gives those of the manifest.
	Folders []schemas.Folder
	// Previous names the files of the previous release that it reads, through [Env.PreviousFile] and [ReadPrevious].
	// A name that ends in a slash stands for every file under it.
	Previous []string
	// Registers are those of Writes that the registry keeps. [ReadRegistry] gives each as it was last published, even
	// after a rollback, and the stage must carry its every row forward.
	Registers []schemas.TableInfo
	// Ledger names the kinds of entry that it reads, through [Env.Ledger].
	Ledger []schemas.EntryKind
	// Dated stages get [Env.AsOf], and run again when it changes.
	Dated bool
	// Weekly narrows Dated to the week: [Env.AsOf] is its Monday.
	Weekly bool
	// Online stages use the network, so they are never skipped.
	Online bool
	// Run does the work. It returns an [*InputError] for a fault that the user can mend.
	Run func(ctx context.Context, env *Env) error

	// position is the stage's place in the list that it was given in.
	position int
	// isInput holds each of Inputs.
	isInput map[string]bool
}

// asOf returns as much of a run's date as the stage may see.
func (s *Stage) asOf(date time.Time) time.Time {
	const daysInWeek = 7
	switch {
	case !s.Dated:
		return time.Time{}
	case s.Weekly:
		return date.AddDate(0, 0, -int(date.Weekday()-time.Monday+daysInWeek)%daysInWeek)
	default:
		return date
	}
}

func (s *Stage) readsPrevious(name string) bool {
	return slices.ContainsFunc(s.Previous, func(declared string) bool {
		return name == declared || strings.HasSuffix(declared, "/") && strings.HasPrefix(name, declared)
	})
}

// needs reports whether s reads a table that other writes.
func (s *Stage) needs(other *Stage) bool {
	return slices.ContainsFunc(s.Reads, func(table schemas.TableInfo) bool { return s.sees(other, table) })
}

// sees reports whether s gets other's part when it reads a table.
func (s *Stage) sees(other *Stage, table schemas.TableInfo) bool {
	return slices.Contains(other.Writes, table) && (other.position < s.position || !slices.Contains(s.Writes, table))
}

// plan is a run's stages, each after all that it needs, and otherwise in the order given.
type plan []*Stage

func newPlan(stages []Stage) (plan, error) {
	var waiting plan
	for position, stage := range stages {
		stage.position = position
		stage.declareFolders()
		waiting = append(waiting, &stage)
	}
	if err := waiting.check(); err != nil {
		return nil, err
	}
	var ordered plan
	for len(waiting) > 0 {
		ready := waiting.ready()
		if len(ready) == 0 {
			return nil, fmt.Errorf("the stages %v wait for one another's tables", waiting.names())
		}
		ordered = append(ordered, ready[0])
		waiting = waiting.without(ready[:1])
	}
	return ordered, nil
}

func (p plan) check() error {
	for i, stage := range p {
		if slices.Contains(p[:i].names(), stage.Name) {
			return fmt.Errorf("two stages are named %s", stage.Name)
		}
		for _, table := range stage.Writes {
			if writers := p.writers(table); len(writers) > 1 && !table.Joined {
				return fmt.Errorf("the table %s has several writers: %v", table.Name, writers.names())
			}
		}
		for _, table := range stage.Reads {
			if len(p.writers(table)) == 0 && !table.Joined {
				return fmt.Errorf("the stage %s reads the table %s, which no stage writes", stage.Name, table.Name)
			}
		}
	}
	return nil
}

func (p plan) filter(keep func(*Stage) bool) plan {
	return slices.DeleteFunc(slices.Clone(p), func(stage *Stage) bool { return !keep(stage) })
}

// ready returns the stages that need no other stage of p.
func (p plan) ready() plan {
	return p.filter(func(stage *Stage) bool { return !slices.ContainsFunc(p, stage.needs) })
}

func (p plan) without(others plan) plan {
	return p.filter(func(stage *Stage) bool { return !slices.Contains(others, stage) })
}

func (p plan) writers(table schemas.TableInfo) plan {
	return p.filter(func(stage *Stage) bool { return slices.Contains(stage.Writes, table) })
}

// seenBy returns the stages whose parts of a table a reader gets. A nil reader gets all.
func (p plan) seenBy(reader *Stage, table schemas.TableInfo) plan {
	return p.writers(table).filter(func(writer *Stage) bool { return reader == nil || reader.sees(writer, table) })
}

// upTo returns the wanted stages and all that they need, directly or not.
func (p plan) upTo(wanted func(*Stage) bool) plan {
	var kept plan
	for _, stage := range slices.Backward(p) {
		needed := slices.ContainsFunc(kept, func(later *Stage) bool { return later.needs(stage) })
		if needed || wanted(stage) {
			kept = append(kept, stage)
		}
	}
	slices.Reverse(kept)
	return kept
}

// tables returns every table that is written, once, in order of first writer.
func (p plan) tables() []schemas.TableInfo {
	var tables []schemas.TableInfo
	for _, stage := range p {
		for _, table := range stage.Writes {
			if !slices.Contains(tables, table) {
				tables = append(tables, table)
			}
		}
	}
	return tables
}

func (p plan) names() []string {
	names := make([]string, len(p))
	for i, stage := range p {
		names[i] = stage.Name
	}
	return names
}
