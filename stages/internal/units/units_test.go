package units_test

import (
	"fmt"
	"testing"

	"github.com/placegate/placegate/stages/internal/units"
)

func TestParse(t *testing.T) {
	for want, texts := range map[string][]string{
		" 3": {"3", "3.0", "03", "3 BR", "3BR", "3 B/R", "3-bed", "3 Bedrooms", "three bedroom", "3+", "3 BR + maid", "3+1", "3 BHK", "٣ غرف",
			"2 bath 3 bed", "4.5 Zimmer", "4 pièces", "T4", "F4"},
		" 2":           {"غرفتين", "2 ch."},
		"apartment 0":  {"Studio", "STUDIO flat", "استوديو", "1-Zimmer-Wohnung"},
		"apartment 2":  {"Two-bedroom flat", "Apartment, 2 beds"},
		"apartment -1": {"Flat", "apt.", "Hotel Apartment", "شقة", "Wohnung", "Flat in a new building", "Wohnung im Mehrfamilienhaus"},
		"penthouse -1": {"Penthouse apartment", "Pent House"},
		"townhouse -1": {"Town House", "townhouse"},
		"villa -1":     {"Villa with studio", "Maison avec appartement", "Live in a villa"},
		"villa 5":      {"5 B/R Villa"},
		"building -1":  {"Apartment building"},
		"office -1":    {"Office"},
		" -1":          {"", "lots", "-1", "2024", "2 bath", "Unit"},
	} {
		for _, text := range texts {
			if unit := units.Parse(text); fmt.Sprint(unit.Type, " ", unit.Bedrooms) != want {
				t.Errorf("%q is %+v, want %s", text, unit, want)
			}
		}
	}
}

func TestParseList(t *testing.T) {
	for text, want := range map[string]string{
		"Villas and townhouses":        "[{villa -1 0} {townhouse -1 0}]",
		"studios, 1 & 2 bedroom flats": "[{apartment 0 0} {apartment 1 0} {apartment 2 0}]",
		"3-5 BR villas":                "[{villa 3 0} {villa 4 0} {villa 5 0}]",
		"luxury living":                "[]",
	} {
		if got := fmt.Sprint(units.ParseList(text)); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestSizeM2(t *testing.T) {
	for cells, want := range map[[3]string]float64{
		{"85.5"}: 85.5, {"85,5"}: 85.5, {"1,200"}: 1200, {"1.200,5"}: 1200.5, {"1 200"}: 1200, {"1e+02"}: 100, {"1,000 sq. ft"}: 92.9,
		{"", "1000"}: 92.9, {"", "", "120 m²"}: 120, {"", "", "1000sqft"}: 92.9, {"", "", "1200"}: 0, {"big"}: 0, {"-5"}: 0, {"1e999"}: 0,
	} {
		if got := units.SizeM2(cells[0], cells[1], cells[2]); got != want {
			t.Errorf("%q is %v m², want %v", cells, got, want)
		}
	}
}
