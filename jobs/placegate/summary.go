package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// summary describes a folder of tables.
type summary struct {
	Dir string `json:"dir"`
	// Rows is by table, Problems by reason, and Verdicts by fact type and region.
	Rows     map[string]int64                              `json:"rows"`
	Problems map[schemas.Reason]int64                      `json:"problems"`
	Verdicts map[schemas.FactType]map[schemas.Region]int64 `json:"verdicts,omitempty"`
}

// The columns that a summary reads.
type (
	problemReason struct {
		Reason schemas.Reason `parquet:"reason"`
	}
	verdictRegion struct {
		FactType schemas.FactType `parquet:"fact_type"`
		Region   schemas.Region   `parquet:"region"`
	}
)

func summarize(dir string, outputs []schemas.File) (*summary, error) {
	s := &summary{
		Dir:      dir,
		Rows:     map[string]int64{},
		Problems: map[schemas.Reason]int64{},
		Verdicts: map[schemas.FactType]map[schemas.Region]int64{},
	}
	for _, output := range outputs {
		if output.Rows != nil {
			s.Rows[strings.TrimSuffix(output.Name, ".parquet")] = *output.Rows
		}
	}
	if s.Rows[schemas.Problems.Name] > 0 {
		for problem, err := range pipeline.ReadTable(dir, schemas.Table[problemReason]{TableInfo: schemas.Problems.TableInfo}) {
			if err != nil {
				return nil, err
			}
			s.Problems[problem.Reason]++
		}
	}
	if s.Rows[schemas.Verdicts.Name] > 0 {
		for verdict, err := range pipeline.ReadTable(dir, schemas.Table[verdictRegion]{TableInfo: schemas.Verdicts.TableInfo}) {
			if err != nil {
				return nil, err
			}
			if s.Verdicts[verdict.FactType] == nil {
				s.Verdicts[verdict.FactType] = map[schemas.Region]int64{}
			}
			s.Verdicts[verdict.FactType][verdict.Region]++
		}
	}
	return s, nil
}

func (s *summary) writeText(w io.Writer) {
	// Most markets use few of the kinds of source, so half of the tables would be lines of 0.
	filled := maps.Clone(s.Rows)
	maps.DeleteFunc(filled, func(_ string, rows int64) bool { return rows == 0 })
	writeCounts(w, "TABLE\tROWS", filled)
	writeCounts(w, "PROBLEM\tRECORDS", s.Problems)
	if len(s.Verdicts) > 0 {
		fmt.Fprintln(w, "VERDICTS\tACCEPT\tREVIEW\tREJECT")
		for _, factType := range slices.Sorted(maps.Keys(s.Verdicts)) {
			counts := s.Verdicts[factType]
			total := counts[schemas.RegionAccept] + counts[schemas.RegionReview] + counts[schemas.RegionReject]
			fmt.Fprint(w, factType)
			for _, region := range []schemas.Region{schemas.RegionAccept, schemas.RegionReview, schemas.RegionReject} {
				fmt.Fprintf(w, "\t%s (%.0f%%)", humanize.Comma(counts[region]), 100*float64(counts[region])/float64(total))
			}
			fmt.Fprintln(w)
		}
		fmt.Fprintln(w)
	}
	if empty := len(s.Rows) - len(filled); empty > 0 {
		fmt.Fprintf(w, "%s no rows.\n", english.Plural(empty, "table has", "tables have"))
	}
	fmt.Fprintf(w, "The files are in %s\n", s.Dir)
}

func writeCounts[Key ~string](w io.Writer, heading string, counts map[Key]int64) {
	if len(counts) == 0 {
		return
	}
	fmt.Fprintln(w, heading)
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(w, "%s\t%s\n", key, humanize.Comma(counts[key]))
	}
	fmt.Fprintln(w)
}
