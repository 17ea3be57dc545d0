package extract

import (
	"strings"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/packed"
)

// textBytes is the size of the pieces that an unpacker cuts its strings from.
const textBytes = 16 << 10

// unpacker turns the records of one row group into rows, with few allocations.
type unpacker struct {
	words *packed.Glossary
	// The geometry in hand.
	coords  []float64
	ends    []int
	point   geom.Point
	line    geom.LineString
	polygon geom.Polygon
	// wkb holds the geometries of a batch of rows.
	wkb     []byte
	texts   strings.Builder
	scratch [32]byte
}

// text returns a copy of some bytes as a string.
func (u *unpacker) text(data []byte) string {
	if u.texts.Len()+len(data) > u.texts.Cap() {
		u.texts = strings.Builder{}
		u.texts.Grow(max(textBytes, len(data)))
	}
	start := u.texts.Len()
	u.texts.Write(data)
	return u.texts.String()[start:]
}

func (u *unpacker) sourceID(ref osmdata.Ref) schemas.SourceID {
	return schemas.SourceID(u.text(ref.AppendSourceID(u.scratch[:0])))
}
