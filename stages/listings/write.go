package listings

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// WriteFile writes checked listings as Parquet, in bounded memory. A file at the path is replaced only once all are written.
func WriteFile(ctx context.Context, path string, rows iter.Seq2[schemas.Listing, error]) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(path), ".placegate-check-*")
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	defer os.RemoveAll(scratch)
	stage := pipeline.Stage{
		Name: "check", Writes: []schemas.TableInfo{schemas.Listings.TableInfo},
		Run: func(_ context.Context, env *pipeline.Env) error {
			writer := startWriting(env, schemas.Listings)
			for row, err := range rows {
				if err != nil {
					return errors.Join(err, writer.close())
				}
				writer.add(row)
			}
			return writer.close()
		},
	}
	// The stage is not dated, so any date will do.
	if _, err := pipeline.Export(ctx, scratch, []pipeline.Stage{stage}, pipeline.Options{AsOf: time.Unix(0, 0)}); err != nil {
		return err
	}
	return os.Rename(filepath.Join(scratch, schemas.Listings.FileName()), path)
}
