package authority

import (
	"fmt"

	"github.com/placegate/placegate/schemas"
)

// Lists are a user's own ratings. An entry is a host, which covers its subdomains, with perhaps a path.
type Lists struct {
	Primary   []string `yaml:"primary"`
	Reputable []string `yaml:"reputable"`
	// Unknown takes back a built-in rating.
	Unknown []string `yaml:"unknown"`
	Low     []string `yaml:"low"`
}

type tierList struct {
	tier    schemas.Tier
	entries []string
}

func (l Lists) byTier() []tierList {
	return []tierList{
		{schemas.TierLow, l.Low}, {schemas.TierUnknown, l.Unknown}, {schemas.TierReputable, l.Reputable}, {schemas.TierPrimary, l.Primary},
	}
}

// Validate reports an entry that is no host, or is on two lists.
func (l Lists) Validate() error {
	seen := map[string]schemas.Tier{}
	for _, list := range l.byTier() {
		for _, text := range list.entries {
			site, ok := parseEntry(text)
			if !ok {
				return fmt.Errorf("%s: %q is not a host such as example.org, or one with a path such as example.org/news", list.tier, text)
			}
			name := (&entry{address: site}).name()
			if other, twice := seen[name]; twice && other != list.tier {
				return fmt.Errorf("%s is listed as both %s and %s", name, other, list.tier)
			}
			seen[name] = list.tier
		}
	}
	return nil
}

func (l Lists) index() index {
	own := index{}
	for _, list := range l.byTier() {
		own.add(class{tier: list.tier, is: "is on this market's own list"}, list.entries...)
	}
	return own
}
