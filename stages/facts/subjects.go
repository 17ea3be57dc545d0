package facts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/cluster"
)

// links are the pairs of records that are one place.
type links [][2]schemas.SourceID

// keys returns, for each linked record, the lowest source id of its group.
func (l links) keys() map[schemas.SourceID]schemas.SourceID {
	index := map[schemas.SourceID]int32{}
	for _, pair := range l {
		index[pair[0]], index[pair[1]] = 0, 0
	}
	ids := slices.Sorted(maps.Keys(index))
	for i, id := range ids {
		index[id] = int32(i)
	}
	forest := cluster.New(len(ids))
	for _, pair := range l {
		forest.Join(index[pair[0]], index[pair[1]])
	}
	keys := make(map[schemas.SourceID]schemas.SourceID, len(ids))
	for i, id := range ids {
		keys[id] = ids[forest.Root(int32(i))]
	}
	return keys
}

func (s *stage) readLinks() error {
	type link struct {
		Subject  schemas.SourceID `parquet:"subject"`
		Value    schemas.SourceID `parquet:"value"`
		FactType schemas.FactType `parquet:"fact_type,dict"`
		Region   schemas.Region   `parquet:"region,dict"`
	}
	accepted := pipeline.Read(s.env, schemas.Table[link]{TableInfo: schemas.Verdicts.TableInfo},
		pipeline.Where("fact_type", schemas.FactSamePlace), pipeline.Where("region", schemas.RegionAccept))
	for verdict, err := range accepted {
		if err != nil {
			return err
		}
		s.links = append(s.links, [2]schemas.SourceID{verdict.Subject, verdict.Value})
	}
	return nil
}

// entities is what the previous release says of the entity ids that are spoken of.
type entities struct {
	// records are those of each id, or of the entity that it was merged into, in order.
	records map[schemas.EntityID][]schemas.SourceID
	retired map[schemas.EntityID]bool
}

func (s *stage) readEntities() error {
	s.entities = entities{records: map[schemas.EntityID][]schemas.SourceID{}, retired: map[schemas.EntityID]bool{}}
	wanted := map[schemas.EntityID]bool{}
	for _, fact := range s.extracted {
		wanted[fact.EntityID] = true
	}
	for _, edit := range slices.Concat(s.edits, s.reports) {
		wanted[edit.entity] = true
	}
	if delete(wanted, ""); len(wanted) == 0 {
		return nil
	}
	askers, err := s.followMerges(wanted)
	if err != nil {
		return err
	}
	type source struct {
		EntityID schemas.EntityID `parquet:"entity_id"`
		SourceID schemas.SourceID `parquet:"source_id"`
	}
	for row, err := range pipeline.ReadPrevious(s.env, schemas.Table[source]{TableInfo: schemas.Sources.TableInfo}) {
		if err != nil {
			return err
		}
		for _, id := range askers[row.EntityID] {
			s.entities.records[id] = append(s.entities.records[id], row.SourceID)
		}
	}
	for _, records := range s.entities.records {
		slices.Sort(records)
	}
	return nil
}

// followMerges returns the wanted ids by the entity that each leads to, and notes those that are retired.
func (s *stage) followMerges(wanted map[schemas.EntityID]bool) (map[schemas.EntityID][]schemas.EntityID, error) {
	type entity struct {
		ID           schemas.EntityID `parquet:"id"`
		Status       schemas.Status   `parquet:"status,dict"`
		SupersededBy schemas.EntityID `parquet:"superseded_by,optional"`
	}
	merged := map[schemas.EntityID]schemas.EntityID{}
	for row, err := range pipeline.ReadPrevious(s.env, schemas.Table[entity]{TableInfo: schemas.Entities.TableInfo}) {
		switch {
		case err != nil:
			return nil, err
		case row.Status == schemas.StatusMerged:
			merged[row.ID] = row.SupersededBy
		case row.Status == schemas.StatusRetired && wanted[row.ID]:
			s.entities.retired[row.ID] = true
		}
	}
	askers := map[schemas.EntityID][]schemas.EntityID{}
	for id := range wanted {
		live := id
		for steps := 0; merged[live] != "" && steps <= len(merged); steps++ {
			live = merged[live]
		}
		askers[live] = append(askers[live], id)
	}
	return askers, nil
}

// hold marks the records that cannot be settled alone.
func (s *stage) hold() {
	for _, pair := range s.links {
		s.held[pair[0]], s.held[pair[1]] = nil, nil
	}
	for _, records := range s.entities.records {
		for _, id := range records {
			s.held[id] = nil
		}
	}
	for _, fact := range s.extracted {
		s.held[fact.Subject] = nil
	}
	for _, edit := range slices.Concat(s.edits, s.reports) {
		s.held[edit.subject] = nil
	}
}

// gather returns the places of the held records, and of those that only a fact file or the ledger knows, by key.
func (s *stage) gather() map[schemas.SourceID]*place {
	keys, places := s.links.keys(), map[schemas.SourceID]*place{}
	placeOf := func(id schemas.SourceID) *place {
		key := cmp.Or(keys[id], id)
		if places[key] == nil {
			places[key] = &place{key: key}
		}
		return places[key]
	}
	for _, id := range slices.Sorted(maps.Keys(s.held)) {
		if record := s.held[id]; record != nil {
			placeOf(id).records = append(placeOf(id).records, record)
		}
	}
	announced := s.announced()
	for _, fact := range s.extracted {
		if s.findSubject(fact, announced) {
			placeOf(fact.Subject).extracted = append(placeOf(fact.Subject).extracted, fact)
		}
	}
	for _, edit := range slices.Concat(s.edits, s.reports) {
		if edit.corrects != "" && s.held[edit.subject] == nil && !announced[edit.subject] {
			continue
		}
		edit.record = s.recordOf(edit)
		place := placeOf(edit.record)
		edit.merged = slices.ContainsFunc(s.entities.records[edit.entity], func(id schemas.SourceID) bool {
			return s.held[id] != nil && placeOf(id) != place || announced[id] && id != edit.record
		})
		if edit.entry.Kind == schemas.EntryReport {
			place.reports = append(place.reports, edit)
		} else {
			place.edits = append(place.edits, edit)
		}
	}
	return places
}

// announced returns the records that a fact file or a person has made by naming them.
func (s *stage) announced() map[schemas.SourceID]bool {
	named := map[schemas.SourceID]bool{}
	for _, fact := range s.extracted {
		if fact.announces && fact.factType == schemas.FactName {
			named[fact.Subject] = true
		}
	}
	for _, edit := range slices.Concat(s.edits, s.reports) {
		if edit.corrects == "" && strings.HasPrefix(string(edit.subject), schemas.LedgerSource+"/") {
			named[edit.subject] = true
		}
	}
	return named
}

// findSubject gives a fact about an entity one of its records, and reports whether the fact's subject exists.
func (s *stage) findSubject(fact *extracted, announced map[schemas.SourceID]bool) bool {
	var fault string
	switch records := s.entities.records[fact.EntityID]; {
	case len(records) > 0:
		// The announced record comes first, so that a verdict keeps its id when the place is mapped.
		fact.Subject = s.firstPresent(records)
		if at := slices.IndexFunc(records, func(id schemas.SourceID) bool { return announced[id] }); at >= 0 {
			fact.Subject = records[at]
		}
		return true
	case fact.EntityID != "":
		fault = fmt.Sprintf("the previous release has no record of the entity %s", fact.EntityID)
	case announced[fact.Subject] || s.held[fact.Subject] != nil:
		return true
	case fact.announces:
		fault = fmt.Sprintf("no fact gives the new place %s a name", fact.Subject)
	default:
		fault = fmt.Sprintf("no source has the record %s; the key of a new place has no slash", fact.Subject)
	}
	s.lineProblem(fact.file, fact.line, reasonUnknownSubject, fault)
	return false
}

// recordOf returns the record whose sources an edit is weighed against. Its entity outranks its subject, which may have been
// redrawn, or reused for another place.
func (s *stage) recordOf(edit *edit) schemas.SourceID {
	switch records := s.entities.records[edit.entity]; {
	case s.entities.retired[edit.entity]:
		return schemas.SourceID(edit.entity)
	case len(records) == 0 || slices.Contains(records, edit.subject):
		return cmp.Or(edit.subject, schemas.SourceID(edit.entity))
	default:
		return s.firstPresent(records)
	}
}

// firstPresent returns the first of some records that tonight's sources have, or else the first.
func (s *stage) firstPresent(records []schemas.SourceID) schemas.SourceID {
	return records[max(slices.IndexFunc(records, func(id schemas.SourceID) bool { return s.held[id] != nil }), 0)]
}
