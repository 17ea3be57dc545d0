package osmdata

import (
	"iter"
	"slices"
	"sync"

	"github.com/placegate/placegate/stages/internal/packed"
)

// Blocks are small, so that they stay in the processor's cache and a few huge relations do not all fall to one worker.
const (
	fullObjects = 1024
	fullPoints  = 4096
	fullParts   = 1 << 13
	fullPacked  = 32 << 10
)

// Stream yields the objects of a file in blocks. The receiver owns each block, and releases it when done.
// An error is the last thing yielded.
type Stream = iter.Seq2[*Block, error]

// Block is a batch of objects. Their slices point into the block's own, so nothing in it but strings outlives Release.
//
// Most nodes and ways are only ever indexed, so a reader may leave them in a short form: see Points and
// [Object.PackedNodes]. After [Block.Expand], Objects holds everything in full.
type Block struct {
	// Points, if there are any, are all of the block's objects. Objects then repeats those that are tagged or deleted,
	// and PointOf gives the place of each in Points.
	Points  []Point
	PointOf []int

	Objects []Object
	Tags    Tags
	Nodes   []WayNode
	Members []Member
	Packed  packed.Writer
	// ValidText is set by a reader that has found every string to be UTF-8.
	ValidText bool
}

// Point is a node without its tags.
type Point struct {
	ID       int64
	Location Location
	Edit     Edit
}

// Object returns the point as an untagged node.
func (p *Point) Object() Object {
	return Object{Ref: Ref{Type: Node, ID: p.ID}, Location: p.Location, Edit: p.Edit}
}

var blocks = sync.Pool{New: func() any { return new(Block) }}

// NewBlock returns an empty block.
func NewBlock() *Block {
	return blocks.Get().(*Block)
}

// Release lets the block's memory be reused.
func (b *Block) Release() {
	*b = Block{
		Points: b.Points[:0], PointOf: b.PointOf[:0], Objects: b.Objects[:0],
		Tags: b.Tags[:0], Nodes: b.Nodes[:0], Members: b.Members[:0], Packed: packed.Writer{Data: b.Packed.Data[:0]},
	}
	blocks.Put(b)
}

// Len returns the number of objects, in either form.
func (b *Block) Len() int {
	return max(len(b.Points), len(b.Objects))
}

// Full reports whether the block should be handed on.
func (b *Block) Full() bool {
	return len(b.Objects) >= fullObjects || len(b.Points) >= fullPoints ||
		len(b.Tags)+len(b.Nodes)+len(b.Members) >= fullParts || len(b.Packed.Data) >= fullPacked
}

// Reserve makes room for count more parts in one of a block's lists. It doubles the list, since append's own growth
// would leave several times its size as garbage.
func Reserve[List ~[]Part, Part any](list List, count int) List {
	if len(list)+count <= cap(list) {
		return list
	}
	return slices.Grow(list, max(count, len(list)))
}

// Expand turns every short form into the full one.
func (b *Block) Expand() {
	for i := range b.Objects {
		b.UnpackNodes(&b.Objects[i])
	}
	if len(b.Points) == 0 {
		return
	}
	// Working from the end, no object is overwritten before it has moved.
	last := len(b.Objects) - 1
	b.Objects = slices.Grow(b.Objects, len(b.Points)-len(b.Objects))[:len(b.Points)]
	for at := len(b.Points) - 1; at >= 0; at-- {
		if last >= 0 && b.PointOf[last] == at {
			b.Objects[at] = b.Objects[last]
			last--
		} else {
			b.Objects[at] = b.Points[at].Object()
		}
	}
	b.Points, b.PointOf = b.Points[:0], b.PointOf[:0]
}

// UnpackNodes sets the Nodes of one of the block's objects, if they are still packed.
func (b *Block) UnpackNodes(object *Object) {
	if object.PackedNodes == nil {
		return
	}
	first := len(b.Nodes)
	b.Nodes = UnpackWayNodes(&packed.Reader{Data: object.PackedNodes}, b.Nodes)
	object.Nodes, object.PackedNodes = b.Nodes[first:], nil
}

// Next appends an empty object and returns it for a reader to fill.
func (b *Block) Next() *Object {
	b.Objects = append(Reserve(b.Objects, 1), Object{})
	return &b.Objects[len(b.Objects)-1]
}

// Add appends a copy of an object that is in its full form.
func (b *Block) Add(object *Object) {
	added := *object
	b.Tags, added.Tags = appendCopy(b.Tags, object.Tags)
	b.Nodes, added.Nodes = appendCopy(b.Nodes, object.Nodes)
	b.Members, added.Members = appendCopy(b.Members, object.Members)
	b.Objects = append(b.Objects, added)
}

func appendCopy[Slice ~[]Part, Part any](store, parts Slice) (grown, copied Slice) {
	first := len(store)
	store = append(Reserve(store, len(parts)), parts...)
	return store, store[first:]
}

// Batch makes a Stream of the objects that produce passes to add, which copies each. add reports whether to go on.
func Batch(produce func(add func(*Object) bool) error) Stream {
	return func(yield func(*Block, error) bool) {
		block, wanted := NewBlock(), true
		err := produce(func(object *Object) bool {
			if wanted {
				block.Add(object)
			}
			if wanted && block.Full() {
				wanted = yield(block, nil)
				block = NewBlock()
			}
			return wanted
		})
		switch {
		case !wanted:
		case err != nil:
			yield(nil, err)
		case len(block.Objects) > 0:
			yield(block, nil)
		}
	}
}
