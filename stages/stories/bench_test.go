package stories_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// BenchmarkFirstNight runs the stages on articles of 400 words, none of which an earlier night has seen. The time for each
// article should stay level as their number grows.
func BenchmarkFirstNight(b *testing.B) {
	for _, count := range []int{5_000, 20_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				m := openMarket(b)
				m.generate(count)
				b.StartTimer()
				m.run()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*count), "ms/article")
		})
	}
}

// generate adds articles whose words follow Zipf's law, two to a story.
func (m *market) generate(count int) {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.01, 5, 30_000)
	word := func(rank uint64) string {
		return strings.Map(func(digit rune) rune { return rune("bacedifogu"[digit-'0']) }, fmt.Sprint(rank*7919%100_000))
	}
	sentence := func(story int) string {
		text := "The " + word(uint64(story)) //nolint:gosec // It is not negative.
		for range 6 {
			text += " " + word(zipf.Uint64()) + " of " + word(zipf.Uint64())
		}
		return text
	}
	for i := range count {
		text := sentence(i/2) + " at the Corn Exchange on Monday."
		for range 10 {
			text += "\n\n" + sentence(i/2) + ". " + sentence(i/2) + "."
		}
		m.article(fmt.Sprint(i%20, ".example"), sentence(i/2), text)
	}
}
