package segment

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/placegate/placegate/stages/internal/bm25"
)

// maxTerms is how many different terms of a query count. Each has a bit.
const maxTerms = 64

// Scope narrows and orders a search.
type Scope struct {
	// Wants chooses documents by their label. Nil takes all.
	Wants func(Label) bool
	// Since and Until bound their [Day], and include it. Either may be empty.
	Since, Until string
	// Newest orders them by that day, rather than by score.
	Newest bool
	// Limit is the most matches to return.
	Limit int
}

// Key identifies a document within a Set.
type Key location

// Match is a document, scored by its best passage.
type Match struct {
	Key     Key
	Score   float32
	passage int
	day     int32
}

// ranking keeps the best matches of a search.
type ranking struct {
	matches []Match
	scope   Scope
	// isCut is set once matches has been cut to the limit. Its element at the limit is then the one to beat.
	isCut bool
}

func (r *ranking) compare(a, b Match) int {
	byScore, byDay := cmp.Compare(b.Score, a.Score), cmp.Compare(b.day, a.day)
	if r.scope.Newest {
		return cmp.Or(byDay, byScore)
	}
	return cmp.Or(byScore, byDay)
}

func (r *ranking) add(match Match) {
	if r.isCut && r.compare(match, r.matches[r.scope.Limit-1]) >= 0 {
		return
	}
	if r.matches = append(r.matches, match); len(r.matches) == 2*r.scope.Limit {
		r.cut()
	}
}

func (r *ranking) cut() []Match {
	slices.SortStableFunc(r.matches, r.compare)
	if r.isCut = len(r.matches) >= r.scope.Limit; r.isCut {
		r.matches = r.matches[:r.scope.Limit]
	}
	return r.matches
}

// eachWanted visits the documents of a segment that are within a scope, with a match that has yet to be scored.
func (s *segment) eachWanted(scope Scope, visit func(match Match, first, end int) error) error {
	chosen, some := s.index.choose(scope.Wants)
	if !some {
		return nil
	}
	if err := s.index.loadRows(); err != nil {
		return err
	}
	since, until := dayNumber(scope.Since), dayNumber(cmp.Or(scope.Until, "9999-12-31"))
	for row, isGone := range s.gone {
		day := s.index.rows.day(row)
		if isGone || day < since || day > until || !chosen[s.index.rows.label(row)] {
			continue
		}
		first, end := s.index.passagesOf(row)
		if err := visit(Match{Key: Key{s, row}, day: day}, first, end); err != nil {
			return err
		}
	}
	return nil
}

// Keyword ranks by BM25 the documents that have all the words of a text, in any of their passages, or else any word.
func (s *Set) Keyword(ctx context.Context, text string, anyWord bool, scope Scope) ([]Match, error) {
	best := ranking{scope: scope}
	query, err := s.weigh(text)
	if err != nil {
		return nil, err
	}
	every := uint64(math.MaxUint64) >> (maxTerms - len(query.rarities))
	for _, each := range s.segments {
		if err := cmp.Or(ctx.Err(), query.score(each)); err != nil {
			return nil, err
		}
		err := each.eachWanted(scope, func(match Match, first, end int) error {
			var held uint64
			for passage := first; passage < end; passage++ {
				if held |= query.held[passage]; query.scores[passage] > match.Score {
					match.Score, match.passage = query.scores[passage], passage
				}
			}
			if held != 0 && (anyWord || held == every) {
				best.add(match)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return best.cut(), nil
}

// query is the terms of a search.
type query struct {
	// terms has what each segment knows of them, and rarities their weights over all segments.
	terms    map[*segment][]term
	rarities []float32
	// gains is what a term adds for each unit of rarity, by the length of the passage and the term's count in it.
	gains [math.MaxUint8 + 1][maxCount]float32
	// scores and held are by passage of the segment that was last scored. held has a bit for each term.
	scores []float32
	held   []uint64
}

func (s *Set) weigh(text string) (*query, error) {
	q := &query{terms: map[*segment][]term{}}
	var passages, length float64
	for _, each := range s.segments {
		passages, length = passages+float64(each.index.Passages), length+float64(each.index.Length)
	}
	var words []string
	for _, word := range bm25.Terms(text) {
		if len(words) < maxTerms && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	for _, word := range words {
		var holders float64
		for _, each := range s.segments {
			found, err := each.index.lookUp(word)
			if err != nil {
				return nil, err
			}
			q.terms[each], holders = append(q.terms[each], found), holders+float64(found.Count)
		}
		q.rarities = append(q.rarities, float32(bm25.Rarity(holders, passages)))
	}
	for terms := range q.gains {
		for count := range maxCount {
			q.gains[terms][count] = float32(bm25.Gain(float64(count+1), float64(terms)*passages/max(length, 1)))
		}
	}
	return q, nil
}

func (q *query) score(scored *segment) error {
	x := scored.index
	lengths, err := x.read(x.lengthsAt, x.Passages)
	if err != nil {
		return err
	}
	q.scores, q.held = zeroed(q.scores, x.Passages), zeroed(q.held, x.Passages)
	for i, found := range q.terms[scored] {
		postings, err := x.read(x.postingsAt+int64(found.Offset), int(found.Size))
		if err != nil {
			return err
		}
		for passage := uint64(0); len(postings) > 0; {
			posting, size := binary.Uvarint(postings)
			if passage += posting >> countBits; size <= 0 || passage >= uint64(len(lengths)) {
				return x.damaged()
			}
			q.scores[passage] += q.rarities[i] * q.gains[lengths[passage]][posting%maxCount]
			q.held[passage] |= 1 << i
			postings = postings[size:]
		}
	}
	return nil
}

func zeroed[Element any](room []Element, size int) []Element {
	room = slices.Grow(room[:0], size)[:size]
	clear(room)
	return room
}

// Nearest ranks documents by the cosine between a vector and those that a model gave their passages. It reads them all.
func (s *Set) Nearest(ctx context.Context, model string, vector []float32, scope Scope) ([]Match, error) {
	best, wanted := ranking{scope: scope}, quantise(vector)
	for _, each := range s.segments {
		if each.Model != model || scaleOf(wanted) == scaleSkipped {
			continue
		}
		if err := cmp.Or(ctx.Err(), each.nearest(wanted, &best)); err != nil {
			return nil, err
		}
	}
	return best.cut(), nil
}

func (s *segment) nearest(wanted []byte, best *ranking) error {
	stored, err := s.openVectors(os.O_RDONLY)
	if err != nil {
		return err
	}
	defer stored.file.Close()
	if stored.recordBytes != len(wanted) {
		return fmt.Errorf("%s gave the archive vectors of %d dimensions, and now gives %d",
			s.Model, stored.recordBytes-scaleBytes, len(wanted)-scaleBytes)
	}
	return s.eachWanted(best.scope, func(match Match, passage, end int) error {
		records, err := stored.read(passage, end)
		for record := range slices.Chunk(records, stored.recordBytes) {
			if scaleOf(record) > 0 {
				if nearness := cosine(wanted, record); nearness > match.Score {
					match.Score, match.passage = nearness, passage
				}
			}
			passage++
		}
		if match.Score > 0 {
			best.add(match)
		}
		return err
	})
}
