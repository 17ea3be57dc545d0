// Package extract is the stage that turns OpenStreetMap files into the tables places, features and problems.
//
// It reads the files once, in order of type and id. Nodes and ways go into indexes, from which later ways and relations
// take their geometry, and each selected object becomes a record in an external sort along a Hilbert curve. Indexes and
// sorts spill to disk when memory runs out.
package extract

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/osmread"
	"github.com/placegate/placegate/stages/internal/packed"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// Options say what to extract.
type Options struct {
	// Files are the paths of OSM files of any format. Extracts are merged, and osmChange files applied in order.
	Files []string `yaml:"-"`
	// Downloads makes the stage also read the files that the table downloads lists.
	Downloads bool `yaml:"-"`
	// All selects every tagged object, not only places.
	All bool `yaml:"all"`
	// Add selects more objects, each entry as "key" or "key=value,value".
	Add []string `yaml:"add"`
	// Only, written as Add is, selects these objects instead of places.
	Only []string `yaml:"only"`
	// Within keeps the objects whose label point lies in "relation/ID", "way/ID", "west,south,east,north" or a GeoJSON file.
	Within string `yaml:"within"`
}

// Validate reports options that cannot be read.
func (o Options) Validate() error {
	_, selectorErr := o.selector()
	_, withinErr := parseWithin(o.Within)
	return errors.Join(selectorErr, withinErr)
}

func (o Options) selector() (*tagrules.Selector, error) {
	add, addErr := tagrules.ParseFilters(o.Add)
	only, onlyErr := tagrules.ParseFilters(o.Only)
	return tagrules.NewSelector(o.All, add, only), errors.Join(addErr, onlyErr)
}

// New returns the stage.
func New(options Options) pipeline.Stage {
	stage := pipeline.Stage{
		Name:    "extract",
		Writes:  []schemas.TableInfo{schemas.Places.TableInfo, schemas.Features.TableInfo, schemas.Problems.TableInfo},
		Options: options,
		Inputs:  append([]string{}, options.Files...),
		// The date picks the week of the open_minutes column.
		Dated:  true,
		Weekly: true,
		Run: func(ctx context.Context, env *pipeline.Env) error {
			return run(ctx, env, options)
		},
	}
	if options.Downloads {
		stage.Reads = []schemas.TableInfo{schemas.Downloads.TableInfo}
	}
	if area, err := parseWithin(options.Within); err == nil && area.file != "" {
		stage.Inputs = append(stage.Inputs, area.file)
	}
	return stage
}

// job is what one extraction's workers share.
type job struct {
	env      *pipeline.Env
	budget   budget
	selector *tagrules.Selector
	within   *within
	week     time.Time
	// words are the strings that the sort records share.
	words packed.Glossary
}

func run(ctx context.Context, env *pipeline.Env, options Options) (err error) {
	j := &job{env: env, week: env.AsOf}
	if j.selector, err = options.selector(); err != nil {
		return err
	}
	if j.within, err = loadWithin(env, options.Within); err != nil {
		return err
	}
	files, err := sourceFiles(env, options)
	if err != nil {
		return err
	}
	set, err := osmread.Open(files)
	if err != nil {
		return err
	}
	defer set.Close()
	if j.budget, err = newBudget(env, set.PBFBytes(), options.All); err != nil {
		return err
	}

	var result *scan
	err = set.Read(ctx, env, j.budget.inputSort, func(stream osmdata.Stream) (err error) {
		result, err = j.scan(ctx, stream)
		return err
	})
	if err != nil {
		return err
	}
	defer result.sorters.close()

	for _, path := range options.Files {
		env.SetInputRows(path, set.Objects(path))
	}
	for objectType, count := range result.objects {
		env.Guard(fmt.Sprintf("OSM %ss", osmdata.Type(objectType)), count)
	}
	if err := j.within.settle(files); err != nil {
		return err
	}
	// The indexes are garbage now. Collecting them lets the encoders reuse that memory, which lowers the peak by a fifth.
	runtime.GC()
	return j.write(result)
}

func sourceFiles(env *pipeline.Env, options Options) ([]osmread.File, error) {
	var files []osmread.File
	if options.Downloads {
		for download, err := range pipeline.Read(env, schemas.Downloads) {
			if err != nil {
				return nil, err
			}
			files = append(files, osmread.File{Path: env.EvidencePath(download.SHA256), Name: download.URL})
		}
	}
	for _, name := range options.Files {
		path, err := env.Input(name)
		if err != nil {
			return nil, err
		}
		files = append(files, osmread.File{Path: path, Name: name})
	}
	return files, nil
}
