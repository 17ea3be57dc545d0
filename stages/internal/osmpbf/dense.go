package osmpbf

import (
	"errors"
	"slices"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// Field numbers of DenseNodes.
const (
	denseIDs  = 1
	denseInfo = 5
	denseLats = 8
	denseLons = 9
	denseTags = 10
)

var errUnevenLists = errors.New("the block's lists differ in length")

// denseLists are the parallel lists of a DenseNodes message. Those after lons may each be left out.
type denseLists struct {
	ids, lats, lons                            cursor
	tags                                       cursor
	versions, timestamps, changesets, visibles cursor
	// These are the last node's values, since the lists hold differences.
	id, lat, lon, timestamp, changeset int64
}

func (l *denseLists) read(data []byte) error {
	message := cursor{data: data}
	var info cursor
	for message.more() {
		switch f := message.field(); f.number {
		case denseIDs:
			l.ids.list(f)
		case denseLats:
			l.lats.list(f)
		case denseLons:
			l.lons.list(f)
		case denseTags:
			l.tags.list(f)
		case denseInfo:
			info.list(f)
		}
	}
	for info.more() {
		switch f := info.field(); f.number {
		case infoVersion:
			l.versions.list(f)
		case infoTimestamp:
			l.timestamps.list(f)
		case infoChangeset:
			l.changesets.list(f)
		case infoVisible:
			l.visibles.list(f)
		}
	}
	return errors.Join(message.err(), info.err())
}

func (d *decoder) readDense(data []byte) error {
	var lists denseLists
	if err := lists.read(data); err != nil {
		return err
	}
	for lists.ids.more() {
		// Points do not join a block of other objects.
		if len(d.block.Points) == 0 || d.block.Full() {
			if err := d.flush(); err != nil {
				return err
			}
		}
		first := len(d.block.Points)
		d.addPoints(&lists)
		if err := d.addTaggedNodes(&lists, first); err != nil {
			return err
		}
	}
	if !exhausted(&lists.ids, &lists.lats, &lists.lons, &lists.tags, &lists.versions, &lists.timestamps, &lists.changesets, &lists.visibles) {
		return errUnevenLists
	}
	return nil
}

// addPoints adds the next run of nodes to the block's points.
func (d *decoder) addPoints(lists *denseLists) {
	run := &d.run
	count := lists.ids.values(run.ids[:])
	lists.lats.fill(run.lats[:count])
	lists.lons.fill(run.lons[:count])
	lists.versions.fillOptional(run.versions[:count])
	lists.timestamps.fillOptional(run.timestamps[:count])
	lists.changesets.fillOptional(run.changesets[:count])

	first := len(d.block.Points)
	d.block.Points = osmdata.Reserve(d.block.Points, count)[:first+count]
	points := d.block.Points[first:][:count]
	id, lat, lon, usualGrid := lists.id, lists.lat, lists.lon, d.hasUsualGrid()
	for i := range points {
		id, lat, lon = id+unzigzag(uint64(run.ids[i])), lat+unzigzag(uint64(run.lats[i])), lon+unzigzag(uint64(run.lons[i]))
		points[i].ID, points[i].Location = id, osmdata.NewLocation(lon, lat)
		if !usualGrid {
			points[i].Location = d.location(lon, lat)
		}
	}
	timestamp, changeset := lists.timestamp, lists.changeset
	for i := range points {
		timestamp, changeset = timestamp+unzigzag(uint64(run.timestamps[i])), changeset+unzigzag(uint64(run.changesets[i]))
		points[i].Edit = osmdata.NewEdit(run.versions[i], changeset, d.seconds(timestamp))
	}
	lists.id, lists.lat, lists.lon, lists.timestamp, lists.changeset = id, lat, lon, timestamp, changeset
}

// addTaggedNodes adds an object for each point, from first on, that is tagged or deleted.
func (d *decoder) addTaggedNodes(lists *denseLists, first int) error {
	for at := first; at < len(d.block.Points); at++ {
		deleted := len(lists.visibles.data) > 0 && lists.visibles.varint() == 0
		if !deleted && (lists.tags.skipZero() || len(lists.tags.data) == 0) {
			continue
		}
		if len(d.block.Tags) > osmdata.MaxParts {
			if err := d.flushPointsBefore(at); err != nil {
				return err
			}
			at = 0
		}
		node := d.block.Next()
		*node = d.block.Points[at].Object()
		node.Deleted, node.Tags = deleted, d.readDenseTags(&lists.tags)
		d.block.PointOf = append(d.block.PointOf, at)
		if err := node.CheckSize(); err != nil {
			return err
		}
	}
	return nil
}

// flushPointsBefore keeps a run of nodes with huge numbers of tags from filling the memory.
func (d *decoder) flushPointsBefore(at int) error {
	rest := slices.Clone(d.block.Points[at:])
	d.block.Points = d.block.Points[:at]
	err := d.flush()
	d.block.Points = append(d.block.Points, rest...)
	return err
}

// readDenseTags reads a node's tags, which end with the string index 0.
func (d *decoder) readDenseTags(list *cursor) osmdata.Tags {
	tags, first := d.block.Tags, len(d.block.Tags)
	for len(list.data) > 0 && len(tags)-first <= osmdata.MaxParts {
		key := list.varint()
		if key == 0 {
			break
		}
		tags = append(osmdata.Reserve(tags, 1), osmdata.Tag{Key: d.text(key), Value: d.text(list.varint())})
	}
	d.block.Tags = tags
	return tags[first:]
}
