package schemas

// Receipt says what another service holds of one item. The latest for a target and an item is the one in force.
type Receipt struct {
	// Target is the kind of service and what tells one from another, such as "newsroom https://news.example". It holds no secret.
	Target string `json:"target"`
	// Item is what was sent, such as a note's content id.
	Item string `json:"item"`
	// Digest is a hash of its content.
	Digest string `json:"digest"`
	// Pending marks the entry that is written before sending. If no other follows it, the service may or may not have the item.
	Pending bool `json:"pending,omitempty"`
	// RemoteID is the service's own name for the item.
	RemoteID string `json:"remote_id,omitempty"`
	// RemoteDigest is a hash of the item as the service stored it. It shows whether someone has changed the item there since.
	RemoteDigest string `json:"remote_digest,omitempty"`
	// Revision is the service's count of the item's versions, if it keeps one.
	Revision int64 `json:"revision,omitempty"`
	// Removed marks an item that was taken down.
	Removed bool `json:"removed,omitempty"`
	// Release is the one that it was sent from.
	Release string `json:"release,omitempty"`
}
