package territory_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/territory"
)

// BenchmarkSettle places 600,000 buildings in 4,900 suburbs of 200 vertices, 100 towns of 1,400 and a country of 100,000.
func BenchmarkSettle(b *testing.B) {
	const buildings = 600_000
	var built []territory.Place
	random := rand.New(rand.NewPCG(1, 2))
	for i := range buildings {
		// Places arrive in an order that keeps neighbours together.
		cell := i * 4900 / buildings
		east, north := (float64(cell%70)+random.Float64())*1000, (float64(cell/70)+random.Float64())*1000
		built = append(built, building(fmt.Sprint(i), rect(east, north, east+15, north+12)))
	}
	settle := func(b *testing.B, input territory.Input) *territory.Result {
		result, err := territory.Settle(b.Context(), input)
		if err != nil {
			b.Fatal(err)
		}
		return result
	}
	previous := settle(b, territory.Input{Places: wavyCountry(30)}).Boundaries
	for _, night := range []struct {
		name  string
		waveM float64
	}{{"quiet", 30}, {"every border moved", 35}} {
		b.Run(night.name, func(b *testing.B) {
			input := territory.Input{Places: append(wavyCountry(night.waveM), built...), Previous: previous, Workers: 1}
			for b.Loop() {
				settle(b, input)
			}
		})
	}
}

// wavyCountry returns outlines as OSM gives them, with a hash and an area.
func wavyCountry(waveM float64) []territory.Place {
	const side = 70_000.0
	var places []territory.Place
	for _, level := range []struct{ rank, across, vertices int }{{country, 1, 25_000}, {town, 10, 350}, {suburb, 70, 50}} {
		size := side / float64(level.across)
		for i := range level.across * level.across {
			outline := polygonOf(wavySquare(float64(i%level.across)*size, float64(i/level.across)*size, size, waveM, level.vertices))
			place := placeOf(fmt.Sprint(level.rank, "-", i), level.rank, outline)
			place.Shapes[0].Hash, place.Shapes[0].AreaM2 = fmt.Sprint(waveM), spatial.Area(outline)
			places = append(places, place)
		}
	}
	return places
}

// wavySquare returns a square whose sides wander as those of its neighbours do.
func wavySquare(west, south, size, waveM float64, verticesPerSide int) ring {
	var outline ring
	corners := rect(west, south, west+size, south+size)
	for side := 0; side < len(corners); side += 2 {
		for i := range verticesPerSide {
			along := float64(i) / float64(verticesPerSide)
			east := corners[side] + along*(corners[(side+2)%8]-corners[side])
			north := corners[side+1] + along*(corners[(side+3)%8]-corners[side+1])
			outline = append(outline, east+waveM*math.Sin(north/77), north+waveM*math.Sin(east/91))
		}
	}
	return outline
}
