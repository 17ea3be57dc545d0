package listings

import (
	"iter"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/listingcheck"
)

const (
	// misplacementBits is what a fresh misplacement takes from the log odds of a lister's listings. After two, a listing
	// with no pin needs a person, and after five, any does.
	misplacementBits = 1.5
	// halfLife is the time in which that halves.
	halfLife = 90 * 24 * time.Hour
	// mostBits is more than any listing can make up for.
	mostBits = 12
	// forgottenBits is the loss below which trust is whole again.
	forgottenBits = 0.05
)

// listerRow is the columns of schemas.Listings that say whose a verdict is.
type listerRow struct {
	VerdictID schemas.VerdictID `parquet:"verdict_id"`
	Lister    string            `parquet:"lister,optional"`
}

var listerColumns = schemas.Table[listerRow]{TableInfo: schemas.Listings.TableInfo}

// judgement is what people have said of one listing as it stood.
type judgement struct {
	schemas.Judged
	wrong bool
	at    time.Time
}

// judgements returns a judgement of each state of each listing that a person answered. A curator's last decision outranks
// the auditors, who must agree that it is wrong.
func judgements(entries []schemas.Entry) []judgement {
	found, labels, decided := map[string]judgement{}, map[string]map[string]schemas.Answer{}, map[string]bool{}
	for _, entry := range entries {
		if decision := entry.Decision; decision != nil && decision.FactType == schemas.FactListing && decision.Answer != schemas.AnswerSkip {
			state := string(decision.VerdictID) + decision.Basis
			found[state], decided[state] = judgement{decision.Judged, decision.Answer != schemas.AnswerAccept, entry.At}, true
		}
		label := entry.Label
		if label == nil || label.FactType != schemas.FactListing || label.Question != schemas.AuditCorrect {
			continue
		}
		state := string(label.VerdictID) + label.Basis
		if decided[state] {
			continue
		}
		if labels[state] == nil {
			labels[state] = map[string]schemas.Answer{}
		}
		labels[state][entry.By] = label.Answer
		delete(found, state)
		if answer := gate.Consensus(labels[state], schemas.AnswerUnsure); answer != schemas.AnswerUnsure {
			found[state] = judgement{label.Judged, answer == schemas.AnswerNo, entry.At}
		}
	}
	var all []judgement
	for _, state := range slices.Sorted(maps.Keys(found)) {
		all = append(all, found[state])
	}
	return all
}

// findMisplacements brings the known ones up to date with the ledger. The ledger does not say whose a listing is, so a new
// one is looked for among the listings of the release that was reviewed.
func findMisplacements(
	entries []schemas.Entry, known []schemas.Misplacement, reviewed iter.Seq2[listerRow, error],
) ([]schemas.Misplacement, error) {
	dates := map[schemas.VerdictID]string{}
	for _, judged := range judgements(entries) {
		if judged.wrong {
			dates[judged.VerdictID] = max(dates[judged.VerdictID], judged.at.Format(time.DateOnly))
		}
	}
	for i := range known {
		date, inForce := dates[known[i].VerdictID]
		if known[i].InForce = inForce; inForce {
			known[i].Date = date
		}
		delete(dates, known[i].VerdictID)
	}
	if len(dates) == 0 {
		return known, nil
	}
	for row, err := range reviewed {
		if err != nil {
			return nil, err
		}
		if date, isWrong := dates[row.VerdictID]; isWrong && row.Lister != "" {
			known = append(known, schemas.Misplacement{
				VerdictID: row.VerdictID, Lister: listingcheck.ListerKey(row.Lister), Date: date, InForce: true,
			})
			delete(dates, row.VerdictID)
		}
	}
	return known, nil
}

// trustOn returns the trust, on a day, in each lister who has less than full trust. An answer dated after the day counts as fresh.
func trustOn(day time.Time, misplacements []schemas.Misplacement) map[string]float64 {
	lost := map[string]float64{}
	for _, misplacement := range misplacements {
		if date, err := time.Parse(time.DateOnly, misplacement.Date); err == nil && misplacement.InForce {
			lost[misplacement.Lister] += misplacementBits * math.Exp2(-float64(max(day.Sub(date), 0))/float64(halfLife))
		}
	}
	trust := map[string]float64{}
	for lister, bits := range lost {
		if bits >= forgottenBits {
			trust[lister] = math.Exp2(-min(bits, mostBits))
		}
	}
	return trust
}
