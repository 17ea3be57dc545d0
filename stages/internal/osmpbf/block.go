package osmpbf

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// Field numbers of PrimitiveBlock, StringTable and PrimitiveGroup.
const (
	blockStrings         = 1
	blockGroup           = 2
	blockGranularity     = 17
	blockDateGranularity = 18
	blockLatOffset       = 19
	blockLonOffset       = 20

	stringTableEntry = 1

	groupNode     = 1
	groupDense    = 2
	groupWay      = 3
	groupRelation = 4
)

const (
	// nanodegreesPerUnit is both the size of an osmdata unit and the format's default granularity.
	nanodegreesPerUnit = 100
	// millisPerSecond is also the format's default date granularity.
	millisPerSecond = 1000
)

var errStopped = errors.New("the reader stopped")

// run holds a stretch of each of some parallel lists, as they are stored.
type run struct {
	ids, lats, lons, versions, timestamps, changesets, keys, values [runLength]int64
}

const runLength = 256

// decoder holds the state of one PrimitiveBlock.
type decoder struct {
	strings              []string
	invalidText          bool
	granularity          int64
	dateGranularity      int64
	latOffset, lonOffset int64

	run   run
	block *osmdata.Block
	send  func(*osmdata.Block) bool
	// badString records a string index that lies outside the table.
	badString bool
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// decodeBlock passes the objects of a PrimitiveBlock to send, in one or more blocks that keep no reference to data.
func decodeBlock(data []byte, send func(*osmdata.Block) bool) error {
	d := decoders.Get().(*decoder)
	defer decoders.Put(d)
	*d = decoder{
		strings: d.strings[:0], granularity: nanodegreesPerUnit, dateGranularity: millisPerSecond, block: osmdata.NewBlock(), send: send,
	}
	// The scales follow the groups in the message, so the groups wait for a second walk.
	err := d.readScales(data)
	for message := (cursor{data: data}); err == nil && message.more(); {
		if f := message.field(); f.number == blockGroup {
			err = d.readGroup(f.bytes)
		}
	}
	if err == nil {
		err = d.flush()
	}
	d.block.Release()
	if errors.Is(err, errStopped) {
		return nil
	}
	return err
}

func (d *decoder) readScales(data []byte) error {
	message := cursor{data: data}
	for message.more() {
		switch f := message.field(); f.number {
		case blockStrings:
			if err := d.readStrings(f.bytes); err != nil {
				return err
			}
		case blockGranularity:
			d.granularity = int64(f.value())
		case blockDateGranularity:
			d.dateGranularity = int64(f.value())
		case blockLatOffset:
			d.latOffset = int64(f.value())
		case blockLonOffset:
			d.lonOffset = int64(f.value())
		}
	}
	if d.granularity <= 0 || d.granularity > math.MaxInt32 {
		return fmt.Errorf("the block has a granularity of %d", d.granularity)
	}
	return message.err()
}

// readStrings copies the table once, and cuts every string from that copy.
func (d *decoder) readStrings(data []byte) error {
	text := string(data)
	d.strings = d.strings[:0]
	table := cursor{data: data}
	for table.more() {
		if f := table.field(); f.number == stringTableEntry {
			d.strings = append(d.strings, text[table.at-len(f.bytes):table.at])
			d.invalidText = d.invalidText || !utf8.Valid(f.bytes)
		}
	}
	return table.err()
}

func (d *decoder) readGroup(data []byte) error {
	group := cursor{data: data}
	for group.more() {
		var err error
		switch f := group.field(); f.number {
		case groupDense:
			err = d.readDense(f.bytes)
		case groupNode:
			err = d.readObject(osmdata.Node, f.bytes)
		case groupWay:
			err = d.readObject(osmdata.Way, f.bytes)
		case groupRelation:
			err = d.readObject(osmdata.Relation, f.bytes)
		}
		if err != nil {
			return err
		}
	}
	return group.err()
}

// finish checks the object just added, and hands the block on if it is full.
func (d *decoder) finish(object *osmdata.Object) error {
	if err := object.CheckSize(); err != nil {
		return err
	}
	if d.block.Full() {
		return d.flush()
	}
	return nil
}

// flush hands the block on, unless it is empty.
func (d *decoder) flush() error {
	if d.block.Len() == 0 {
		return nil
	}
	if d.badString {
		return errors.New("the block refers to a string that its table lacks")
	}
	full := d.block
	full.ValidText = !d.invalidText
	d.block = osmdata.NewBlock()
	if !d.send(full) {
		return errStopped
	}
	return nil
}

func (d *decoder) text(index uint64) string {
	if index >= uint64(len(d.strings)) {
		d.badString = true
		return ""
	}
	return d.strings[index]
}

func (d *decoder) location(lon, lat int64) osmdata.Location {
	if d.hasUsualGrid() {
		return osmdata.NewLocation(lon, lat)
	}
	const degreesPerNanodegree = 1e-9
	scale := func(value, offset int64) float64 {
		return (float64(offset) + float64(d.granularity)*float64(value)) * degreesPerNanodegree
	}
	return osmdata.LocationAt(scale(lon, d.lonOffset), scale(lat, d.latOffset))
}

func (d *decoder) hasUsualGrid() bool {
	return d.granularity == nanodegreesPerUnit && d.lonOffset == 0 && d.latOffset == 0
}

func (d *decoder) seconds(timestamp int64) int64 {
	if d.dateGranularity == millisPerSecond {
		return timestamp
	}
	return timestamp * d.dateGranularity / millisPerSecond
}
