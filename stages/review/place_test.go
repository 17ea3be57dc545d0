package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func (m *market) found(search Search) string {
	var ids []string
	for _, match := range must(m.desk.Find(search)) {
		ids = append(ids, match.ID)
	}
	return strings.Join(ids, " ")
}

func TestFind(t *testing.T) {
	m := newMarket(t).run(0)
	expect(t, "without a graph", m.found(Search{Text: "cafe serail"}), "node/1 shops/7")
	m.withGraph = true
	m.run(1)
	for text, want := range map[string]string{
		"SERAIL caf": "pl_cafe", "السرايا": "pl_cafe", "咖啡": "pl_cafe", "shops/7": "pl_cafe", "pl_old": "pl_cafe", "/Serail-Quay/": "pl_cafe",
		"https://www.openstreetmap.org/node/1": "pl_cafe", "net loft": "pl_gone", "gull": "node/2 node/3", "nowhere": "", " ": "",
	} {
		expect(t, text, m.found(Search{Text: text}), want)
	}
	expect(t, "records", m.found(Search{Text: "serail", Records: true}), "node/1 shops/7")
	expect(t, "a limit", m.found(Search{Text: "gull", Limit: 1}), "node/2")
}

func TestACorrectionNamesWhatItReplaces(t *testing.T) {
	m := newMarket(t)
	m.withGraph = true
	amend := func(place, field, value string) (*Receipt, error) {
		fields := []schemas.Field{{FactType: schemas.FactType(field), Value: value}}
		return m.desk.Amend(Amendment{Signature: Signature{By: "Ann"}, Place: place, Fields: fields})
	}
	m.run(0)
	for _, value := range []string{"04 999 0000", "04 999 0000", "", "04 999 0000"} {
		must(amend("serail-quay", "Phone", value))
	}
	statements := m.entries(schemas.EntryStatement)
	expect(t, "statements", len(statements), 3)
	expect(t, "the first", fmt.Sprint(*statements[0].Statement), "{node/1 pl_cafe [{phone 04 999 0000 04 123 4567}]}")
	expect(t, "the second", must(m.desk.Place("pl_cafe")).Statements[1].About.String(), "“Café Sérail”: phone is not “04 123 4567”.")
	for refusal, args := range map[string][3]string{
		"latitude comes first": {"node/1", "location", "155,25"}, "is retired": {"pl_gone", "name", "x"},
		"no place has": {"node/1", "parent", "Atlantis"}, "the right value of floors": {"node/1", "floors", ""},
		"needs the field name": {"", "phone", "123"},
	} {
		_, err := amend(args[0], args[1], args[2])
		expectRefusal(t, err, refusal)
	}
}

func TestAnAddedPlaceCanBeFoundAtOnce(t *testing.T) {
	m := newMarket(t).run(0)
	receipt := must(m.desk.Amend(Amendment{Signature: Signature{By: "Ann"}, Fields: []schemas.Field{
		{FactType: "name", Value: "Pier Kiosk"}, {FactType: "location", Value: "25.001, 55.001"}, {FactType: "parent", Value: "harbour tower"},
	}}))
	expect(t, "the statement", fmt.Sprint(*m.entries(schemas.EntryStatement)[0].Statement),
		"{  [{name Pier Kiosk } {location 25.001,55.001 } {parent node/4 }]}")
	id := "ledger/" + string(receipt.Entry)
	expect(t, "found", m.found(Search{Text: "kiosk"}), id)
	expect(t, "its page", must(m.desk.Place(id)).Statements[0].Entry, receipt.Entry)
	must(m.desk.Undo(receipt.Entry, Signature{By: "Bob"}))
	expect(t, "undone", m.found(Search{Text: "kiosk"}), "")
}
