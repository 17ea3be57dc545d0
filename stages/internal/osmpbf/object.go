package osmpbf

import (
	"fmt"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// Field numbers of Node, Way and Relation, which share the first four, and of Info and DenseInfo, which share all.
const (
	objectID     = 1
	objectKeys   = 2
	objectValues = 3
	objectInfo   = 4

	// The last three hold a node's latitude and longitude; a way's node ids, latitudes and longitudes;
	// or a relation's roles, member ids and member types.
	objectFirstOwn = 8
	objectLastOwn  = 10

	infoVersion   = 1
	infoTimestamp = 2
	infoChangeset = 3
	infoVisible   = 6
)

// readObject reads a plain node, a way or a relation.
func (d *decoder) readObject(objectType osmdata.Type, data []byte) error {
	// A block of points holds nothing else.
	if len(d.block.Points) > 0 {
		if err := d.flush(); err != nil {
			return err
		}
	}
	object := d.block.Next()
	object.Type, object.Location = objectType, osmdata.Nowhere
	var keys, values, info cursor
	var own [objectLastOwn - objectFirstOwn + 1]cursor
	message := cursor{data: data}
	for message.more() {
		switch f := message.field(); {
		case f.number == objectID && objectType == osmdata.Node:
			object.ID = unzigzag(f.value())
		case f.number == objectID:
			object.ID = int64(f.value())
		case f.number == objectKeys:
			keys.list(f)
		case f.number == objectValues:
			values.list(f)
		case f.number == objectInfo:
			info.list(f)
		case objectFirstOwn <= f.number && f.number <= objectLastOwn:
			own[f.number-objectFirstOwn].list(f)
		}
	}
	d.readInfo(object, &info)
	object.Tags = d.readTags(&keys, &values)
	switch objectType {
	case osmdata.Node:
		if lat, lon := &own[0], &own[1]; lat.more() && lon.more() {
			object.Location = d.location(lon.signed(), lat.signed())
		}
	case osmdata.Way:
		d.readWayNodes(object, &own[0], &own[1], &own[2])
	case osmdata.Relation:
		object.Members = d.readMembers(&own[0], &own[1], &own[2])
	}
	ref, whole := object.Ref, exhausted(&message, &keys, &values, &info, &own[0], &own[1], &own[2])
	if err := d.finish(object); err != nil || whole {
		return err
	}
	return fmt.Errorf("%w at %s", errMalformed, ref.SourceID())
}

func (d *decoder) readInfo(object *osmdata.Object, info *cursor) {
	var version, timestamp, changeset uint64
	for info.more() {
		switch number, value := info.numberField(); number {
		case infoVersion:
			version = value
		case infoTimestamp:
			timestamp = value
		case infoChangeset:
			changeset = value
		case infoVisible:
			object.Deleted = value == 0
		}
	}
	object.Edit = osmdata.NewEdit(int64(version), int64(changeset), d.seconds(int64(timestamp)))
}

// The three readers below stop just past osmdata.MaxParts, which finish then reports.

func (d *decoder) readTags(keys, values *cursor) osmdata.Tags {
	tags, first, run := d.block.Tags, len(d.block.Tags), &d.run
	for keys.more() && len(tags)-first <= osmdata.MaxParts {
		count := keys.values(run.keys[:])
		values.fill(run.values[:count])
		tags = osmdata.Reserve(tags, count)
		for i, key := range run.keys[:count] {
			tags = append(tags, osmdata.Tag{Key: d.text(uint64(key)), Value: d.text(uint64(run.values[i]))})
		}
	}
	d.block.Tags = tags
	return tags[first:]
}

// readWayNodes leaves the nodes packed, unless they have locations or something may be wrong with them.
func (d *decoder) readWayNodes(way *osmdata.Object, ids, lats, lons *cursor) {
	located := lats.more()
	if count, sound := countValues(ids.data); sound && !located && count <= osmdata.MaxParts {
		start := len(d.block.Packed.Data)
		osmdata.PackWaySteps(&d.block.Packed, count, ids.data)
		way.PackedNodes, ids.at = d.block.Packed.Data[start:], len(ids.data)
		return
	}
	nodes, first := d.block.Nodes, len(d.block.Nodes)
	var id, lat, lon int64
	for ids.more() && len(nodes)-first <= osmdata.MaxParts {
		id += ids.signed()
		node := osmdata.WayNode{ID: id, Location: osmdata.Nowhere}
		if located {
			lat, lon = lat+lats.signed(), lon+lons.signed()
			node.Location = d.location(lon, lat)
		}
		nodes = append(osmdata.Reserve(nodes, 1), node)
	}
	d.block.Nodes, way.Nodes = nodes, nodes[first:]
}

func (d *decoder) readMembers(roles, ids, types *cursor) []osmdata.Member {
	members, first := osmdata.Reserve(d.block.Members, min(len(types.data), osmdata.MaxParts)), len(d.block.Members)
	var id int64
	for ids.more() && len(members)-first <= osmdata.MaxParts {
		id += ids.signed()
		memberType := types.varint()
		if memberType >= osmdata.TypeCount {
			types.fail()
			break
		}
		members = append(members, osmdata.Member{Ref: osmdata.Ref{Type: osmdata.Type(memberType), ID: id}, Role: d.text(roles.varint())})
	}
	d.block.Members = members
	return members[first:]
}
