package listingfile

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/stages/internal/tablefile"
)

// Options says how to read listings.
type Options struct {
	// ShownPath, Mapping, Sheet and Encoding are those of package tablefile.
	ShownPath       string
	Mapping         map[string]string
	Sheet, Encoding string
	// Note, if it is set, is told what was assumed about the file.
	Note func(string)
}

// Read yields a listing for each row of a table that is not blank. An error is of the whole file, and is the last thing yielded.
func Read(path string, options Options) iter.Seq2[Listing, error] {
	return func(yield func(Listing, error) bool) {
		table, err := open(path, options)
		if err != nil {
			yield(Listing{}, err)
			return
		}
		defer table.Close()
		for table.Next() {
			row := table.Row()
			listing := FromCells(row.Get)
			if fault := row.Fault(); fault != "" {
				listing = Listing{ID: listing.ID, Fault: row.Position().String() + ": " + strings.ToValidUTF8(fault, "?")}
			}
			listing.number(row.Number(), table.Has("id"))
			if !yield(listing, nil) {
				return
			}
		}
		if err := table.Err(); err != nil {
			yield(Listing{}, err)
			return
		}
		if options.Note != nil {
			for _, note := range table.Notes() {
				options.Note(note)
			}
		}
	}
}

// number gives an id to a listing that has none. Among rows that have ids, it is one that cannot be taken for theirs.
func (l *Listing) number(row int, othersHaveIDs bool) {
	if l.ID != "" {
		return
	}
	if l.ID, l.LacksID = strconv.Itoa(row), othersHaveIDs; othersHaveIDs {
		l.ID = "row " + l.ID
	}
}

func open(path string, options Options) (*tablefile.Reader, error) {
	table, err := tablefile.Open(path, tablefile.Options{
		Columns: Columns(), Mapping: options.Mapping, Sheet: options.Sheet, Encoding: options.Encoding,
		ShownPath: options.ShownPath, KeepBadRows: true, KeepUnclosedQuotes: true,
	})
	if err != nil {
		return nil, err
	}
	claims := []string{"location", "building", "entrance_id", "registry_id", "lat", "lat_lon", "lon_lat", tablefile.GeometryColumn}
	switch {
	case len(table.Headers()) > 0 && !slices.ContainsFunc(claims, table.Has):
		err = table.MissingColumn("location")
	case table.Has("lat") != table.Has("lon"):
		err = table.Error(errors.New("the table has only one of the columns lat and lon"), "add the other, or map a header to it")
	default:
		return table, nil
	}
	table.Close()
	return nil, err
}
