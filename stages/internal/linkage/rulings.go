package linkage

import (
	"cmp"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/cluster"
	"github.com/placegate/placegate/stages/internal/fellegi"
)

const (
	// certainBits is the log odds of what a person or a veto has settled.
	certainBits = 20
	// tieBits is the gap between two candidates of a record below which neither is chosen.
	tieBits = 0.25
)

// ruling bounds a score for a reason that is not evidence to be weighed. It shows as one more term.
type ruling struct {
	name, level string
	least, most float64
}

// apply bounds log odds. A nil ruling leaves them.
func (r *ruling) apply(bits float64) float64 {
	if r == nil {
		return bits
	}
	return min(max(bits, r.least), r.most)
}

type rulings struct {
	same, different, veto *ruling
	// reviewBits is the log odds of the middle of the review region.
	reviewBits float64
	doubts     map[string]*ruling
}

func newRulings(thresholds schemas.Thresholds) rulings {
	// The margin keeps a doubt out of the accept region even if there is no review region.
	const margin = 1e-6
	return rulings{
		same:       &ruling{name: "label", level: "same", least: certainBits, most: math.Inf(1)},
		different:  &ruling{name: "label", level: "different", least: math.Inf(-1), most: -certainBits},
		veto:       &ruling{name: "veto", level: "wikidata_differs", least: math.Inf(-1), most: -certainBits},
		reviewBits: fellegi.Bits(max((thresholds.Accept+thresholds.Review)/2-margin, margin)),
		doubts:     map[string]*ruling{},
	}
}

// knownRuling returns the ruling on a pair that does not depend on its score, or nil.
func (r *Result) knownRuling(pair Pair) *ruling {
	if same, labelled := r.task.Labels[[2]int32{pair.Left, pair.Right}]; same {
		return r.rulings.same
	} else if labelled {
		return r.rulings.different
	}
	if a, b := r.task.Identities[pair.Left], r.task.Identities[r.task.node(pair.Right)]; a != 0 && b != 0 && a != b {
		return r.rulings.veto
	}
	return nil
}

// doubt sends a link to review if it would be accepted.
func (r *Result) doubt(link *Link, reason string) {
	if reason == "" || r.Region(link) != schemas.RegionAccept {
		return
	}
	if r.rulings.doubts[reason] == nil {
		r.rulings.doubts[reason] = &ruling{name: schemas.TermDoubt, level: reason, least: math.Inf(-1), most: r.rulings.reviewBits}
	}
	link.ruling = r.rulings.doubts[reason]
	link.Bits = link.ruling.apply(link.Bits)
}

// rule applies the labels, vetoes and doubts, and clusters what is still accepted.
func (r *Result) rule() {
	for i := range r.Links {
		link := &r.Links[i]
		link.Bits = link.ruling.apply(link.Bits)
	}
	best := r.leaders()
	tied := r.ties(best)
	for i := range r.Links {
		link := &r.Links[i]
		switch {
		case link.ruling != nil:
		case r.Fresh.Status == fellegi.NoMatches:
			r.doubt(link, "tables_share_nothing")
		case tied[i]:
			r.doubt(link, "tie")
		case r.task.OneLeftPerRight && int(best[r.task.node(link.Right)]) != i:
			r.doubt(link, "outranked")
		default:
			r.doubt(link, r.task.Doubt(link.Pattern))
		}
	}
	r.cluster()
}

// leaders returns the index of the best link of each record that has any.
func (r *Result) leaders() []int32 {
	const none = -1
	best := slices.Repeat([]int32{none}, len(r.task.Identities))
	for i, link := range r.Links {
		for _, end := range [...]int32{link.Left, r.task.node(link.Right)} {
			if best[end] == none || link.Bits > r.Links[best[end]].Bits {
				best[end] = int32(i)
			}
		}
	}
	return best
}

// ties marks the links that share the first place among the candidates of a record. Within one table, a record's best
// candidates are not tied if they match each other too.
func (r *Result) ties(best []int32) []bool {
	tied := make([]bool, len(r.Links))
	for i, link := range r.Links {
		for _, end := range [...]int32{link.Left, r.task.node(link.Right)} {
			leader := &r.Links[best[end]]
			if int(best[end]) == i || leader.Bits-link.Bits >= tieBits {
				continue
			}
			if !r.task.Dedupe || !r.accepts(link.Left+link.Right-end, leader.Left+leader.Right-end) {
				tied[i], tied[best[end]] = true, true
			}
		}
	}
	return tied
}

// accepts reports whether two records of one table have an accepted link.
func (r *Result) accepts(a, b int32) bool {
	wanted := Pair{Left: min(a, b), Right: max(a, b)}
	at, found := slices.BinarySearchFunc(r.Links, wanted, func(link Link, pair Pair) int { return comparePairs(link.Pair, pair) })
	return found && r.Region(&r.Links[at]) == schemas.RegionAccept
}

// cluster joins the accepted links, surest first. One that would join records known to differ goes to review.
func (r *Result) cluster() {
	r.Clusters = cluster.New(len(r.task.Identities))
	for pair, same := range r.task.Labels {
		if !same {
			r.Clusters.Separate(pair[0], r.task.node(pair[1]))
		}
	}
	identities := slices.Clone(r.task.Identities)
	var accepted []*Link
	for i := range r.Links {
		link := &r.Links[i]
		if r.Region(link) == schemas.RegionAccept {
			accepted = append(accepted, link)
		}
		// A person outranks the veto.
		if a, b := link.Left, r.task.node(link.Right); link.ruling == r.rulings.same && identities[a] != 0 {
			identities[b] = identities[a]
		}
	}
	for record, identity := range identities {
		if identity != 0 {
			r.Clusters.Identify(int32(record), identity)
		}
	}
	rank := func(link *Link) float64 {
		if link.ruling == r.rulings.same {
			return math.Inf(1)
		}
		return link.Bits
	}
	// The order matters only if a join can be refused.
	if len(r.task.Labels) > 0 || slices.ContainsFunc(identities, func(identity uint32) bool { return identity != 0 }) {
		slices.SortFunc(accepted, func(a, b *Link) int { return cmp.Or(cmp.Compare(rank(b), rank(a)), comparePairs(a.Pair, b.Pair)) })
	}
	for _, link := range accepted {
		if !r.Clusters.Join(link.Left, r.task.node(link.Right)) {
			r.doubt(link, "cluster_conflict")
		}
	}
}
