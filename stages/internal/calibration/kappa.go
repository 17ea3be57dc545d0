package calibration

// Kappa returns how far two answers to one question agree beyond chance: 1 for always, 0 for no better than chance.
// Chance comes from the pooled answers (Fleiss's kappa), since the two need not be by the same people each time.
// It reports false where kappa is undefined: with no pairs, or one answer throughout.
func Kappa[Answer comparable](pairs [][2]Answer) (float64, bool) {
	counts, agreed := map[Answer]int{}, 0
	for _, pair := range pairs {
		counts[pair[0]]++
		counts[pair[1]]++
		if pair[0] == pair[1] {
			agreed++
		}
	}
	if len(counts) < 2 {
		return 0, false
	}
	squares := 0
	for _, count := range counts {
		squares += count * count
	}
	byChance := float64(squares) / float64(4*len(pairs)*len(pairs))
	return (float64(agreed)/float64(len(pairs)) - byChance) / (1 - byChance), true
}
