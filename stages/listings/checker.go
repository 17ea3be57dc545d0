package listings

import (
	"context"
	"io"
	"iter"
	"runtime"
	"strconv"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/listingcheck"
	"github.com/placegate/placegate/stages/internal/listingfile"
)

// Checker checks listings against one release, by the ledger as it stood when the Checker was opened.
// It changes nothing in the workspace, and is safe for concurrent use.
type Checker struct {
	checker listingcheck.Checker
	// public, if set, knows only what may be shown, and explains the other's verdicts.
	public *listingcheck.Checker
}

// OpenOptions say what a Checker judges by. The zero value is the live release and the default gate.
type OpenOptions struct {
	// Release is the id of a release.
	Release string
	// Gate is the configured settings of the gate, which a calibration in the ledger outranks.
	Gate schemas.Gate
	// Public keeps restricted sources and listers' records out of each result's ids, message, terms and score.
	// Its region and reasons do not change.
	Public bool
}

// Open reads a release of a workspace into memory.
func Open(ctx context.Context, workspace pipeline.Workspace, options OpenOptions) (*Checker, error) {
	manifest, err := workspace.Manifest(options.Release)
	if err != nil {
		return nil, err
	}
	dir := workspace.ReleaseDir(manifest)
	index, err := gazetteer.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	atlas, err := openAtlas(listingcheck.Tables{Dir: dir}, index)
	if err != nil {
		return nil, err
	}
	ledger, err := workspace.Ledger()
	if err != nil {
		return nil, err
	}
	entries := ledger.InForce(gate.Entries()...)
	misplacements, err := pipeline.Collect(pipeline.ReadTable(dir, schemas.Misplacements))
	if err != nil {
		return nil, err
	}
	if misplacements, err = findMisplacements(entries, misplacements, pipeline.ReadTable(dir, listerColumns)); err != nil {
		return nil, err
	}
	asOf, err := time.Parse(time.DateOnly, manifest.AsOf)
	if err != nil {
		return nil, err
	}
	settings := Options{Gate: options.Gate}.gate()
	c := &Checker{checker: listingcheck.Checker{Atlas: atlas, Gate: gate.New(settings, entries), Trust: trustOn(asOf, misplacements)}}
	if options.Public {
		if c.public, err = publicChecker(c.checker, dir, manifest, index); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func openAtlas(tables listingcheck.Tables, index *gazetteer.Index) (*listingcheck.Atlas, error) {
	atlas, err := listingcheck.Load(tables, index)
	if err != nil {
		return nil, err
	}
	if _, err := atlas.LearnDeeds(tables); err != nil {
		return nil, err
	}
	return atlas, atlas.LearnListings(pipeline.ReadTable(tables.Dir, acceptedColumns))
}

// Listing is what a lister claims. Any part may be missing.
type Listing struct {
	ID string
	// Location is the community or area, and Building the building. Each is a name, an entity id or a source id.
	Location, Building string
	// EntranceID is an official number of a door, such as Makani's, and RegistryID that of a registered transaction.
	EntranceID, RegistryID string
	// Lat and Lon are the pin. 0, 0 stands for none.
	Lat, Lon float64
	// UnitType and Bedrooms are as people write them, such as "Flat" and "3 B/R".
	UnitType, Bedrooms string
	SizeM2             float64
	Lister             string
}

// Check checks one listing.
func (c *Checker) Check(listing Listing) schemas.Listing {
	number := func(value float64) string { return strconv.FormatFloat(value, 'g', -1, 64) }
	cells := map[string]string{
		"id": listing.ID, "location": listing.Location, "building": listing.Building, "lister": listing.Lister,
		"entrance_id": listing.EntranceID, "registry_id": listing.RegistryID, "lat": number(listing.Lat), "lon": number(listing.Lon),
		"unit_type": listing.UnitType, "bedrooms": listing.Bedrooms, "size_m2": number(listing.SizeM2),
	}
	claims := listingfile.FromCells(func(column string) string { return cells[column] })
	claims.Loose = claims.ID == ""
	return c.check(claims)
}

// CheckJSON checks a listing that is a JSON object, whose keys are any spellings of the columns of a table of listings.
// Anything else is rejected as a bad row. The number stands in for an id that it lacks.
func (c *Checker) CheckJSON(object []byte, number int) schemas.Listing {
	return c.check(listingfile.FromJSON(object, number))
}

func (c *Checker) check(listing listingfile.Listing) schemas.Listing {
	row, _ := c.decide(&listing)
	return row
}

func (c *Checker) decide(listing *listingfile.Listing) (schemas.Listing, schemas.Verdict) {
	row, verdict := c.checker.Check(listing)
	if c.public != nil {
		shown, _ := c.public.Check(listing)
		row = withVerdictOf(row, shown)
	}
	return row, verdict
}

// Source is a table of listings.
type Source struct {
	// Path is the file, in any format that docs/table-inputs.md lists. With a Reader, it is only what messages call that.
	Path string
	// Reader, if it is set, is read in place of the file. Each line of JSON Lines is checked as soon as it has arrived.
	Reader io.Reader
	// Sheet, Encoding and Columns are as in [Options].
	Sheet, Encoding string
	Columns         map[string]string
	// Note, if it is set, is told what had to be assumed about the file.
	Note func(note string)
}

// CheckAll yields one row for each of a table's, in order. An error is of the whole file, and is the last thing yielded.
func (c *Checker) CheckAll(ctx context.Context, source Source) iter.Seq2[schemas.Listing, error] {
	options := listingfile.Options{
		ShownPath: source.Path, Mapping: source.Columns, Sheet: source.Sheet, Encoding: source.Encoding, Note: source.Note,
	}
	listings, workers := listingfile.Read(source.Path, options), runtime.GOMAXPROCS(0)
	if source.Reader != nil {
		listings, workers = listingfile.Stream(source.Reader, options), 1
	}
	return func(yield func(schemas.Listing, error) bool) {
		for result, err := range checkAll(ctx, c.decide, listings, workers) {
			if !yield(result.row, err) {
				return
			}
		}
	}
}
