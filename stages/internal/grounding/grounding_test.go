package grounding

import (
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
)

const page = "Alder’s Gate — a 42-storey tower of 1,310\nﬂats — is now under con\u00adstruction. Handover: Q4 2028. Call (04) 123 4567, " +
	"or see www.alder.example. The show flat (25.2048, 55.2708) is open Mon-Fri 9am-5pm. 项目名称为翠湖天地，共30层。 أطلقت الشركة مشروعها بميدان."

func TestCheck(t *testing.T) {
	const absent, without = "not in its document", "does not hold the value"
	for _, test := range []struct {
		field                schemas.FactType
		value, snippet, want string
	}{
		{"name", "Alder's Gate", "ALDER'S GATE - a 42-storey tower", ""},
		{"floors", "42", "a 42-storey tower", ""},
		{"units", "1310", "of 1,310 flats", ""},
		{"status", "under construction", "is now under construction.", ""},
		{"delivery_date", "2028-Q4", "Handover: Q4 2028.", ""},
		{"phone", "+971 4 123 4567", "Call (04) 123 4567, or see", ""},
		{"website", "https://alder.example", "see www.alder.example.", ""},
		{"location", "25.2048,55.2708", "The show flat (25.2048, 55.2708)", ""},
		{"opening_hours", "Mo-Fr 09:00-17:00", "is open Mon-Fri 9am-5pm.", ""},
		{"name", "翠湖天地", "名称为翠湖天地", ""},
		{"floors", "30", "共30层", ""},
		{"parent", "ميدان", "مشروعها بميدان", ""},

		{"name", "Birch Gate", "Birch Gate is a tower", absent},
		{"units", "310", "310 flats", absent},
		{"floors", "2", "2-storey tower", absent},
		{"name", "Ald", "Ald", absent},
		{"name", "Birch Gate", "a 42-storey tower", without},
		{"name", "Ald", "Alder’s Gate", without},
		{"units", "310", "1,310 flats", without},
		{"delivery_date", "2028-12", "Handover: Q4 2028.", without},
		{"opening_hours", "Mo-Su 09:00-17:00", "is open Mon-Fri 9am-5pm.", without},
		{"name", "Alder's Gate", " ", "neither a snippet nor a crop"},
	} {
		field, _ := fields.Get(test.field)
		err := NewText(page).Check(field, test.value, test.snippet, false)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %q in %q: got %v, want %q", test.field, test.value, test.snippet, err, test.want)
		}
	}
}

func TestACropGroundsAFactButNotAnInventedQuote(t *testing.T) {
	field, _ := fields.Get("floors")
	for snippet, want := range map[string]bool{"": true, "The show flat": true, "It has 9 floors": false} {
		if err := NewText(page).Check(field, "9", snippet, true); (err == nil) != want {
			t.Errorf("%q: got %v", snippet, err)
		}
	}
}
