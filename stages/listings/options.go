package listings

import (
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/listingfile"
	"github.com/placegate/placegate/stages/internal/tablefile"
	"github.com/placegate/placegate/stages/internal/textfile"
)

// Options are the settings of the listing check. The zero value has no feed.
type Options struct {
	// Feed is the path of the table of listings that each night checks.
	Feed string `yaml:"feed"`
	// Sheet names the sheet of a workbook, and Encoding the encoding of a text file. By default they are detected.
	Sheet    string `yaml:"sheet"`
	Encoding string `yaml:"encoding"`
	// Columns gives the header of each column that is not recognised as it stands. An empty header leaves a column out.
	Columns map[string]string `yaml:"columns"`
	// Gate is the settings of the gate. The zero value stands for the default ones.
	Gate schemas.Gate `yaml:"-"`
}

// Validate reports settings that make no sense. It opens no file.
func (o Options) Validate() error {
	if o.Encoding != "" {
		if _, err := textfile.Named(o.Encoding); err != nil {
			return err
		}
	}
	return tablefile.CheckMapping(listingfile.Columns(), o.Columns)
}

func (o Options) gate() schemas.Gate {
	if o.Gate.TargetError == 0 {
		return schemas.DefaultGate()
	}
	return o.Gate
}
