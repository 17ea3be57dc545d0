package facts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

// Options say which fact files to read, and how to gate what is scored.
type Options struct {
	Sources []Source
	// Research adds the readings of the research stage, as a source of that name.
	Research bool
	// Gate is the configured settings of the gate. The zero value stands for schemas.DefaultGate.
	Gate schemas.Gate
	// Dir is where relative paths start: the workspace.
	Dir string `json:"-"`
}

// Source is one fact file.
type Source struct {
	Path string `yaml:"path"`
	// Name starts the source ids of its documents and of the places that it announces. It defaults to the file's stem.
	Name string `yaml:"name,omitempty"`
	// Licence is that of the documents which name none.
	Licence string `yaml:"licence,omitempty"`
	// Redistributable is true by default. If it is false, nothing from the file is published, whatever its lines say.
	Redistributable *bool `yaml:"redistributable,omitempty"`
}

// SourceName returns the name that starts the file's source ids.
func (s Source) SourceName() string {
	return cmp.Or(s.Name, placetable.Stem(s.Path))
}

// Validate reports settings that make no sense, or a name that is among those taken by other sources. It opens no file.
func (o Options) Validate(taken ...string) error {
	taken = slices.Clone(taken)
	for _, source := range o.Sources {
		if source.Path == "" {
			return errors.New("a fact file has no path")
		}
		name := source.SourceName()
		if err := sourcename.Check(name); err != nil {
			return fmt.Errorf("the fact file %s: %w", source.Path, err)
		}
		if slices.Contains(taken, name) {
			return fmt.Errorf("the fact file %s: its name %q is also that of another source; give one of them another name", source.Path, name)
		}
		taken = append(taken, name)
	}
	return nil
}

func (o Options) gate() schemas.Gate {
	if o.Gate.Facts == (schemas.Thresholds{}) && o.Gate.TargetError == 0 {
		return schemas.DefaultGate()
	}
	return o.Gate
}
