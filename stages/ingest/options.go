package ingest

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/deeds"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/textfile"
)

// Options say which tables to read. The zero value reads none.
type Options struct {
	// Sources are read in order, so a later delta overrides an earlier one.
	Sources []Source `yaml:"sources"`
}

// The kinds of table.
const (
	kindPlaces       = "places"
	kindTransactions = "transactions"
)

// Source is one file of places, or a register of transactions.
type Source struct {
	// Path is the file, in any format that docs/table-inputs.md lists.
	Path string `yaml:"path"`
	// Name starts the source id of each record. It defaults to the file's stem. A delta has none of its own.
	Name string `yaml:"name,omitempty"`
	// Kind is "places" or "transactions". By default a table is of places, unless it has no names and has a register's columns.
	Kind string `yaml:"kind,omitempty"`
	// DeltaOf names an earlier source, and makes this file a list of changes to it. Otherwise it is a whole snapshot.
	DeltaOf string `yaml:"delta_of,omitempty"`
	// Sheet names the sheet of a workbook. By default it is the first that looks most like a table of places.
	Sheet string `yaml:"sheet,omitempty"`
	// Encoding names the encoding of a text file, such as "windows-1256". By default it is detected.
	Encoding string `yaml:"encoding,omitempty"`
	// Columns gives the header of each column that is not recognised as it stands. An empty header leaves a column out.
	Columns map[string]string `yaml:"columns,omitempty"`
	// Channel sets the trust in the table's facts. The default, "table", is taken at its word. See docs/facts.md.
	Channel string `yaml:"channel,omitempty"`
	// Family names the party or lineage behind the table. It defaults to the table's name.
	Family string `yaml:"family,omitempty"`
	// Licence is carried by every row that derives from the table.
	Licence string `yaml:"licence,omitempty"`
	// Redistributable is true by default. If it is false, nothing from the table is published.
	Redistributable *bool `yaml:"redistributable,omitempty"`
}

// SourceName returns the name that starts the source ids of the file's records.
func (s Source) SourceName() string {
	return cmp.Or(s.DeltaOf, s.Name, placetable.Stem(s.Path))
}

// stamp gives a record the settings of its source.
func (s Source) stamp(record *schemas.Record) {
	record.Channel, record.Family = cmp.Or(s.Channel, channels.Table), cmp.Or(s.Family, s.SourceName())
	record.Licence, record.Restricted = s.Licence, s.isRestricted()
}

// Validate reports settings that make no sense. It opens no file.
func (o Options) Validate() error {
	snapshots := map[string]string{}
	for _, source := range o.Sources {
		if source.Path == "" {
			return errors.New("a table has no path")
		}
		if err := source.validate(snapshots); err != nil {
			return fmt.Errorf("the table %s: %w", source.Path, err)
		}
		if source.DeltaOf == "" {
			snapshots[source.SourceName()] = source.Path
		}
	}
	return nil
}

// validate checks a source against the snapshots listed before it, which are paths by name.
func (s Source) validate(snapshots map[string]string) error {
	name, isDelta := s.SourceName(), s.DeltaOf != ""
	earlier, isTaken := snapshots[name]
	switch {
	case isDelta && s.Name != "":
		return errors.New("a delta takes the name of its snapshot; remove name or delta_of")
	case s.Kind != "" && s.Kind != kindPlaces && s.Kind != kindTransactions:
		return fmt.Errorf("kind is %s or %s, not %q", kindPlaces, kindTransactions, s.Kind)
	case isDelta && s.Kind == kindTransactions:
		return errors.New("a register of transactions cannot be a delta; list it as a table of its own")
	case isDelta && !isTaken:
		return fmt.Errorf("delta_of is %q, but no table of that name is listed before it", name)
	case !isDelta && isTaken:
		return fmt.Errorf("its name %q is also that of %s; give one of them another name", name, earlier)
	case isDelta && (s.Channel+s.Family+s.Licence != "" || s.Redistributable != nil):
		return errors.New("a delta takes the channel, family, licence and redistributable of its snapshot; set them there")
	}
	if err := errors.Join(sourcename.Check(name), channels.Check(cmp.Or(s.Channel, channels.Table))); err != nil {
		return err
	}
	if s.Encoding != "" {
		if _, err := textfile.Named(s.Encoding); err != nil {
			return err
		}
	}
	if s.Kind == kindTransactions {
		return deeds.CheckMapping(s.Columns)
	}
	return placetable.CheckMapping(s.Columns, isDelta)
}

func (s Source) isRestricted() bool {
	return s.Redistributable != nil && !*s.Redistributable
}
