// Package profile gives records their type and level, by the hierarchy of a market, and says what each type can carry.
package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
)

// The rules by which a building is assigned to a boundary.
const (
	byFootprint = "footprint"
	byEntrance  = "entrance"
)

// Profile is the hierarchy of a market.
type Profile struct {
	AssignBy string `yaml:"assign_by"`
	// Levels run from the country down.
	Levels []Level `yaml:"levels"`
}

// Level is one step of a hierarchy.
type Level struct {
	Name        string             `yaml:"name"`
	Type        schemas.EntityType `yaml:"type"`
	AdminLevels []int32            `yaml:"admin_levels"`
	// Words are the values of OSM's `place` tag and of a table's `type` column that stand for it, besides its name.
	Words []string `yaml:"words"`
	// Reach is the radius in metres of a place of this level that has only a point. It overrides the usual ones.
	Reach float64 `yaml:"reach"`
}

// Text returns the file of the built-in profile of a country, or of the generic one.
func Text(country string) []byte {
	text, err := data.Files.ReadFile("profiles/" + strings.ToLower(country) + ".yaml")
	if err != nil {
		return Text("generic")
	}
	return text
}

// Builtin returns the profile of a country, or the generic one. It panics on a fault in the embedded file.
func Builtin(country string) *Profile {
	profile, err := Parse(Text(country))
	if err != nil {
		panic(fmt.Sprintf("the embedded profile of %q: %v", country, err))
	}
	return profile
}

// Parse reads and checks a profile.
func Parse(text []byte) (*Profile, error) {
	profile := &Profile{AssignBy: byFootprint}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(profile); err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.New(strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
	}
	if profile.AssignBy != byFootprint && profile.AssignBy != byEntrance {
		return nil, fmt.Errorf("assign_by is %s or %s, not %q", byFootprint, byEntrance, profile.AssignBy)
	}
	if len(profile.Levels) == 0 {
		return nil, errors.New("the profile has no levels")
	}
	var deepest int32
	for i, level := range profile.Levels {
		switch {
		case names.Fold(level.Name) == "":
			return nil, fmt.Errorf("level %d has no name", i+1)
		case slices.ContainsFunc(profile.Levels[:i], func(other Level) bool { return other.Name == level.Name }):
			return nil, fmt.Errorf("two levels are named %q", level.Name)
		case level.Type != schemas.TypeArea && level.Type != schemas.TypeCommunity:
			return nil, fmt.Errorf("the type of the level %q is area or community, not %q", level.Name, level.Type)
		case len(level.AdminLevels) > 0 && slices.Min(level.AdminLevels) <= deepest:
			return nil, fmt.Errorf("the admin_levels of %q must be greater than those of the levels above it", level.Name)
		case !(level.Reach >= 0):
			return nil, fmt.Errorf("the reach of %q must not be negative", level.Name)
		}
		deepest = slices.Max(append(slices.Clone(level.AdminLevels), deepest))
	}
	return profile, nil
}

// ByEntrance reports whether a building lies where its entrance does, rather than where most of its footprint does.
func (p *Profile) ByEntrance() bool {
	return p.AssignBy == byEntrance
}
