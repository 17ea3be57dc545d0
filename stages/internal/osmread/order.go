package osmread

import (
	"fmt"
	"math"

	"github.com/placegate/placegate/stages/internal/extsort"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/packed"
)

// disorderError is the first sign that a file cannot be streamed as it stands.
type disorderError struct {
	source *source
	at     osmdata.Ref
}

func (e *disorderError) Error() string {
	return fmt.Sprintf("%s is out of order, repeated or deleted", e.at.SourceID())
}

// checkOrder fails the stream at the first object that is out of order or, if final is set, repeated or deleted.
func checkOrder(source *source, stream osmdata.Stream, final bool) osmdata.Stream {
	return func(yield func(*osmdata.Block, error) bool) {
		check := orderCheck{final: final, last: osmdata.Ref{Type: osmdata.Node, ID: math.MinInt64}}
		for block, err := range stream {
			if err == nil && !check.passes(block) {
				err = &disorderError{source, check.last}
			}
			if !yield(block, err) || err != nil {
				return
			}
		}
	}
}

// orderCheck follows a stream. When a block fails it, last is the object at fault.
type orderCheck struct {
	final bool
	last  osmdata.Ref
}

func (c *orderCheck) passes(block *osmdata.Block) bool {
	for i := range block.Points {
		if !c.follows(osmdata.Ref{Type: osmdata.Node, ID: block.Points[i].ID}) {
			return false
		}
	}
	for i := range block.Objects {
		object := &block.Objects[i]
		if c.final && object.Deleted {
			c.last = object.Ref
			return false
		}
		if len(block.Points) == 0 && !c.follows(object.Ref) {
			return false
		}
	}
	return true
}

func (c *orderCheck) follows(ref osmdata.Ref) bool {
	last := c.last
	c.last = ref
	return ref.Type > last.Type || ref.Type == last.Type && (ref.ID > last.ID || ref.ID == last.ID && !c.final)
}

// sortStream orders a stream by type and id. Versions of one object keep their order.
func sortStream(stream osmdata.Stream, dir string, memory int64) osmdata.Stream {
	return osmdata.Batch(func(add func(*osmdata.Object) bool) error {
		sorter := extsort.New(dir)
		defer sorter.Close()
		if err := fill(sorter.NewBuffer(memory), stream); err != nil {
			return err
		}
		var object osmdata.Object
		for record, err := range sorter.Sorted() {
			if err != nil {
				return err
			}
			if unpackObject(&packed.Reader{Data: record}, &object); !add(&object) {
				break
			}
		}
		return nil
	})
}

func fill(buffer *extsort.Buffer, stream osmdata.Stream) error {
	var record packed.Writer
	var sequence uint64
	for block, err := range stream {
		if err != nil {
			return err
		}
		block.Expand()
		for i := range block.Objects {
			object := &block.Objects[i]
			record.Reset()
			packObject(&record, object)
			sequence++
			if err := buffer.Add(extsort.Key{uint64(object.Type), object.OrderedID(), sequence}, record.Data); err != nil {
				return err
			}
		}
		block.Release()
	}
	return nil
}

func packObject(w *packed.Writer, object *osmdata.Object) {
	osmdata.PackRef(w, object.Ref)
	osmdata.PackEdit(w, object.Edit)
	osmdata.PackLocation(w, object.Location)
	w.Bool(object.Deleted)
	osmdata.PackWayNodes(w, object.Nodes)
	osmdata.PackTags(w, object.Tags)
	w.Count(len(object.Members))
	for _, member := range object.Members {
		osmdata.PackRef(w, member.Ref)
		w.Text(member.Role)
	}
}

func unpackObject(r *packed.Reader, object *osmdata.Object) {
	object.Ref = osmdata.UnpackRef(r)
	object.Edit = osmdata.UnpackEdit(r)
	object.Location = osmdata.UnpackLocation(r)
	object.Deleted = r.Bool()
	object.Nodes = osmdata.UnpackWayNodes(r, object.Nodes[:0])
	object.Tags = osmdata.UnpackTags(r, object.Tags[:0])
	object.Members = object.Members[:0]
	for range r.Count() {
		object.Members = append(object.Members, osmdata.Member{Ref: osmdata.UnpackRef(r), Role: r.Text()})
	}
}
