package idindex

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// A page of Points starts with the layouts of three pairs of numbers, and then has a row of those pairs for each node.
// Nodes with neighbouring ids were mostly made in one place at one time, so the numbers of a page lie close together.
const (
	pageRows    = 256
	pairBytes   = 8
	layoutBytes = 10
	headerBytes = 3 * layoutBytes
)

// span is the least and greatest of some numbers.
type span struct {
	least, most uint32
}

var noSpan = span{least: math.MaxUint32}

func (s span) with(number uint32) span {
	return span{min(s.least, number), max(s.most, number)}
}

// pairLayout stores two numbers, each less its least, in as few whole bytes as a page's greatest need.
type pairLayout struct {
	lowLeast, highLeast uint32
	lowBits, allBits    uint8
}

func layoutOf(low, high span) pairLayout {
	lowBits := bits.Len32(low.most - low.least)
	return pairLayout{low.least, high.least, uint8(lowBits), uint8(lowBits + bits.Len32(high.most-high.least))}
}

func (l pairLayout) appendTo(page []byte) []byte {
	page = binary.LittleEndian.AppendUint32(page, l.lowLeast)
	page = binary.LittleEndian.AppendUint32(page, l.highLeast)
	return append(page, l.lowBits, l.allBits)
}

func (l pairLayout) size() int {
	return (int(l.allBits) + 7) / 8
}

// put writes a whole word. The next pair overwrites the bytes that this one does not need.
func (l pairLayout) put(page []byte, at int, low, high uint32) int {
	binary.LittleEndian.PutUint64(page[at:at+pairBytes], uint64(low-l.lowLeast)|uint64(high-l.highLeast)<<(l.lowBits&63))
	return at + l.size()
}

// Points maps the ids of nodes to their locations and edits.
type Points struct {
	pageStore
	// pending are the nodes of the page that is being filled.
	pending []osmdata.Point
	// page has room for a whole word to be written, and later read, at its very end.
	page [headerBytes + pageRows*3*pairBytes + pairBytes]byte
}

// NewPoints returns an index that keeps up to memory bytes resident, and the rest in a file in dir.
func NewPoints(dir string, memory int64) *Points {
	return &Points{pageStore: newPageStore(dir, memory)}
}

// Add stores nodes, each with an id greater than every id before.
func (x *Points) Add(points ...osmdata.Point) error {
	for len(points) > 0 {
		first := points[0].ID
		if len(x.pending) > 0 {
			first = x.pending[0].ID
		}
		count := min(len(points), pageRows-len(x.pending))
		for count > 0 && !fitsPage(points[count-1].ID, first) {
			count--
		}
		x.pending, points = append(x.pending, points[:count]...), points[count:]
		if len(points) > 0 {
			if err := x.closePage(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (x *Points) closePage() error {
	points := x.pending
	if len(points) == 0 {
		return nil
	}
	x.pending = x.pending[:0]
	xs, ys, versions, changesets, times := noSpan, noSpan, noSpan, noSpan, noSpan
	for i := range points {
		at, edit := points[i].Location, points[i].Edit
		xs, ys = xs.with(uint32(at.X)), ys.with(uint32(at.Y))
		versions, changesets, times = versions.with(edit.Version), changesets.with(edit.Changeset), times.with(edit.Time)
	}
	firstID := points[0].ID
	distances := span{most: uint32(points[len(points)-1].ID - firstID)}
	identity, place, change := layoutOf(distances, versions), layoutOf(xs, ys), layoutOf(changesets, times)

	page := x.page[:]
	end := len(change.appendTo(place.appendTo(identity.appendTo(page[:0]))))
	for i := range points {
		point := &points[i]
		end = identity.put(page, end, uint32(point.ID-firstID), point.Edit.Version)
		end = place.put(page, end, uint32(point.Location.X), uint32(point.Location.Y))
		end = change.put(page, end, point.Edit.Changeset, point.Edit.Time)
	}
	return x.addPage(firstID, len(points), page[:end+pairBytes])
}

// Seal ends the adding.
func (x *Points) Seal() error {
	if err := x.closePage(); err != nil {
		return err
	}
	return x.seal()
}

// pairReader is a pairLayout made ready for reading.
type pairReader struct {
	lowLeast, highLeast uint32
	lowMask, highMask   uint32
	lowBits             uint8
	// start is the pair's place in a row.
	start int
}

// load reads a layout, and returns where the next pair of a row starts.
func (r *pairReader) load(header []byte, start int) int {
	l := pairLayout{binary.LittleEndian.Uint32(header), binary.LittleEndian.Uint32(header[4:]), header[8], header[9]}
	r.lowLeast, r.highLeast, r.lowBits, r.start = l.lowLeast, l.highLeast, l.lowBits, start
	r.lowMask, r.highMask = uint32(uint64(1)<<(l.lowBits&63)-1), uint32(uint64(1)<<((l.allBits-l.lowBits)&63)-1)
	return start + l.size()
}

func (r *pairReader) get(page []byte, rowStart int) (low, high uint32) {
	at := rowStart + r.start
	word := binary.LittleEndian.Uint64(page[at : at+pairBytes])
	return r.lowLeast + uint32(word)&r.lowMask, r.highLeast + uint32(word>>(r.lowBits&63))&r.highMask
}

// PointsReader looks up ids for one goroutine, once the index is sealed.
type PointsReader struct {
	pageReader
	identity, place, change pairReader
	rowBytes                int
	// row and distance are those of the id that was found last in the page.
	row      int
	distance uint32
}

// NewReader returns a reader that caches up to memory bytes of the index's file.
func (x *Points) NewReader(memory int64) *PointsReader {
	return &PointsReader{pageReader: x.newReader(memory)}
}

// Get returns a node's location, which is Nowhere if the index lacks it, and its edit.
func (r *PointsReader) Get(id int64) (osmdata.Location, osmdata.Edit) {
	turned := !r.covers(id)
	if turned && !r.open(id) {
		return osmdata.Nowhere, osmdata.Edit{}
	}
	// The nodes of a way were mostly made one after another, so the row is mostly as far from the last as the id is.
	distance := uint32(id - r.first)
	row := r.row + int(distance) - int(r.distance)
	if turned || uint(row) >= uint(r.count) {
		row = r.likelyRow(distance)
	}
	found, version := r.identity.get(r.page, headerBytes+row*r.rowBytes)
	if found != distance {
		if row = r.search(distance, row); row < 0 {
			return osmdata.Nowhere, osmdata.Edit{}
		}
		_, version = r.identity.get(r.page, headerBytes+row*r.rowBytes)
	}
	r.row, r.distance = row, distance
	x, y := r.place.get(r.page, headerBytes+row*r.rowBytes)
	changeset, time := r.change.get(r.page, headerBytes+row*r.rowBytes)
	return osmdata.Location{X: int32(x), Y: int32(y)}, osmdata.Edit{Version: version, Changeset: changeset, Time: time}
}

func (r *PointsReader) open(id int64) bool {
	if !r.turnTo(id) {
		return false
	}
	end := r.identity.load(r.page, 0)
	end = r.place.load(r.page[layoutBytes:], end)
	r.rowBytes = r.change.load(r.page[2*layoutBytes:], end)
	r.row, r.distance = 0, 0
	return r.covers(id)
}

// search returns the row of a distance, or -1, starting from a row that is likely to be near it.
func (r *PointsReader) search(distance uint32, row int) int {
	low, high := 0, r.count-1
	for stride := 1; low <= high; stride *= 4 {
		found, _ := r.identity.get(r.page, headerBytes+row*r.rowBytes)
		// Ids differ by at least one a row, which bounds how far off the row can be.
		switch gap := int(distance) - int(found); {
		case gap > 0:
			low, high = row+1, min(high, row+gap)
			row = min(row+stride, (low+high+1)/2)
		case gap < 0:
			low, high = max(low, row+gap), row-1
			row = max(row-stride, (low+high)/2)
		default:
			return row
		}
	}
	return -1
}
