package osmread

import (
	"cmp"
	"iter"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// mergeInput is a sorted stream, in which an object may have several versions.
type mergeInput struct {
	stream osmdata.Stream
	change bool
}

// mergeCursor is a place in a mergeInput.
type mergeCursor struct {
	next   func() (*osmdata.Block, error, bool)
	change bool
	block  *osmdata.Block
	// rest is what is left of block. It is empty at the end of the stream.
	rest []osmdata.Object
	// spent are earlier blocks that the version now in hand may lie in.
	spent []*osmdata.Block
}

// refill moves on to the next block if this one is used up.
func (c *mergeCursor) refill() error {
	for len(c.rest) == 0 {
		block, err, more := c.next()
		if !more || err != nil {
			return err
		}
		if c.block != nil {
			c.spent = append(c.spent, c.block)
		}
		block.Expand()
		c.block, c.rest = block, block.Objects
	}
	return nil
}

// merge yields the winning version of each object, unless that version deletes it.
func merge(inputs []mergeInput) osmdata.Stream {
	return osmdata.Batch(func(add func(*osmdata.Object) bool) error {
		cursors := make([]mergeCursor, len(inputs))
		for i, input := range inputs {
			next, stop := iter.Pull2(input.stream)
			defer stop()
			cursors[i] = mergeCursor{next: next, change: input.change}
			if err := cursors[i].refill(); err != nil {
				return err
			}
		}
		for {
			winner, err := takeLeast(cursors)
			if err != nil || winner == nil {
				return err
			}
			if !winner.Deleted && !add(winner) {
				return nil
			}
		}
	})
}

// takeLeast takes every version of the least object, and returns the one that wins, valid until the next call.
func takeLeast(cursors []mergeCursor) (winner *osmdata.Object, err error) {
	var least *osmdata.Object
	for i := range cursors {
		c := &cursors[i]
		for _, block := range c.spent {
			block.Release()
		}
		c.spent = c.spent[:0]
		if len(c.rest) > 0 && (least == nil || c.rest[0].Compare(least.Ref) < 0) {
			least = &c.rest[0]
		}
	}
	for i := range cursors {
		for c := &cursors[i]; len(c.rest) > 0 && c.rest[0].Ref == least.Ref; {
			if winner == nil || replaces(&c.rest[0], winner, c.change) {
				winner = &c.rest[0]
			}
			c.rest = c.rest[1:]
			if err := c.refill(); err != nil {
				return nil, err
			}
		}
	}
	return winner, nil
}

// replaces reports whether a version that comes later in the input wins over an earlier one.
func replaces(later, earlier *osmdata.Object, laterIsChange bool) bool {
	if later.Edit.Version != 0 && earlier.Edit.Version != 0 && later.Edit.Version != earlier.Edit.Version {
		return later.Edit.Version > earlier.Edit.Version
	}
	if laterIsChange {
		return true
	}
	if later.Edit.Time != 0 && earlier.Edit.Time != 0 && later.Edit.Time != earlier.Edit.Time {
		return later.Edit.Time > earlier.Edit.Time
	}
	// Copies of one version differ only in what was left out: Overpass lists bare skeletons, and some tools clip ways.
	return cmp.Or(
		cmp.Compare(len(later.Tags), len(earlier.Tags)),
		cmp.Compare(len(later.Nodes)+len(later.Members), len(earlier.Nodes)+len(earlier.Members)),
		cmp.Compare(knownLocations(later), knownLocations(earlier)),
		cmp.Compare(later.Edit.Version, earlier.Edit.Version),
	) > 0
}

func knownLocations(object *osmdata.Object) int {
	known := 0
	if object.Location != osmdata.Nowhere {
		known++
	}
	for _, node := range object.Nodes {
		if node.Location != osmdata.Nowhere {
			known++
		}
	}
	return known
}
