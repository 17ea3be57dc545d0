package sampling

import (
	"iter"

	"github.com/placegate/placegate/schemas"
)

// Verdict is what the draw and the estimates need of a schemas.Verdict.
type Verdict struct {
	ID       schemas.VerdictID
	FactType schemas.FactType
	// Routed is where the score sent it, and Region where it ended.
	Routed, Region schemas.Region
	Ruling         schemas.Ruling
	Score          float64
	Basis, Channel string
	// Doubted, Demoted and Collapsed report a term of that name.
	Doubted, Demoted, Collapsed bool
	// Grounded is whether some evidence for it was found in its document.
	Grounded bool
}

// Columns is the verdicts table without its text, which is most of it.
var Columns = schemas.Table[Row]{TableInfo: schemas.Verdicts.TableInfo}

// Row is a row of Columns.
type Row struct {
	ID       schemas.VerdictID `parquet:"id"`
	FactType schemas.FactType  `parquet:"fact_type"`
	Score    float64           `parquet:"score"`
	Region   schemas.Region    `parquet:"region"`
	Terms    []struct {
		Name string `parquet:"name"`
	} `parquet:"terms,list"`
	Evidence []struct {
		Role     schemas.Role `parquet:"role,optional"`
		Grounded bool         `parquet:"grounded"`
	} `parquet:"evidence,list"`
	Routed  schemas.Region `parquet:"routed"`
	Ruling  schemas.Ruling `parquet:"ruling,optional"`
	Basis   string         `parquet:"basis"`
	Channel string         `parquet:"channel,optional"`
}

// Collect gathers a read of Columns. A verdict that two stages reached is taken once, and an editorial one not at all.
func Collect(rows iter.Seq2[Row, error]) ([]Verdict, error) {
	var verdicts []Verdict
	seen := map[schemas.VerdictID]bool{}
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		if !seen[row.ID] && !row.FactType.Editorial() {
			verdicts, seen[row.ID] = append(verdicts, row.verdict()), true
		}
	}
	return verdicts, nil
}

func (r *Row) verdict() Verdict {
	verdict := Verdict{
		ID: r.ID, FactType: r.FactType, Routed: r.Routed, Region: r.Region, Ruling: r.Ruling, Score: r.Score, Basis: r.Basis, Channel: r.Channel,
	}
	for _, term := range r.Terms {
		switch term.Name {
		case schemas.TermDoubt:
			verdict.Doubted = true
		case schemas.TermDemotion:
			verdict.Demoted = true
		case schemas.TermCollapsed:
			verdict.Collapsed = true
		}
	}
	for _, evidence := range r.Evidence {
		verdict.Grounded = verdict.Grounded || evidence.Grounded && evidence.Role == schemas.RoleSupports
	}
	return verdict
}
