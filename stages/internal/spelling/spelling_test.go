package spelling_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/stages/internal/spelling"
)

func likeness(a, b string, least float32) float32 {
	first, second := spelling.Hear([]byte(a)), spelling.Hear([]byte(b))
	return spelling.Likeness(&first, &second, least)
}

func TestASpellingIsNearerThanAnotherWord(t *testing.T) {
	for _, c := range []struct{ word, spelling, other string }{
		{"qusais", "gusays", "musais"},
		{"muhammad", "mohamed", "muhannad"},
		{"casablanca", "kasablanka", "lasablanca"},
		{"قاهره", "qahira", "qahtan"},
		{"بيروت", "beirut", "bayt"},
		{"חיפה", "haifa", "hadera"},
		{"कानपुर", "kanpur", "nagpur"},
		{"மதுரை", "madurai", "mathikere"},
	} {
		near, far := likeness(c.word, c.spelling, 0), likeness(c.word, c.other, 0)
		if near < 0.8 || near <= far {
			t.Errorf("%s is %.2f like %s, and %.2f like %s", c.word, near, c.spelling, far, c.other)
		}
	}
}

func TestGivingUpEarlyChangesNoLikeness(t *testing.T) {
	word := rapid.StringMatching(`[aeiuyhkstd]{1,9}|[اويهبتدع]{1,7}`)
	rapid.Check(t, func(t *rapid.T) {
		a, b, least := word.Draw(t, "a"), word.Draw(t, "b"), rapid.Float32Range(0.5, 0.95).Draw(t, "least")
		const rounding = 1e-5
		full, cut := likeness(a, b, -10), likeness(a, b, least)
		if (full > least+rounding && cut != full) || (full < least-rounding && cut != 0) {
			t.Fatalf("%.4f in full, %.4f cut short", full, cut)
		}
	})
}
