package graph_test

import (
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/testenv"
)

func TestInMonacoWhatKeepsItsOSMIDAndItsNameKeepsItsEntityID(t *testing.T) {
	type object struct {
		source schemas.SourceID
		name   string
	}
	w := newTown(t, t.TempDir(), "mc")
	entities := func(file string) map[object]schemas.EntityID {
		w.osmFile = testenv.SharedFile(t, "osm/"+file)
		w.run()
		w.checkSound(map[schemas.EntityID]bool{})
		names, ids := map[schemas.SourceID]string{}, map[object]schemas.EntityID{}
		for _, place := range rowsOf(w, schemas.Places, pipeline.Present("name")) {
			names[place.SourceID] = place.Name
		}
		for _, source := range rowsOf(w, schemas.Sources) {
			ids[object{source.SourceID, names[source.SourceID]}] = source.EntityID
		}
		return ids
	}
	march, july := entities("monaco-2026-03-10.osm.pbf"), entities("monaco-2026-07-10.osm.pbf")
	kept := 0
	for object, id := range march {
		if later, stayed := july[object]; later == id {
			kept++
		} else if stayed {
			t.Errorf("%v went from %s to %s", object, id, later)
		}
	}
	if t.Logf("%d of %d records keep their id", kept, len(march)); kept < 2000 {
		t.Error("too few records were compared")
	}
}
