package listings

import (
	"cmp"
	"context"
	"iter"

	parallel "github.com/sourcegraph/conc/iter"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/listingfile"
)

// batchRows is enough listings to keep the workers busy between reads.
const batchRows = 2048

type checked struct {
	row     schemas.Listing
	verdict schemas.Verdict
}

// decider checks one listing.
type decider func(*listingfile.Listing) (schemas.Listing, schemas.Verdict)

// checkAll yields results in the order of the listings. With one worker, each is yielded before the next listing is read.
func checkAll(
	ctx context.Context, decide decider, listings iter.Seq2[listingfile.Listing, error], workers int,
) iter.Seq2[checked, error] {
	mapper := parallel.Mapper[listingfile.Listing, checked]{MaxGoroutines: workers}
	check := func(listing *listingfile.Listing) checked {
		row, verdict := decide(listing)
		return checked{row, verdict}
	}
	return func(yield func(checked, error) bool) {
		var batch []listingfile.Listing
		flush := func() bool {
			for _, result := range mapper.Map(batch, check) {
				if !yield(result, nil) {
					return false
				}
			}
			batch = batch[:0]
			return true
		}
		for listing, err := range listings {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				if flush() {
					yield(checked{}, err)
				}
				return
			}
			if workers == 1 {
				if !yield(check(&listing), nil) {
					return
				}
			} else if batch = append(batch, listing); len(batch) == batchRows && !flush() {
				return
			}
		}
		flush()
	}
}
