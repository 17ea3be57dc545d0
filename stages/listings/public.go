package listings

import (
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/listingcheck"
)

// withheldMessages take the place of a message that the open sources do not bear out.
var withheldMessages = map[schemas.Region]string{
	schemas.RegionAccept: "Records that we cannot show bear this listing out.",
	schemas.RegionReview: "A person will check this listing against records that we cannot show.",
	schemas.RegionReject: "This listing disagrees with records that we cannot show.",
}

// publicChecker returns a checker that knows no lister's record, and has never read a restricted row. Hiding each
// restricted value in turn would miss some, such as the distance from a pin to a building.
func publicChecker(
	whole listingcheck.Checker, dir string, manifest *schemas.Manifest, index *gazetteer.Index,
) (*listingcheck.Checker, error) {
	public := &listingcheck.Checker{Atlas: whole.Atlas, Gate: whole.Gate}
	isRestricted, err := hasRestrictedRows(dir, manifest)
	if isRestricted {
		public.Atlas, err = openAtlas(listingcheck.Tables{Dir: dir, OpenOnly: true}, index.Public())
	}
	return public, err
}

// hasRestrictedRows spares most markets the memory of a second atlas.
func hasRestrictedRows(dir string, manifest *schemas.Manifest) (bool, error) {
	for _, table := range listingcheck.Reads() {
		isWithheld := func(file schemas.File) bool { return file.Name == table.FileName() && !file.Public }
		if table.Public && slices.ContainsFunc(manifest.Outputs, isWithheld) {
			return true, nil
		}
	}
	type deed struct {
		SourceID   schemas.SourceID `parquet:"source_id"`
		Restricted bool             `parquet:"restricted"`
	}
	for row, err := range pipeline.ReadTable(dir, schemas.Table[deed]{TableInfo: schemas.Deeds.TableInfo}) {
		if err != nil || row.Restricted {
			return row.Restricted, err
		}
	}
	return false, nil
}

// withVerdictOf gives the public checker's result the whole one's region and reasons, and drops what the two differ on.
func withVerdictOf(whole, shown schemas.Listing) schemas.Listing {
	agrees := shown.Region == whole.Region && slices.Equal(shown.Reasons, whole.Reasons)
	if shown.EntityID != whole.EntityID {
		shown.EntityID, shown.Anchor, agrees = "", "", false
	}
	if shown.ClaimedID != whole.ClaimedID {
		shown.ClaimedID, agrees = "", false
	}
	if shown.SuggestedID != whole.SuggestedID {
		shown.SuggestedID, agrees = "", false
	}
	if !agrees {
		shown.Region, shown.Reasons, shown.Message = whole.Region, whole.Reasons, withheldMessages[whole.Region]
	}
	return shown
}
