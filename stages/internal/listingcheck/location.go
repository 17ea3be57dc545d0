package listingcheck

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/names"
)

const (
	// borderM is how near a building may stand to an outline and still be thought to be in it by those who live there.
	borderM = 10
	// mostParts bounds the parts of a location such as "Tower, Community, City".
	mostParts = 8
)

// standing is how a building stands to a claimed place. A lower one is more to the listing's credit.
type standing uint8

const (
	inside standing = iota
	// unverified is a place or a building with too little geometry to tell.
	unverified
	// unknownPlace is a name that the graph lacks.
	unknownPlace
	onBorder
	outside
)

// part is one name in a location, with the places that it may stand for.
type part struct {
	text string
	match
}

// parts reads a location. Each part of one such as "Marina, Dubai" is a claim of its own.
func (a *Atlas) parts(location string) []part {
	if location == "" {
		return nil
	}
	if p := a.byID[location]; p != nil && p.encloses() {
		return []part{{location, match{best: []*place{p}}}}
	}
	whole := []part{{location, a.areas.find(location)}}
	isSeparator := func(char rune) bool { return strings.ContainsRune(",،;>|/()", char) }
	texts := strings.FieldsFunc(strings.ReplaceAll(location, " - ", ","), isSeparator)
	if len(whole[0].best) > 0 && !whole[0].respelt || len(texts) < 2 || len(texts) > mostParts {
		return whole
	}
	var parts []part
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			parts = append(parts, part{text, a.areas.find(text)})
		}
	}
	if len(parts) == 0 || len(whole[0].best) > 0 && slices.ContainsFunc(parts, func(p part) bool { return len(p.best) == 0 }) {
		return whole
	}
	return parts
}

// ruling is how a building stands to a whole location: as it does to the part that is least to its credit.
type ruling struct {
	standing standing
	text     string
	// claimed is the place that the part was taken for, or nil.
	claimed *place
}

func (a *Atlas) rule(site *place, parts []part) ruling {
	var worst ruling
	for i, part := range parts {
		next := a.rulePart(site, part)
		isNarrower := next.standing == worst.standing && next.claimed != nil && (worst.claimed == nil || next.claimed.liesIn(worst.claimed))
		if i == 0 || next.standing > worst.standing || isNarrower {
			worst = next
		}
	}
	return worst
}

// rulePart gives the listing the benefit of any place that has the name.
func (a *Atlas) rulePart(site *place, part part) ruling {
	best := ruling{standing: unknownPlace, text: part.text}
	for _, claimed := range part.best {
		standing := a.standing(site, claimed)
		if best.claimed == nil || standing < best.standing || standing == best.standing && claimed.liesIn(best.claimed) {
			best.standing, best.claimed = standing, claimed
		}
	}
	if best.standing != inside && len(site.projectKeys) > 0 && slices.Contains(site.projectKeys, names.Key(part.text)) {
		return ruling{standing: inside, text: part.text}
	}
	// A name that is only somewhat like that of a distant place may be a local one that the graph lacks.
	if best.standing == outside && part.loose {
		best.standing = unverified
	}
	return best
}

func (a *Atlas) standing(site, claimed *place) standing {
	switch {
	case site.liesIn(claimed), slices.Contains(site.projects, claimed):
		return inside
	case len(claimed.outlines) == 0 || site.announced:
		return unverified
	case site.box != nil && !site.encloses():
		if reach := site.box.Grow(borderM); touches(claimed.outlines, reach) || touches(claimed.pending, reach) {
			return onBorder
		}
		return outside
	}
	// All that is known is that it is somewhere in its container.
	if container := site.outlinedContainer(); container != nil && a.areApart(container, claimed) {
		return outside
	}
	return unverified
}

// containerLike returns the container of a site that best takes the place of a claimed one: that of the same level, or else
// the narrowest that has a level, which a walled compound or a building site has not.
func containerLike(site, claimed *place) *place {
	var narrowest, ranked *place
	for at := range site.chain() {
		if !at.encloses() {
			continue
		}
		if claimed != nil && at.level != "" && at.level == claimed.level {
			return at
		}
		if narrowest = firstOf(narrowest, at); at.level != "" {
			ranked = firstOf(ranked, at)
		}
	}
	if claimed != nil && claimed.level == "" {
		return narrowest
	}
	return firstOf(ranked, narrowest)
}

// isContested reports a site on ground that the claimed place disputes with another that holds it too.
func isContested(site, claimed *place) bool {
	return claimed != nil && slices.ContainsFunc(claimed.rivals, site.liesIn)
}
