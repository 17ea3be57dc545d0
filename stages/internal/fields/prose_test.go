package fields

import (
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestInProse(t *testing.T) {
	for _, test := range []struct {
		field      schemas.FactType
		text, want string
	}{
		{"delivery_date", "in the fourth quarter of 2028", "2028-Q4"},
		{"delivery_date", "في الربع الثاني من عام ٢٠٢٨", "2028-Q2"},
		{"delivery_date", "from Q2 2026 to 2027-Q1, or late 2029", "2026-Q2; 2027-Q1; 2029"},
		{"delivery_date", "31st December 2028, March 4, 2029 or 06/2030", "2028-12-31; 2029-03-04; 2030-06"},
		{"delivery_date", "كانون الأول 2028", "2028-12"},
		{"delivery_date", "plot 120281", ""},
		{"unit_mix", "412 one, two and three-bedroom homes", "1 bedroom; 2 bedrooms; 3 bedrooms"},
		{"unit_mix", "2 three-bedroom villas", "3 bedrooms; villa"},
		{"unit_mix", "from studios to 3BR", "1 bedroom; 2 bedrooms; 3 bedrooms; studio"},
		{"unit_mix", "one-bedroom to three-bedroom", "1 bedroom; 2 bedrooms; 3 bedrooms"},
		{"unit_mix", "1 & 4 bed", "1 bedroom; 4 bedrooms"},
		{"unit_mix", "Bedrooms: 2–4", "2 bedrooms; 3 bedrooms; 4 bedrooms"},
		{"unit_mix", "غرفة وغرفتين وثلاث غرف نوم", "1 bedroom; 2 bedrooms; 3 bedrooms"},
		{"unit_mix", "a hospital of 200 beds", ""},
		{"floors", "six twenty-storey towers and a twenty-two storey one", "6; 20; 22; 1"},
		{"floors", "خمسة وعشرين طابقا", "25"},
		{"location", "33.8688° S, 151.2093° E", "-33.8688,151.2093"},
		{"location", "Longitude -29.9877, latitude 45.0214", "45.0214,-29.9877"},
		{"location", `25°30'00"N 55°15'36"W`, "25.5,-55.26"},
		{"location", "from 1.25 to 2.50 million", ""},
		{"status", "Tern unveils it", "announced"},
		{"type", "وهو برج سكني", "building"},
	} {
		field, _ := Get(test.field)
		if got := strings.Join(field.InProse(test.text), "; "); got != test.want {
			t.Errorf("%s in %q: got %q, want %q", test.field, test.text, got, test.want)
		}
	}
}

func TestInMarkup(t *testing.T) {
	for _, test := range []struct {
		field          schemas.FactType
		property, want string
	}{
		{"name", `"name": "Needle \u0026 Spool &amp; Co"`, "Needle & Spool & Co"},
		{"location", `"geo":{"latitude":"25.2","longitude":55.3}`, "25.2,55.3"},
		{"location", `"geo":{"latitude":0,"longitude":0}`, ""},
		{"postcode", `"address":"4 Quay Street"`, ""},
		{"cuisine", `"servesCuisine":["Greek",null,{"name":"Thai"}]`, "Greek; Thai"},
		{
			"opening_hours", `"x":[{"dayOfWeek":"Monday","opens":"09:00:00","closes":"12:00"},{"dayOfWeek":["Monday"],"opens":"14:00",` +
				`"closes":"23:59"},{"dayOfWeek":"Sunday","opens":"10:00","closes":"11:00","validFrom":"2026-12-24"}]`,
			"Mo 09:00-12:00, Mo 14:00-24:00",
		},
		{"opening_hours", `"x":[{"dayOfWeek":"Monday","opens":"09:00","closes":"12:00"},{"dayOfWeek":"Tuesday","opens":"09:00"}]`, ""},
		{"name", `"name": "a", "other": "b"`, ""},
	} {
		field, _ := Get(test.field)
		if got := strings.Join(field.InMarkup(test.property), "; "); got != test.want {
			t.Errorf("%s in %s: got %q, want %q", test.field, test.property, got, test.want)
		}
	}
}
