// Package tagrules applies the rules in data/rules to OSM tags: which objects are places, which labels a tag supports,
// and which places and areas get notes.
package tagrules

import (
	"slices"
	"sync"

	"github.com/paulmach/osm"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/osmdata"
)

// placeRule is an entry of rules/places.yaml.
type placeRule struct {
	Filter   `yaml:",inline"`
	Kind     schemas.Kind `yaml:"kind"`
	Named    bool         `yaml:"named"`
	AreaOnly bool         `yaml:"area_only"`
}

var placeRules = sync.OnceValue(func() []placeRule { return embedded.MustLoad[[]placeRule]("rules/places.yaml") })

// Class is why an object was selected.
type Class struct {
	Kind schemas.Kind
	// Tag is the tag that gave the kind. It is empty for an object that is selected only because all are.
	Tag osmdata.Tag
}

// Selector picks the objects that become rows. It is safe for concurrent use.
type Selector struct {
	all   bool
	only  AnyOf
	rules []placeRule
	keys  keySet
}

// NewSelector selects places and whatever passes a filter of add; or, with all, every tagged object.
// If only has any filters, it instead selects exactly what passes one of them or of add.
func NewSelector(all bool, add, only AnyOf) *Selector {
	s := &Selector{all: all, rules: slices.Clone(placeRules())}
	for _, filter := range slices.Concat(only, add) {
		s.rules = append(s.rules, placeRule{Filter: filter, Kind: schemas.KindOther})
	}
	if len(only) > 0 {
		s.only = slices.Concat(only, add)
	}
	for _, rule := range s.rules {
		s.keys.add(rule.Key)
	}
	return s
}

// MaySelect cheaply rules out most objects that Select would.
func (s *Selector) MaySelect(tags osmdata.Tags) bool {
	return s.all && len(tags) > 0 || s.keys.mayHoldAny(tags)
}

// Select returns the class of an object, if it is selected.
func (s *Selector) Select(object *osmdata.Object) (Class, bool) {
	if len(object.Tags) == 0 || s.only != nil && !s.only.Passes(object.Tags.Find) {
		return Class{}, false
	}
	class, best := Class{Kind: schemas.KindOther}, len(s.rules)
	for _, tag := range object.Tags {
		if !s.keys.mayHold(tag.Key) {
			continue
		}
		for i := 0; i < best; i++ {
			rule := &s.rules[i]
			if rule.Key != tag.Key {
				continue
			}
			if value, ok := rule.Match(tag.Value); ok && rule.admits(object) {
				class, best = Class{rule.Kind, osmdata.Tag{Key: tag.Key, Value: value}}, i
			}
		}
	}
	return class, s.all || best < len(s.rules)
}

func (r *placeRule) admits(object *osmdata.Object) bool {
	switch {
	case r.Named:
		return object.Tags.Find("name") != ""
	case !r.AreaOnly:
		return true
	case object.Type == osmdata.Way:
		return EndsWhereItStarts(object.Nodes) && object.Tags.Find("name") != ""
	default:
		return object.Type == osmdata.Relation && IsAreaRelation(object.Tags)
	}
}

// EndsWhereItStarts reports whether a way is closed, by its first and last node's id or location.
func EndsWhereItStarts(nodes []osmdata.WayNode) bool {
	if len(nodes) < 2 {
		return false
	}
	first, last := nodes[0], nodes[len(nodes)-1]
	return first.ID != 0 && first.ID == last.ID || first.Location != osmdata.Nowhere && first.Location == last.Location
}

// IsAreaRelation reports whether a relation's ways are meant to enclose an area.
func IsAreaRelation(tags osmdata.Tags) bool {
	relationType := tags.Find("type")
	return relationType == "multipolygon" || relationType == "boundary" || relationType == "" && tags.Find("boundary") != ""
}

// aRing stands for any closed way, since osm.Way.Polygon looks at no more of the nodes than that.
var aRing = make(osm.WayNodes, 4)

// IsAreaWay reports whether a closed way is an area, like a park, or a line, like a roundabout.
func IsAreaWay(class Class, tags osmdata.Tags) bool {
	if class.Kind != schemas.KindOther {
		return tags.Find("area") != "no"
	}
	way := osm.Way{Nodes: aRing, Tags: make(osm.Tags, len(tags))}
	for i, tag := range tags {
		way.Tags[i] = osm.Tag(tag)
	}
	return way.Polygon()
}
