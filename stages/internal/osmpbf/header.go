package osmpbf

import (
	"fmt"
	"time"
)

// Field numbers of HeaderBlock.
const (
	headerRequiredFeature     = 4
	headerReplicationTime     = 32
	headerReplicationSequence = 33
	headerReplicationURL      = 34
)

// Header is what a file says about itself.
type Header struct {
	// History marks a file that holds every version of its objects.
	History bool
	// ReplicationURL is the folder of diffs that bring the file up to date, or "" if it names none.
	ReplicationURL string
	// ReplicationSequence is the number of the last diff that the file includes, or 0 if it names none.
	ReplicationSequence int64
	// ReplicationTime is the time that the data is current to, or zero if the file names none.
	ReplicationTime time.Time
}

// ReadHeader returns the header of the PBF file at a path.
func ReadHeader(path string) (Header, error) {
	file, err := Open(path, path)
	if err != nil {
		return Header{}, err
	}
	return file.Header, file.Close()
}

func parseHeader(data []byte) (Header, error) {
	var header Header
	message := cursor{data: data}
	for message.more() {
		switch f := message.field(); f.number {
		case headerRequiredFeature:
			switch feature := string(f.bytes); feature {
			case "OsmSchema-V0.6", "DenseNodes", "LocationsOnWays":
			case "HistoricalInformation":
				header.History = true
			default:
				return Header{}, fmt.Errorf("%w files that require the feature %q", errUnsupported, feature)
			}
		case headerReplicationTime:
			header.ReplicationTime = time.Unix(int64(f.value()), 0).UTC()
		case headerReplicationSequence:
			header.ReplicationSequence = int64(f.value())
		case headerReplicationURL:
			header.ReplicationURL = string(f.bytes)
		}
	}
	return header, message.err()
}
