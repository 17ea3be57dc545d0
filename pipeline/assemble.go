package pipeline

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/parquetio"
	"github.com/placegate/placegate/schemas"
)

const viewsFile = "views.sql"

// assemble gathers every stage's outputs in an empty folder, joins the tables that come in parts, and adds views.sql.
func (r *runner) assemble(dir string) ([]schemas.File, error) {
	var outputs []schemas.File
	joined := map[string]bool{}
	for _, table := range r.plan.tables() {
		parts := r.parts(table, nil)
		if len(parts) == 1 {
			continue
		}
		rows, err := parquetio.Join(filepath.Join(dir, table.FileName()), parts)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, schemas.File{Name: table.FileName(), Rows: &rows, Public: table.Public})
		joined[table.FileName()] = true
	}
	if err := os.WriteFile(filepath.Join(dir, viewsFile), []byte(schemas.Views(r.plan.tables())), durable.FileMode); err != nil {
		return nil, err
	}
	outputs = append(outputs, schemas.File{Name: viewsFile})
	for i := range outputs {
		written, err := r.describe(filepath.Join(dir, outputs[i].Name))
		if err != nil {
			return nil, err
		}
		outputs[i].SHA256, outputs[i].Bytes = written.SHA256, written.Bytes
	}

	for _, stage := range r.plan {
		entry := r.entry(stage)
		own := slices.DeleteFunc(slices.Clone(entry.Outputs), func(output schemas.File) bool { return joined[output.Name] })
		if err := durable.ShareAll(entry.Dir, dir, own); err != nil {
			return nil, err
		}
		outputs = append(outputs, own...)
	}
	sortFiles(outputs)
	return outputs, r.shareWithPrevious(dir, outputs)
}

// shareWithPrevious swaps each file that has not changed for a link to the previous release's, if that is intact.
// The site's files were linked as they were written.
func (r *runner) shareWithPrevious(dir string, outputs []schemas.File) error {
	for _, file := range outputs {
		if strings.HasPrefix(file.Name, siteDir) {
			continue
		}
		if before, found := r.previousOutput(file.Name); !found || before.SHA256 != file.SHA256 {
			continue
		}
		from, to := r.previousPath(file.Name), filepath.Join(dir, filepath.FromSlash(file.Name))
		if sameFile(from, to) || durable.Check(from, file) != nil {
			continue
		}
		if err := errors.Join(os.Remove(to), durable.Share(from, to)); err != nil {
			return err
		}
	}
	return nil
}
