package ingest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/ingest"
)

// parentsOf reads a register beside a table of communities, and describes the buildings that it makes.
func parentsOf(t *testing.T, source ingest.Source, register string) string {
	dir := t.TempDir()
	source.Path = filepath.Join(dir, "sales.csv")
	places := ingest.Source{Path: filepath.Join(dir, "places.csv")}
	for path, text := range map[string]string{source.Path: register, places.Path: "id,name\n1,Harbour\n2,Heights\n"} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	stages := []pipeline.Stage{ingest.New(ingest.Options{Sources: []ingest.Source{source, places}})}
	if _, err := pipeline.Export(t.Context(), dir, stages, pipeline.Options{AsOf: time.Now()}); err != nil {
		return err.Error()
	}
	var buildings []string
	for record, err := range pipeline.ReadTable(dir, schemas.Records, pipeline.Where("channel", "registry")) {
		if err != nil {
			t.Fatal(err)
		}
		buildings = append(buildings, fmt.Sprint(record.ID, " in ", record.Parent, " ", record.Names))
	}
	return strings.Join(buildings, "; ")
}

func TestARegisterMakesARecordOfEachBuilding(t *testing.T) {
	const header = "year,property_type,community_id,area_name,building_name_en,building_name_ar\n"
	named := ingest.Source{Kind: "transactions", Columns: map[string]string{"community": "Where", "building": "Name"}}
	for _, test := range []struct {
		name           string
		source         ingest.Source
		register, want string
	}{
		{"by id", ingest.Source{}, header + "2020,Flat,2,Hights,ARMADA  3,أرمادا 3\n2021,Flat,2,,Armada 3,\n",
			"2:armada-3 in places/2 map[ar:أرمادا 3]"},
		{"ids of its own", ingest.Source{}, header + "2020,Flat,2,Quay,A,\n2020,Flat,8,Dunes,,\n2020,Flat,9,Fen,,\n", "2:a in Quay map[]"},
		{"mapped", named, "Where,Name\nHarbour,Pilot Tower\n", "harbour:pilot-tower in Harbour map[]"},
		{"said to be places", ingest.Source{Kind: "places"}, header + "2020,Flat,2,Quay,A,\n", "there is no name column"},
		{"with no date", ingest.Source{}, "location,building,property_type\nHarbour,A,Flat\n", "there is no name column"},
		{"with no community", ingest.Source{Kind: "transactions"}, "year,building\n2020,A\n", "there is no community column"},
		{"of no kind", ingest.Source{Kind: "sales"}, header, "kind is places or transactions"},
	} {
		if got := parentsOf(t, test.source, test.register); !strings.Contains(got, test.want) || strings.Count(got, " map[") > 1 {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
