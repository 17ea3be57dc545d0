// Package osmdata holds OpenStreetMap objects in blocks whose memory is reused, as every reader of OSM files gives them.
package osmdata

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// MaxParts is the most nodes in a way, members in a relation or tags on an object. OSM itself allows 2,000 nodes and 32,000 members.
const MaxParts = 500_000

// Type is the kind of an object. Sorted files hold their objects in this order.
type Type uint8

// The kinds of object, numbered as in the PBF format.
const (
	Node Type = iota
	Way
	Relation
)

// TypeCount is the number of kinds of object.
const TypeCount = 3

var typeNames = [TypeCount]string{"node", "way", "relation"}

func (t Type) String() string {
	return typeNames[t]
}

// ParseType is the inverse of String.
func ParseType(name string) (Type, bool) {
	for t, typeName := range typeNames {
		if name == typeName {
			return Type(t), true
		}
	}
	return 0, false
}

// Ref names an object. Editors give new objects negative ids.
type Ref struct {
	Type Type
	ID   int64
}

// ParseRef reads a source id such as "way/2".
func ParseRef(id schemas.SourceID) (Ref, bool) {
	name, digits, _ := strings.Cut(string(id), "/")
	objectType, known := ParseType(name)
	number, err := strconv.ParseInt(digits, 10, 64)
	return Ref{objectType, number}, known && err == nil
}

// SourceID returns the object's name in the tables.
func (r Ref) SourceID() schemas.SourceID {
	var buffer [32]byte
	return schemas.SourceID(r.AppendSourceID(buffer[:0]))
}

// AppendSourceID appends that name to text.
func (r Ref) AppendSourceID(text []byte) []byte {
	text = append(append(text, typeNames[r.Type]...), '/')
	return strconv.AppendInt(text, r.ID, 10)
}

// URL returns the page where a person can see the object.
func (r Ref) URL() string {
	return "https://www.openstreetmap.org/" + string(r.SourceID())
}

// Compare orders objects by type, then by id.
func (r Ref) Compare(other Ref) int {
	if r.Type != other.Type {
		return cmp.Compare(r.Type, other.Type)
	}
	return cmp.Compare(r.ID, other.ID)
}

// OrderedID maps the id to an unsigned number with the same order.
func (r Ref) OrderedID() uint64 {
	return uint64(r.ID) ^ 1<<63
}

// UnitsPerDegree is the precision at which OSM stores coordinates.
const UnitsPerDegree = 10_000_000

// Location is a longitude (X) and latitude (Y) in units of 1e-7 degrees.
type Location struct {
	X, Y int32
}

// Nowhere is the location of an object that has none, or one that is off the globe.
var Nowhere = Location{math.MaxInt32, math.MaxInt32}

// NewLocation returns the location at some units of longitude and latitude, or Nowhere.
func NewLocation(x, y int64) Location {
	if x < -180*UnitsPerDegree || x > 180*UnitsPerDegree || y < -90*UnitsPerDegree || y > 90*UnitsPerDegree {
		return Nowhere
	}
	return Location{int32(x), int32(y)}
}

// LocationAt returns the location nearest to a longitude and latitude in degrees, or Nowhere.
func LocationAt(lon, lat float64) Location {
	if !(math.Abs(lon) <= 180 && math.Abs(lat) <= 90) {
		return Nowhere
	}
	return Location{int32(math.Round(lon * UnitsPerDegree)), int32(math.Round(lat * UnitsPerDegree))}
}

// Degrees returns the longitude and latitude. Dividing, rather than multiplying by 1e-7, gives the float nearest to the decimal.
func (l Location) Degrees() (lon, lat float64) {
	return float64(l.X) / UnitsPerDegree, float64(l.Y) / UnitsPerDegree
}

// Edit is an object's metadata. A field is zero where the file leaves it out.
type Edit struct {
	Version   uint32
	Changeset uint32
	// Time is in seconds since 1970.
	Time uint32
}

// NewEdit returns an Edit in which any value that is out of range counts as left out.
func NewEdit(version, changeset, seconds int64) Edit {
	inRange := func(value, limit int64) uint32 {
		if value < 0 || value > limit {
			return 0
		}
		return uint32(value)
	}
	return Edit{inRange(version, math.MaxInt32), inRange(changeset, math.MaxUint32), inRange(seconds, math.MaxUint32)}
}

// Tag is a key and its value. Neither need be valid UTF-8.
type Tag struct {
	Key, Value string
}

// Tags are the tags of an object, in the order of its file.
type Tags []Tag

// Find returns the value of a key, or "" if the object has none.
func (tags Tags) Find(key string) string {
	for _, tag := range tags {
		if tag.Key == key {
			return tag.Value
		}
	}
	return ""
}

// WayNode is a node of a way. Its Location is Nowhere unless the file puts locations on ways.
type WayNode struct {
	// ID is zero where the file gives only the location.
	ID       int64
	Location Location
}

// Member is a member of a relation.
type Member struct {
	Ref
	Role string
}

// Object is a node, a way or a relation.
type Object struct {
	Ref
	Edit Edit
	// Deleted marks a version that removes the object, in a history or a change file.
	Deleted bool
	// Location is a node's position, or the centre that Overpass gives for a way or a relation.
	Location Location
	Tags     Tags
	Nodes    []WayNode
	Members  []Member
	// PackedNodes, unless it is nil, stands in for Nodes. It is what [PackWayNodes] would write.
	PackedNodes []byte
}

// CheckSize reports an object that is over MaxParts.
func (o *Object) CheckSize() error {
	if max(len(o.Tags), len(o.Nodes), len(o.Members)) > MaxParts {
		return o.tooLarge()
	}
	return nil
}

func (o *Object) tooLarge() error {
	return fmt.Errorf("%s has more than the limit of %d tags, nodes or members", o.SourceID(), MaxParts)
}
