// Package channels says how far each kind of source is trusted before any calibration, and which sources are one family.
package channels

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
)

// The channels that the code assigns. data/facts/channels.yaml lists them all.
const (
	OSM = "osm"
	// Table is that of a table whose settings name none.
	Table = "table"
	// Developer and Owner are those of a party's word on its own project or business.
	Developer = "developer"
	Owner     = "owner"
	// Mention is that of a document that names none.
	Mention = "mention"
	// User is that of a report in the ledger.
	User = "user"
	// Model is that of a fact whose grounding fails.
	Model = "model"
)

type channel struct {
	Name       string  `yaml:"name"`
	Semantic   float64 `yaml:"semantic"`
	Geographic float64 `yaml:"geographic"`
}

type rules struct {
	Channels []channel           `yaml:"channels"`
	Trusted  float64             `yaml:"trusted"`
	Families map[string][]string `yaml:"families"`
}

var load = sync.OnceValue(func() rules { return embedded.MustLoad[rules]("facts/channels.yaml") })

// Names returns the channels that a source may belong to, the most trusted first.
func Names() []string {
	var names []string
	for _, channel := range load().Channels {
		names = append(names, channel.Name)
	}
	return names
}

// Check reports a name that is not among Names.
func Check(name string) error {
	if names := Names(); !slices.Contains(names, name) {
		return fmt.Errorf("there is no channel %q; the channels are %s", name, strings.Join(names, ", "))
	}
	return nil
}

// Trust returns the day-one probability that a fact from a channel is right. It is 1 for a curator. An unknown channel
// counts as Model.
func Trust(name string, facet schemas.Facet) float64 {
	if name == schemas.ChannelCurator {
		return 1
	}
	for _, channel := range load().Channels {
		if channel.Name != name {
			continue
		}
		if facet == schemas.FacetGeographic {
			return channel.Geographic
		}
		return channel.Semantic
	}
	return Trust(Model, facet)
}

// Trusted returns the least trust at which a source is taken at its word.
func Trusted() float64 {
	return load().Trusted
}

// Family returns the family of a party or a web domain, which is the name itself in lower case unless the data joins it to others.
func Family(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	for family, members := range load().Families {
		if slices.Contains(members, name) {
			return family
		}
	}
	return name
}
