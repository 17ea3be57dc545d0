package licence

import "testing"

func TestJoin(t *testing.T) {
	for want, licences := range map[string][]string{
		"":                     {"", ""},
		"ODbL-1.0":             {"", "ODbL-1.0", "ODbL-1.0"},
		"CC0-1.0 AND ODbL-1.0": {"ODbL-1.0", "CC0-1.0 AND ODbL-1.0", "", "CC0-1.0"},
	} {
		if got := Join(licences...); got != want {
			t.Errorf("%q: got %q, want %q", licences, got, want)
		}
	}
}
