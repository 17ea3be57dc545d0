package osmdata

import (
	"slices"

	"github.com/placegate/placegate/stages/internal/packed"
)

// PackRef writes a Ref.
func PackRef(w *packed.Writer, ref Ref) {
	w.Count(int(ref.Type))
	w.Int(ref.ID)
}

// UnpackRef reads a Ref.
func UnpackRef(r *packed.Reader) Ref {
	return Ref{Type: Type(r.Count()), ID: r.Int()}
}

// PackEdit writes an Edit.
func PackEdit(w *packed.Writer, edit Edit) {
	w.Count(int(edit.Version))
	w.Word(edit.Changeset)
	w.Word(edit.Time)
}

// UnpackEdit reads an Edit.
func UnpackEdit(r *packed.Reader) Edit {
	return Edit{Version: uint32(r.Count()), Changeset: r.Word(), Time: r.Word()}
}

// PackLocation writes a Location.
func PackLocation(w *packed.Writer, location Location) {
	w.Word(uint32(location.X))
	w.Word(uint32(location.Y))
}

// UnpackLocation reads a Location.
func UnpackLocation(r *packed.Reader) Location {
	return Location{X: int32(r.Word()), Y: int32(r.Word())}
}

// PackTags writes Tags.
func PackTags(w *packed.Writer, tags Tags) {
	w.Count(len(tags))
	for _, tag := range tags {
		w.Text(tag.Key)
		w.Text(tag.Value)
	}
}

// UnpackTags reads Tags and appends them to tags.
func UnpackTags(r *packed.Reader, tags Tags) Tags {
	for range r.Count() {
		tags = append(tags, Tag{Key: r.Text(), Value: r.Text()})
	}
	return tags
}

// PackWayNodes writes the nodes of a way, with their locations only if it has any.
func PackWayNodes(w *packed.Writer, nodes []WayNode) {
	located := slices.ContainsFunc(nodes, func(node WayNode) bool { return node.Location != Nowhere })
	w.Bool(located)
	w.Count(len(nodes))
	var previous int64
	for _, node := range nodes {
		w.Int(node.ID - previous)
		previous = node.ID
		if located {
			PackLocation(w, node.Location)
		}
	}
}

// PackWaySteps is PackWayNodes for count nodes without locations, whose ids are given as PBF stores them: each as a
// signed varint of its difference from the one before.
func PackWaySteps(w *packed.Writer, count int, steps []byte) {
	w.Bool(false)
	w.Count(count)
	w.Data = append(w.Data, steps...)
}

// UnpackWayNodes reads the nodes of a way and appends them to nodes.
func UnpackWayNodes(r *packed.Reader, nodes []WayNode) []WayNode {
	located, count := r.Bool(), r.Count()
	nodes = Reserve(nodes, count)
	node := WayNode{Location: Nowhere}
	for range count {
		node.ID += r.Int()
		if located {
			node.Location = UnpackLocation(r)
		}
		nodes = append(nodes, node)
	}
	return nodes
}
