package finding

import (
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
)

func TestTheNamesOfADevelopersPage(t *testing.T) {
	for _, test := range []struct{ title, text, want string }{
		{"Elara - Tern Homes", "Elara\nBy the sea, Elara redefines living with 2 bedroom apartments.\nHandover: May 2028", "Elara launch"},
		{"Vela at Old Quay", "Vela at Old Quay\nVela adds 200 apartments to the town. Completion is in 2029.", "Vela launch"},
		{"Bayview 101", "BAYVIEW 101\nAt Bayview 101, details matter. 101 apartments over 25 floors.", "Bayview 101 launch"},
		{"Harbour Lofts", "Harbour Lofts\n1 and 2 bedroom apartments\n64 units\nHandover Q3 2028", "Harbour Lofts context"},
		{"Buying Off-Plan", "Buying Off-Plan\nChoose from 1 and 2 bedroom apartments. Handover in 2028.", ""},
		{"Larkfield", "Larkfield\nLife in Larkfield is calm. Our homes in Larkfield have 2 bedrooms.", ""},
		{"Home Finance", "Home Finance\nWe arrange home finance for 2 bedroom apartments. Handover in 2028.", ""},
		{"", "Tern Homes launches Avocet.\nTern Homes today launched Avocet Tower, a 32-storey block.", "Avocet launch"},
		{"", "Tern Homes launches Avocet, a tower.\nIt also launched Avocet Park, with 30 villas.", "Avocet launch, Avocet Park launch"},
	} {
		document := schemas.Document{ID: "doc", Title: test.title, Text: test.text, Channel: channels.Developer, Family: "Tern Homes"}
		findings, _ := read(t, Options{}, Source{Document: document})
		var got []string
		for _, found := range findings {
			if found.Field == schemas.FactName {
				got = append(got, found.Value+" "+string(found.Method))
			}
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}
