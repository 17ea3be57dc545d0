package fields

import (
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func field(t *testing.T, factType schemas.FactType) Field {
	t.Helper()
	found, err := Find(factType)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEveryFieldTakesItsExample(t *testing.T) {
	for _, field := range All() {
		if kind, known := kinds[field.Kind]; !known || field.Label == "" || kind.read != nil && field.Example == "" {
			t.Errorf("%s lacks a kind, a label or an example", field.Type)
		}
		if _, err := field.Normalise(field.Example); err != nil && field.Example != "" {
			t.Error(err)
		}
	}
}

func TestNormalise(t *testing.T) {
	for _, test := range []struct {
		field       schemas.FactType
		value, want string
	}{
		{"name", "  Alder \n Gate ", "Alder Gate"},
		{"units", "1,310", "1310"}, {"units", "1.310", "1310"}, {"units", "١٢٠", "120"}, {"units", "12.0", "12"}, {"stars", "4,5", "4.5"},
		{"population", "12,34,567", "1234567"},
		{"website", "Example.ORG/Menu", "https://example.org/Menu"},
		{"wikidata", "https://www.wikidata.org/wiki/Q42", "Q42"},
		{"location", "(25.2048, 55.27080)", "25.2048,55.2708"},
		{"delivery_date", "q4 2028", "2028-Q4"}, {"delivery_date", "june 2028", "2028-06"}, {"delivery_date", "3 Jun 2028", "2028-06-03"},
		{"status", "Off-plan", "announced"},
	} {
		if got, err := field(t, test.field).Normalise(test.value); got != test.want || err != nil {
			t.Errorf("%s %q: got %q, %v; want %q", test.field, test.value, got, err, test.want)
		}
	}
}

func TestNormaliseSaysWhatIsWrong(t *testing.T) {
	for _, test := range []struct {
		field       schemas.FactType
		value, want string
	}{
		{"name", " ", "empty"}, {"name", "a\x00b", "not text"}, {"name", strings.Repeat("a", MaxLength+1), "longer than 4096"},
		{"floors", "4.5", "whole number"}, {"floors", "-4", "whole number"}, {"stars", "NaN", "not a number"},
		{"phone", "ask at the bar", "like +971"}, {"website", "javascript:alert(1)", "not an http"}, {"website", "a@b.example", "not an http"},
		{"location", "155.2,25.1", "latitude comes first"}, {"location", "0,0", "no location"}, {"location", "25,2", ""},
		{"delivery_date", "03/04/2028", "like 2028-Q4"}, {"status", "soon", "one of announced, built"},
		{"opening_hours", "when the flag is up", "unknown word"},
	} {
		_, err := field(t, test.field).Normalise(test.value)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %.20q: got %v, want %q", test.field, test.value, err, test.want)
		}
	}
}

func TestAgree(t *testing.T) {
	for _, test := range []struct {
		field schemas.FactType
		a, b  string
		want  bool
	}{
		{"phone", "+44 (0)131 225 1234", "0131 225 1234", true}, {"phone", "+971 4 123 4567", "04-1234567 ext. 12", true},
		{"phone", "+65 6111 2222; +65 6333 4444", "63334444", true}, {"phone", "+44 131 225 1234", "+44 131 225 1235", false},
		{"website", "http://www.cafe.example/", "https://cafe.example/en/menu", true}, {"website", "cafe.example", "mycafe.example", false},
		{"website", "facebook.com/one", "https://m.facebook.com/One/", true}, {"website", "facebook.com/one", "facebook.com/two", false},
		{"opening_hours", "Mo-Su 09:00-17:00", "daily 9am-5pm", true}, {"opening_hours", "24/7", "00:00-24:00", true},
		{"opening_hours", "Mo-Fr 09:00-17:00", "Mo-Fr 09:00-17:00; Aug off", false},
		{"address", "3 Net Loft Lane", "Net Loft Ln 3, Wrenhaven", true}, {"address", "Quay Street", "12 Quay St", true},
		{"address", "12 Quay Street", "14 Quay Street", false}, {"address", "12 Quay Street", "12 Mill Street", false},
		{"address", "Dublin Street, 31", "29-33 Dublin Street", true}, {"address", "Gul Circle, 144", "144 Gul Cir, Jurong Estate", true},
		{"postcode", "EH1 1AA", "eh11aa", true}, {"postcode", "02134", "2134", true}, {"postcode", "98101", "98101-1234", true},
		{"postcode", "LI-9490", "9490", true}, {"postcode", "9490", "9494", false},
		{"developer", "EMAAR Properties P.J.S.C.", "Emaar", true}, {"developer", "Dubai Properties", "Nakheel Properties", false},
		{"name", "Salt & Samphire", "salt and samphire", true}, {"name", "Tower 1", "Tower 2", false},
		{"delivery_date", "2028", "Q4 2028", true}, {"delivery_date", "2028-09", "Q4 2028", false},
		{"population", "10000", "11000", true}, {"floors", "40", "41", false},
		{"location", "25.2,55.2", "25.2005,55.2", true}, {"location", "25.2,55.2", "25.205,55.2", false},
		{"cuisine", "coffee_shop", "Coffee shop", true}, {"remark", "!!", "??", false},
	} {
		field := field(t, test.field)
		a, firstErr := field.Normalise(test.a)
		b, secondErr := field.Normalise(test.b)
		if firstErr != nil || secondErr != nil || field.Agree(a, b) != test.want || field.Agree(b, a) != test.want {
			t.Errorf("%s %q and %q: want %v (%v, %v)", test.field, test.a, test.b, test.want, firstErr, secondErr)
		}
	}
}
