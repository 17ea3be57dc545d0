package ingest

import (
	"cmp"
	"context"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/deeds"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// registryChannel is the default channel of a register of transactions.
const registryChannel = "registry"

func (s Source) fileOptions() tablefile.Options {
	return tablefile.Options{ShownPath: s.Path, Mapping: s.Columns, Sheet: s.Sheet, Encoding: s.Encoding}
}

func (in *ingestion) readRegister(ctx context.Context, path string, target *snapshot) (err error) {
	source := &target.source
	source.Channel = cmp.Or(source.Channel, registryChannel)
	if target.register, err = deeds.Read(ctx, path, target.name, source.fileOptions()); err != nil {
		return err
	}
	register := target.register
	in.problems = append(in.problems, register.Problems...)
	in.env.SetInputRows(source.Path, int64(register.Rows))
	in.env.Log.Info("read a register of transactions", "file", source.Path, "transactions", len(register.Deeds))
	for _, note := range register.Notes {
		in.env.Log.Warn(note, "file", source.Path)
	}
	return nil
}

// settleRegisters makes the records of the registers' buildings, and returns their deeds. It waits for all the tables, since
// a register may cite one that is listed after it.
func (in *ingestion) settleRegisters() []schemas.Deed {
	var all []schemas.Deed
	for _, own := range in.snapshots {
		if own.register == nil {
			continue
		}
		for _, record := range own.register.Settle(in.citedBy(own.register)) {
			own.source.stamp(&record)
			own.records[record.SourceID] = &record
		}
		in.env.Guard("transactions of "+own.name, int64(len(own.register.Deeds)))
		for _, deed := range own.register.Deeds {
			deed.Restricted = own.source.isRestricted()
			all = append(all, deed)
		}
	}
	return all
}

// citedBy returns the records that a register's community ids stand for: those of the table that has most of them. It must
// have half, so that a few numbers which a list of shops happens to share are not taken for citations.
func (in *ingestion) citedBy(register *deeds.Register) map[string]schemas.SourceID {
	ids := register.CommunityIDs()
	var best map[string]schemas.SourceID
	for _, table := range in.snapshots {
		found := map[string]schemas.SourceID{}
		for _, id := range ids {
			if record := table.records[schemas.SourceID(table.name+"/"+id)]; record != nil && !table.summary.NumberedRows {
				found[id] = record.SourceID
			}
		}
		if len(found) > len(best) && 2*len(found) >= len(ids) {
			best = found
		}
	}
	return best
}
