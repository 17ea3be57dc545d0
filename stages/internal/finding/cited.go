package finding

import (
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// Cited returns the documents that the previous release read a fact from. Its readings must be among the stage's Previous.
func Cited(env *pipeline.Env) (map[schemas.DocumentID]bool, error) {
	type citation struct {
		DocumentID schemas.DocumentID `parquet:"document_id"`
	}
	cited := map[schemas.DocumentID]bool{}
	for row, err := range pipeline.ReadPrevious(env, schemas.Table[citation]{TableInfo: schemas.Readings.TableInfo}) {
		if err != nil {
			return nil, err
		}
		cited[row.DocumentID] = true
	}
	return cited, nil
}
