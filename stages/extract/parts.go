package extract

import (
	"errors"

	"github.com/placegate/placegate/stages/internal/idindex"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/packed"
)

// partIndex holds the nodes and ways that later objects are made of.
type partIndex struct {
	nodes *idindex.Points
	ways  *idindex.Bytes
	// reached is the type of the last object added. The indexes of earlier types are sealed.
	reached osmdata.Type
	value   packed.Writer
}

func newPartIndex(dir string, budget budget) *partIndex {
	return &partIndex{nodes: idindex.NewPoints(dir, budget.nodeIndex), ways: idindex.NewBytes(dir, budget.wayIndex)}
}

// add indexes a block of a sorted stream, and adds its objects to counts.
func (p *partIndex) add(block *osmdata.Block, counts *[osmdata.TypeCount]int64) error {
	if len(block.Points) > 0 {
		counts[osmdata.Node] += int64(len(block.Points))
		return p.nodes.Add(block.Points...)
	}
	for i := range block.Objects {
		object := &block.Objects[i]
		counts[object.Type]++
		if err := p.addObject(object); err != nil {
			return err
		}
	}
	return nil
}

func (p *partIndex) addObject(object *osmdata.Object) error {
	if object.Type != p.reached {
		if err := p.reach(object.Type); err != nil {
			return err
		}
	}
	switch object.Type {
	case osmdata.Node:
		return p.nodes.Add(osmdata.Point{ID: object.ID, Location: object.Location, Edit: object.Edit})
	case osmdata.Way:
		p.value.Reset()
		osmdata.PackEdit(&p.value, object.Edit)
		if object.PackedNodes != nil {
			p.value.Data = append(p.value.Data, object.PackedNodes...)
		} else {
			osmdata.PackWayNodes(&p.value, object.Nodes)
		}
		return p.ways.Add(object.ID, p.value.Data)
	default:
		return nil
	}
}

func (p *partIndex) reach(objectType osmdata.Type) error {
	if p.reached == osmdata.Node {
		if err := p.nodes.Seal(); err != nil {
			return err
		}
	}
	if p.reached = objectType; objectType == osmdata.Relation {
		return p.ways.Seal()
	}
	return nil
}

// close ignores failures, since the scratch folder is removed anyway.
func (p *partIndex) close() {
	_ = errors.Join(p.nodes.Close(), p.ways.Close())
}

// partReader looks parts up for one worker.
type partReader struct {
	nodes *idindex.PointsReader
	ways  *idindex.BytesReader
}

func (p *partIndex) newReader(cacheBytes int64) partReader {
	const wayShare = 8
	return partReader{nodes: p.nodes.NewReader(cacheBytes - cacheBytes/wayShare), ways: p.ways.NewReader(cacheBytes / wayShare)}
}

// way appends a way's nodes to nodes.
func (r partReader) way(id int64, nodes []osmdata.WayNode) (_ []osmdata.WayNode, edit osmdata.Edit, found bool) {
	value := packed.Reader{Data: r.ways.Get(id)}
	if value.Data == nil {
		return nodes, osmdata.Edit{}, false
	}
	edit = osmdata.UnpackEdit(&value)
	return osmdata.UnpackWayNodes(&value, nodes), edit, true
}

func (r partReader) err() error {
	return errors.Join(r.nodes.Err(), r.ways.Err())
}
