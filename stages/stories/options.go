package stories

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calendar"
)

// Options are the settings of the newsroom. Start from [DefaultOptions].
type Options struct {
	// Enabled turns the stage on. With nil, it is on if there is a Beat.
	Enabled *bool `yaml:"enabled"`
	// Beat lists the places that the editor covers, each as a name, an entity id, a source id or a slug. With none, it is the market.
	Beat []string `yaml:"beat"`
	// NearKM is how far from the beat a place still counts for a story.
	NearKM float64 `yaml:"near_km"`
	// Watch lists the people and organisations that make a story wherever it is.
	Watch []string `yaml:"watch"`
	// TimeZone is the IANA name of the market's zone. With none, it is UTC.
	TimeZone string `yaml:"time_zone"`
	// Hours is how far the briefing looks back from the start of the as-of date.
	Hours int `yaml:"hours"`
	// ModelStories is how many of the best stories a run puts to the Model.
	ModelStories int `yaml:"model_stories"`

	// Market is the name on the briefing.
	Market string           `yaml:"-"`
	Gate   schemas.Gate     `yaml:"-"`
	Model  schemas.Endpoint `yaml:"-"`
}

// DefaultOptions returns the settings of a market with no newsroom, which suit a neighbourhood's once it is turned on.
func DefaultOptions() Options {
	return Options{NearKM: 2, Hours: 48, ModelStories: 50, Gate: schemas.DefaultGate()}
}

// Active reports whether the stage looks for stories.
func (o Options) Active() bool {
	if o.Enabled != nil {
		return *o.Enabled
	}
	return len(o.Beat) > 0
}

// Validate reports settings that make no sense.
func (o Options) Validate() error {
	const mostHours = int(freshFor / hour)
	isBlank := func(text string) bool { return strings.TrimSpace(text) == "" }
	switch {
	case o.Hours < 1 || o.Hours > mostHours:
		return fmt.Errorf("hours is from 1 to %d, not %d", mostHours, o.Hours)
	case !(o.NearKM >= 0):
		return fmt.Errorf("near_km is a distance, not %v", o.NearKM)
	case o.ModelStories < 0:
		return fmt.Errorf("model_stories is a count, not %d", o.ModelStories)
	case slices.ContainsFunc(slices.Concat(o.Beat, o.Watch), isBlank):
		return errors.New("an entry of beat or watch is empty")
	}
	_, err := calendar.Zone(o.TimeZone)
	return err
}
