//go:build unix

// Extract times `placegate extract` beside osmium, and beside QuackOSM if that is installed, and then a whole night
// beside its extraction. It prints Markdown tables.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/dustin/go-humanize"
)

// baseTiles of Delaware make about 150 MB.
const (
	baseTiles  = 20
	scaleTimes = 10
)

// osmiumFilters select what data/rules/places.yaml does.
var osmiumFilters = []string{
	"r/boundary=administrative,place,census,aboriginal_lands", "place", "amenity", "shop", "tourism", "leisure", "healthcare", "office",
	"craft", "historic", "railway=station,halt,tram_stop", "public_transport=station", "aeroway=aerodrome,terminal", "building",
}

// osmiumConfig makes a closed way an area or a line. By default osmium emits it as both, which would flatter placegate.
const osmiumConfig = `{
  "attributes": {"type": true, "id": true},
  "linear_tags": ["highway", "barrier", "waterway", "railway", "power=line", "natural=coastline"],
  "area_tags": null
}`

type bench struct {
	placegate, dir string
	rounds         int
}

func main() {
	var b bench
	flag.StringVar(&b.placegate, "placegate", "build/placegate", "the program to time")
	flag.StringVar(&b.dir, "dir", "build/bench", "where to keep the inputs and write the outputs")
	flag.IntVar(&b.rounds, "rounds", 5, "how many times to run each contestant")
	scale := flag.Bool("scale", false, "time a file ten times as large, under --memory 2GiB, instead; needs 15 GB of disk")
	night := flag.Bool("night", false, "time only whole nights beside their extraction")
	nightTiles := flag.Int("tiles", baseTiles, "the copies of Delaware in the market of -night")
	tiles := flag.Int("only-tile", 0, "write a file of this many tiles, and time nothing")
	flag.Parse()

	err := os.MkdirAll(b.dir, 0o777)
	switch {
	case err != nil:
	case *tiles > 0:
		err = makeTiled(b.tiledPath(*tiles), *tiles)
	case *scale:
		err = b.compareSizes()
	case *night:
		err = b.compareNights(*nightTiles)
	default:
		err = errors.Join(b.comparePeers(), b.compareNights(baseTiles))
	}
	if errors.Is(err, exec.ErrNotFound) {
		err = fmt.Errorf("%w; install Debian's osmium-tool", err)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b bench) tiledPath(tiles int) string {
	return filepath.Join(b.dir, fmt.Sprintf("delaware-x%d.osm.pbf", tiles))
}

// input makes a tiled file in a process of its own. Linux starts a child's peak memory at its parent's, so this one must stay small.
func (b bench) input(tiles int) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if _, err := exec.LookPath("osmium"); err != nil {
		return "", err
	}
	tiler := exec.Command(self, "-dir", b.dir, "-only-tile", fmt.Sprint(tiles))
	tiler.Stderr = os.Stderr
	if err := tiler.Run(); err != nil {
		return "", err
	}
	info, err := os.Stat(b.tiledPath(tiles))
	if err == nil {
		fmt.Printf("Input: %d tiles, %s. Processors: %d.\n", tiles, humanize.Bytes(uint64(info.Size())), runtime.NumCPU())
	}
	return b.tiledPath(tiles), err
}

func (b bench) outputDir() string {
	return filepath.Join(b.dir, "output")
}

func (b bench) ours(name, input string, flags ...string) contestant {
	return contestant{name: name, commands: [][]string{append([]string{b.placegate, "extract", input, "-o", b.outputDir()}, flags...)}}
}

func (b bench) comparePeers() error {
	input, err := b.input(baseTiles)
	if err != nil {
		return err
	}
	config, filtered := filepath.Join(b.dir, "osmium.json"), filepath.Join(b.outputDir(), "filtered.osm.pbf")
	if err := os.WriteFile(config, []byte(osmiumConfig), 0o666); err != nil {
		return err
	}
	export := func(from string) []string {
		return []string{"osmium", "export", "-f", "pg", "-c", config, "-o", filepath.Join(b.outputDir(), "export.pg"), from}
	}
	filter := append([]string{"osmium", "tags-filter", "-o", filtered, input}, osmiumFilters...)
	err = b.report(b.rounds,
		contestant{name: "osmium tags-filter, then export", commands: [][]string{filter, export(filtered)}},
		b.ours("placegate extract", input))
	if err != nil {
		return err
	}
	everything := []contestant{
		{name: "osmium export -f pg", commands: [][]string{export(input)}}, b.ours("placegate extract --all", input, "--all"),
	}
	if err := b.report(b.rounds, everything...); err != nil {
		return err
	}
	if _, notInstalled := exec.LookPath("quackosm"); notInstalled == nil {
		// One round is enough for a run that is many times longer.
		output := filepath.Join(b.outputDir(), "quackosm.parquet")
		quackosm := []string{"quackosm", input, "--silent", "--working-directory", b.outputDir(), "--output", output}
		return b.report(1, contestant{name: "quackosm", commands: [][]string{quackosm}}, everything[1])
	}
	return nil
}

func (b bench) compareSizes() error {
	small, err := b.input(baseTiles)
	if err != nil {
		return err
	}
	large, err := b.input(baseTiles * scaleTimes)
	if err != nil {
		return err
	}
	if err := b.report(b.rounds,
		b.ours("extract --memory 2GiB", small, "--memory", "2GiB"),
		b.ours("the same, ten times the data", large, "--memory", "2GiB"),
	); err != nil {
		return err
	}
	return b.report(b.rounds,
		b.ours("extract --all --memory 2GiB", small, "--all", "--memory", "2GiB"),
		b.ours("the same, ten times the data", large, "--all", "--memory", "2GiB"))
}

// report races contestants, and prints each one's time as a ratio to the first's.
func (b bench) report(rounds int, contestants ...contestant) error {
	results, err := race(rounds, b.outputDir(), contestants...)
	if err != nil {
		return err
	}
	fmt.Printf("\n| Median of %d | Wall time | Ratio | Peak memory |\n|---|---|---|---|\n", rounds)
	for i, result := range results {
		ratio := result.wall.Seconds() / results[0].wall.Seconds()
		fmt.Printf("| %s | %.2f s | %.2f× | %d MiB |\n", contestants[i].name, result.wall.Seconds(), ratio, result.peakBytes>>20)
	}
	return nil
}
