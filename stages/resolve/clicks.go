package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/lexicon"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// frequent is the fewest searches that make a lead, and the fewest clicks that propose an alias.
const frequent = 3

// search is all that the log says of the spellings that share a key.
type search struct {
	// spellings count the searches for each, in lower case.
	spellings map[string]int64
	clicks    map[schemas.EntityID]int64
}

func sum[Key comparable](counts map[Key]int64) (total int64) {
	for _, count := range counts {
		total += count
	}
	return total
}

// text returns the commonest spelling.
func (s *search) text() string {
	return slices.MinFunc(slices.Collect(maps.Keys(s.spellings)), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.spellings[b], s.spellings[a]), strings.Compare(a, b))
	})
}

// clickLog sums up the rows of a log.
type clickLog struct {
	searches map[string]*search
	// counted holds each session's searches and clicks, so that repeating one adds nothing.
	counted map[sessionAct]bool
}

type sessionAct struct {
	session, key string
	clicked      schemas.EntityID
}

func (l *clickLog) add(text, session string, clicked schemas.EntityID, count int64) {
	key := lexicon.Key(text)
	if key == "" || count == 0 {
		return
	}
	s := l.searches[key]
	if s == nil {
		s = &search{spellings: map[string]int64{}, clicks: map[schemas.EntityID]int64{}}
		l.searches[key] = s
	}
	s.spellings[text] += l.weigh(sessionAct{session, key, ""}, count)
	if clicked != "" {
		s.clicks[clicked] += l.weigh(sessionAct{session, key, clicked}, count)
	}
}

func (l *clickLog) weigh(act sessionAct, count int64) int64 {
	switch {
	case act.session == "":
		return count
	case l.counted[act]:
		return 0
	}
	l.counted[act] = true
	return 1
}

func (n *night) readClicks(index *gazetteer.Index) error {
	log := clickLog{searches: map[string]*search{}, counted: map[sessionAct]bool{}}
	err := n.readTable(n.options.Clicks, "clicks", func(row *tablefile.Row) *rowFault {
		if problem := problemOf(row.Get("query")); problem != "" {
			return &rowFault{reasonBadRow, problem}
		}
		count, fault := parseCount(cmp.Or(row.Get("count"), "1"))
		var clicked gazetteer.Entity
		if fault == nil && row.Get("place") != "" {
			clicked, fault = n.locate(index, row.Get("place"))
		}
		if fault == nil {
			log.add(strings.Join(strings.Fields(strings.ToLower(row.Get("query"))), " "), row.Get("session"), clicked.ID, count)
		}
		return fault
	})
	for _, key := range slices.Sorted(maps.Keys(log.searches)) {
		s := log.searches[key]
		n.searches = append(n.searches, s)
		// The added clicks keep a share low until there are several.
		all := float64(sum(s.clicks) + frequent)
		for _, id := range slices.Sorted(maps.Keys(s.clicks)) {
			n.signals.Clicks = append(n.signals.Clicks, gazetteer.Click{Key: key, Entity: id, Share: float64(s.clicks[id]) / all})
		}
	}
	return err
}

// findLeads lists the frequent searches that led nowhere, and measures the share of all that have no result.
func (n *night) findLeads(index *gazetteer.Index) {
	const goodMatch = 0.75
	var searched, unanswered int64
	for _, s := range n.searches {
		lead := schemas.QueryLead{Query: s.text(), Searches: sum(s.spellings)}
		searched += lead.Searches
		if best := index.Resolve(gazetteer.Query{Text: lead.Query, Typing: true, Limit: 1}); len(best) == 0 {
			unanswered += lead.Searches
		} else if lead.NearestID = best[0].ID; best[0].Match >= goodMatch {
			continue
		}
		if lead.Searches >= frequent && len(s.clicks) == 0 {
			n.leads = append(n.leads, lead)
		}
	}
	slices.SortStableFunc(n.leads, func(a, b schemas.QueryLead) int { return cmp.Compare(b.Searches, a.Searches) })
	if searched > 0 {
		n.measures = append(n.measures, schemas.Measure{
			Name: measureSearchNullRate, Value: new(float64(unanswered) / float64(searched)), Unit: schemas.UnitShare, Observations: searched,
		})
	}
}
