package facts

import (
	"testing"

	"github.com/placegate/placegate/schemas"
)

const (
	statement = schemas.EntryStatement
	report    = schemas.EntryReport
)

// disputed is a market in which OSM and a table give one place different phone numbers.
func disputed(t *testing.T) *market {
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "phone=111111")
	m.row(schemas.Record{SourceID: "shops/1", Name: "Alder", Phone: "222222"}, "way/1")
	m.expect("phone", "way/1 111111 review*", "shops/1 222222 review*")
	if dispute := m.verdict("111111").Dispute; dispute == "" || dispute != m.verdict("222222").Dispute {
		t.Errorf("got %+v", m.verdicts)
	}
	return m
}

func TestAcceptingOneValueRejectsItsRivals(t *testing.T) {
	m := disputed(t)
	entry := m.decide("111111", schemas.AnswerAccept, "")
	m.expect("phone", "way/1 111111 wins*", "shops/1 222222 reject*")
	if rival := m.verdict("222222"); rival.Ruling != schemas.RulingDecision || rival.EntryID != entry {
		t.Errorf("got %+v", rival)
	}
	m.news(article("a", "mention", "way/1", "phone", "333333"))
	m.expect("phone", "way/1 111111 wins*", "shops/1 222222 reject*", "way/1 333333 reject*")
	m.news()
	m.Records[0].Phone = "444444"
	m.expect("phone", "way/1 111111 review*", "shops/1 444444 review*")
}

func TestRejectingOneValueFreesItsRival(t *testing.T) {
	m := disputed(t)
	entry := m.decide("222222", schemas.AnswerReject, "")
	m.expect("phone", "way/1 111111 wins*", "shops/1 222222 reject*")
	m.undo(entry)
	m.expect("phone", "way/1 111111 review*", "shops/1 222222 review*")
}

func TestACorrectionIsACuratorsFact(t *testing.T) {
	m := disputed(t)
	entry := m.decide("222222", schemas.AnswerCorrect, "333333")
	m.expect("phone", "way/1 111111 reject*", "shops/1 222222 reject*", "shops/1 333333 wins")
	m.expectQueue()
	if fact := m.facts[2]; fact.Channel != schemas.ChannelCurator || fact.SourceID != "ledger/"+schemas.SourceID(entry) {
		t.Errorf("got %+v", fact)
	}
}

func TestADecisionOutlivesItsDispute(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "phone=111111")
	m.news(article("a", "web", "way/1", "phone", "222222"))
	m.night()
	m.decide("111111", schemas.AnswerReject, "")
	m.news()
	m.expect("phone", "way/1 111111 reject*")
	m.osm("way/1", "name=Alder", "phone=333333")
	m.expect("phone", "way/1 333333 wins")
}

func TestAStatementHoldsUntilItsSourceMovesOn(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "phone=111111")
	m.say(statement, "way/1", "phone", "222222", "111111")
	m.expect("phone", "way/1 222222 wins", "way/1 111111 reject")
	m.say(statement, "way/1", "phone", "333333", "222222")
	m.expect("phone", "way/1 333333 wins", "way/1 111111 reject")

	m.osm("way/1", "name=Alder", "phone=11 11 11")
	m.expect("phone", "way/1 333333 wins", "way/1 11 11 11 reject")
	m.osm("way/1", "name=Alder", "phone=33 33 33")
	m.expect("phone", "way/1 333333 wins", "way/1 33 33 33 accept")
	m.osm("way/1", "name=Alder")
	m.news(article("a", "web", "way/1", "phone", "555555"))
	m.expect("phone", "way/1 333333 wins", "way/1 555555 reject*")
	m.news()
	m.Places = nil
	m.expect("phone", "way/1 333333 wins")
	m.expectProblems()

	m.osm("way/1", "name=Alder", "phone=444444")
	m.expect("phone", "way/1 444444 wins")
	m.expectProblems(reasonLapsed)
}

func TestStatements(t *testing.T) {
	m := disputed(t)
	m.osm("way/1", "name=Alder", "phone=111111", "cuisine=thai;lao")
	m.Records[0].Name = "Alder House"
	m.say(statement, "way/1", "phone", "", "111111")
	m.expect("phone", "way/1  wins", "way/1 111111 reject*", "shops/1 222222 reject*")
	m.say(statement, "way/1", "name", "Alder Hall", "Alder")
	m.expect("name", "way/1 Alder Hall wins", "way/1 Alder reject", "shops/1 Alder House accept")
	m.say(statement, "way/1", "cuisine", "khmer", "lao")
	m.expect("cuisine", "way/1 thai wins", "way/1 lao reject", "way/1 khmer wins")
	m.say(statement, "way/1", "cuisine", "", "khmer")
	m.expect("cuisine", "way/1 thai wins", "way/1 lao reject")
	m.say(statement, "way/1", "location", "25.2, 55.4", "25.15,55.3")
	m.expect("location", "way/1 25.2,55.4 wins")
	added := m.say(statement, "", "rooms", "12", "")
	m.say(statement, "way/1", "rooms", "a dozen", "")
	m.expect("rooms", "ledger/"+string(added)+" 12 wins")
	m.expectProblems(reasonBadStatement)
}

func TestAStatementFollowsItsEntity(t *testing.T) {
	const entity = "loc_00000000000a"
	m := newMarket(t)
	m.osm("node/1", "name=Another business", "phone=999999")
	m.osm("way/2", "name=Alder", "phone=111111")
	m.Sources = []schemas.Source{{EntityID: entity, SourceID: "way/2"}}
	m.night()
	m.append(schemas.Entry{Kind: statement, Statement: &schemas.Statement{
		Subject: "node/1", EntityID: entity, Fields: []schemas.Field{{FactType: "phone", Value: "222222", Replaces: "111111"}},
	}})
	m.expect("phone", "node/1 999999 wins", "node/1 222222 wins", "way/2 111111 reject")
	for _, fact := range m.facts {
		if (fact.EntityID == entity) != (fact.Value == "222222") {
			t.Errorf("got %+v", fact)
		}
	}
}

func TestAStatementOnAMergedEntityMayReplaceAnotherRecordsValue(t *testing.T) {
	const entity = "loc_00000000000a"
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "phone=111111")
	m.osm("way/2", "name=Alder", "phone=222222")
	m.Sources = []schemas.Source{{EntityID: entity, SourceID: "way/1"}, {EntityID: entity, SourceID: "way/2"}}
	m.night()
	m.append(schemas.Entry{Kind: statement, Statement: &schemas.Statement{
		Subject: "way/1", EntityID: entity, Fields: []schemas.Field{{FactType: "phone", Value: "333333", Replaces: "222222"}},
	}})
	m.expect("phone", "way/1 333333 wins", "way/1 111111 reject", "way/2 222222 wins")
}

func TestAReportWaitsAndHoldsNothingBack(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "phone=111111")
	m.say(report, "way/1", "phone", "222222", "111111")
	m.say(report, "way/1", "phone", "222222", "111111")
	m.say(report, "way/1", "remark", "It has moved", "")
	m.expect("phone", "way/1 111111 wins")
	m.expectQueue("222222", "It has moved")
	verdict := m.verdict("222222")
	if !verdict.Doubted() || len(verdict.Evidence) != 3 || verdict.Evidence[2].Role != schemas.RoleContradicts {
		t.Errorf("got %+v", verdict)
	}
	m.decide("It has moved", schemas.AnswerAccept, "")
	m.expect("remark", "way/1 It has moved accept*")
	entry := m.decide("222222", schemas.AnswerAccept, "")
	m.expect("phone", "way/1 222222 wins*", "way/1 111111 reject")
	m.expectQueue()
	m.undo(entry)
	entry = m.decide("222222", schemas.AnswerCorrect, "333333")
	m.expect("phone", "way/1 333333 wins", "way/1 111111 reject")
	m.undo(entry)
	m.osm("way/1", "name=Alder", "phone=222222")
	m.expect("phone", "way/1 222222 wins")
	m.expectQueue()
}

func TestAReportBringsARejectedValueToReview(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "phone=111111")
	m.news(article("a", "mention", "way/1", "phone", "222222"))
	m.expect("phone", "way/1 111111 wins*", "way/1 222222 reject*")
	m.say(report, "way/1", "phone", "222222", "111111")
	m.expect("phone", "way/1 111111 wins*", "way/1 222222 review*")
	m.decide("222222", schemas.AnswerAccept, "")
	m.expect("phone", "way/1 111111 reject*", "way/1 222222 wins*")
}

func TestARejectedValueIsAskedAgainWhenItsRivalGoes(t *testing.T) {
	m := disputed(t)
	m.decide("111111", schemas.AnswerReject, "")
	m.expect("phone", "way/1 111111 reject*", "shops/1 222222 wins*")
	m.Records[0].Phone = ""
	m.expect("phone", "way/1 111111 review*")
	m.decide("111111", schemas.AnswerAccept, "")
	m.expect("phone", "way/1 111111 wins*")
}

func TestACorrectionOutlivesWhatItCorrected(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder")
	m.news(article("a", "web", "way/1", "phone", "222222"))
	m.night()
	m.decide("222222", schemas.AnswerCorrect, "333333")
	m.expect("phone", "way/1 222222 reject*", "way/1 333333 wins")
	m.news(article("a", "web", "way/1", "phone", "333333"))
	m.expect("phone", "way/1 333333 accept*", "way/1 333333 wins")
	m.news()
	m.expect("phone", "way/1 333333 wins")

	m.osm("way/1", "name=Alder", "phone=444444")
	m.expect("phone", "way/1 444444 wins")
	m.expectProblems(reasonLapsed)
	m.Places = nil
	m.expect("phone")
}
