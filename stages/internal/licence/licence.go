// Package licence works out the licence of a row that derives from several sources.
package licence

import (
	"cmp"
	"slices"
	"strings"
)

const joint = " AND "

// Join returns an SPDX expression that holds each of some licences once. They may be empty, or expressions themselves.
func Join(licences ...string) string {
	joined := ""
	for _, next := range licences {
		if joined == next || joined == "" || next == "" {
			joined = cmp.Or(joined, next)
			continue
		}
		all := strings.Split(joined+joint+next, joint)
		slices.Sort(all)
		joined = strings.Join(slices.Compact(all), joint)
	}
	return joined
}
