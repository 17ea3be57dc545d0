package publish

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/stages/internal/publication"
)

// LocalScout's ranking. The reader's script has the same figures.
const (
	titleWeight     = 3
	topicsWeight    = 2
	summaryWeight   = 1.5
	publisherWeight = 1
	bodyWeight      = 0.5
	halfLife        = 30 * 24 * time.Hour
	crowding        = 0.5
)

// The bounds of a BlockQuery.
const (
	defaultHits = 10
	maxHits     = 100
	maxTokens   = 32
)

// BlockQuery is a search of the blocks of notes.
type BlockQuery struct {
	// Text is words that must each be in the block, or in its note's title, topics, summary or publisher. The first 32 count.
	Text string
	// Mode, if set, keeps only blocks of that mode: fact, analysis, opinion or fiction.
	Mode string
	// Origin, if set, keeps only notes of that kind of origin: web, official, user_material or original.
	Origin string
	// Limit is the most hits. It is 10 by default, and at most 100.
	Limit int
}

// BlockHit is a block that fits a query.
type BlockHit struct {
	Note    NoteRef `json:"note"`
	BlockID string  `json:"block_id"`
	// Type is text, quote, table, chart or media.
	Type string `json:"type"`
	Mode string `json:"mode"`
	// Text is that of a text or a quote, or the description of a piece of media.
	Text string `json:"text,omitempty"`
	// Columns and Rows are the rows of a table that fit the query, or the bars of a chart.
	Columns []string   `json:"columns,omitempty"`
	Rows    [][]string `json:"rows,omitempty"`
	// Evidence is what the block cites, or where each row has its own, what those rows cite.
	Evidence []Evidence `json:"evidence"`
	// Origin is nil if the note declares none.
	Origin *Origin `json:"origin,omitempty"`
	Score  float64 `json:"score"`
}

// NoteRef names a note.
type NoteRef struct {
	ContentID string `json:"content_id"`
	Revision  int64  `json:"revision"`
	Title     string `json:"title"`
	Publisher string `json:"publisher"`
	// RevisedAt is in RFC 3339.
	RevisedAt string `json:"revised_at"`
	// Path is that of its JSON document within the site.
	Path string `json:"path"`
}

// Evidence is a source that a block cites.
type Evidence struct {
	ID          string `json:"id"`
	URL         string `json:"url"`
	Label       string `json:"label"`
	RetrievedAt string `json:"retrieved_at,omitempty"`
	Locator     string `json:"locator,omitempty"`
}

// Origin is where a note's publisher says that its material came from.
type Origin struct {
	Kind              string `json:"kind"`
	Statement         string `json:"statement"`
	RepresentedEntity string `json:"represented_entity,omitempty"`
}

// heading is the folded fields of a note that outweigh its blocks, the heaviest first.
type heading [4]struct {
	text   string
	weight float64
}

func newHeading(document *publication.Document, publisher string) heading {
	return heading{
		{foldForSearch(document.Title), titleWeight}, {foldLines(document.Topics), topicsWeight},
		{foldForSearch(document.Summary), summaryWeight}, {foldForSearch(publisher), publisherWeight},
	}
}

// weigh returns the weight of the tokens, and those of them that only a block can match.
func (h *heading) weigh(tokens []string) (sum float64, rest []string) {
	for _, token := range tokens {
		weight := bodyWeight
		for _, field := range h {
			if strings.Contains(field.text, token) {
				weight = max(weight, field.weight)
			}
		}
		if sum += weight; weight == bodyWeight {
			rest = append(rest, token)
		}
	}
	return sum, rest
}

// foldForSearch drops case, accents, Arabic vowel marks, hyphens and apostrophes, so that "wifi cafe" finds "Wi-Fi café".
func foldForSearch(text string) string {
	return strings.Map(func(letter rune) rune {
		isMark := letter >= '\u0300' && letter <= '\u036f' || letter >= '\u064b' && letter <= '\u0655'
		if isMark || strings.ContainsRune("-\u2010'’", letter) {
			return -1
		}
		// Going by way of the capital makes one letter of the two small sigmas.
		return unicode.ToLower(unicode.ToUpper(letter))
	}, norm.NFKD.String(text))
}

func searchTokens(query string) []string {
	tokens := strings.FieldsFunc(foldForSearch(query), func(letter rune) bool {
		return unicode.IsSpace(letter) || strings.ContainsRune(",、·|/،", letter)
	})
	return tokens[:min(len(tokens), maxTokens)]
}

// match is a block that fits, before crowding.
type match struct {
	note  *shelved
	block *publication.Block
	// lines are the rows of a table that fit.
	lines []int
	score float64
}

// SearchBlocks returns the blocks that fit a query, the best first. Each is scored as the feed scores a note, with ages
// counted back from the newest note, and is halved for each hit before it from the same publisher.
func (l *Library) SearchBlocks(query BlockQuery) []BlockHit {
	tokens := searchTokens(query.Text)
	if len(tokens) == 0 || len(l.notes) == 0 {
		return nil
	}
	newest := slices.MaxFunc(l.notes, func(a, b shelved) int { return a.revised.Compare(b.revised) }).revised
	var matches []match
	for i := range l.notes {
		note := &l.notes[i]
		if origin := note.document.Origin; query.Origin != "" && (origin == nil || origin.Kind != query.Origin) {
			continue
		}
		weight, rest := note.heading.weigh(tokens)
		score := weight * math.Exp2(-float64(newest.Sub(note.revised))/float64(halfLife))
		for j := range note.passages {
			p := &note.passages[j]
			if lines := p.linesWith(rest); len(lines) > 0 && (query.Mode == "" || p.block.Mode == query.Mode) {
				matches = append(matches, match{note, &p.block, lines, score})
			}
		}
	}
	return crowd(matches, min(cmp.Or(max(query.Limit, 0), defaultHits), maxHits))
}

func (p *passage) linesWith(tokens []string) (lines []int) {
	for i, line := range p.lines {
		if !slices.ContainsFunc(tokens, func(token string) bool { return !strings.Contains(line, token) }) {
			lines = append(lines, i)
		}
	}
	return lines
}

// crowd takes the best match again and again. Between equals, a fact comes first, and then the feed's order.
func crowd(matches []match, limit int) []BlockHit {
	var hits []BlockHit
	taken := map[string]float64{}
	crowded := func(m match) float64 { return m.score * math.Pow(crowding, taken[m.note.entry.Publisher]) }
	for len(hits) < limit && len(matches) > 0 {
		best := 0
		for i, m := range matches {
			isFact, bestIsFact := m.block.Mode == publication.Fact, matches[best].block.Mode == publication.Fact
			if order := cmp.Compare(crowded(m), crowded(matches[best])); order > 0 || order == 0 && isFact && !bestIsFact {
				best = i
			}
		}
		hits = append(hits, matches[best].hit())
		taken[matches[best].note.entry.Publisher]++
		matches = slices.Delete(matches, best, best+1)
	}
	return hits
}

func (m match) hit() BlockHit {
	document, entry, block := &m.note.document, &m.note.entry, m.block
	hit := BlockHit{
		Note: NoteRef{
			ContentID: document.ContentID, Revision: document.Revision, Title: document.Title,
			Publisher: entry.Publisher, RevisedAt: entry.RevisedAt, Path: entry.Path,
		},
		BlockID: block.ID, Type: block.Type, Mode: block.Mode, Text: cmp.Or(block.Text, block.Alt),
		Evidence: m.evidence(), Score: m.score,
	}
	if document.Origin != nil {
		hit.Origin = new(Origin(*document.Origin))
	}
	switch block.Type {
	case publication.Chart:
		hit.Columns = []string{"Label", block.Unit}
		for _, point := range block.Points {
			hit.Rows = append(hit.Rows, []string{point.Label, publication.CellText(point.Value)})
		}
	case publication.Table:
		hit.Columns = slices.Clone(block.Columns)
		for _, line := range m.lines {
			var row []string
			for _, cell := range block.Rows[line] {
				row = append(row, publication.CellText(cell))
			}
			hit.Rows = append(hit.Rows, row)
		}
	}
	return hit
}

func (m match) evidence() []Evidence {
	ids := m.block.EvidenceIDs
	if cells := m.note.document.CellEvidence(m.block); cells != nil {
		ids = nil
		for _, line := range m.lines {
			ids = append(ids, cells[line]...)
		}
	}
	cited := []Evidence{}
	for _, item := range m.note.document.Evidence {
		if slices.Contains(ids, item.ID) {
			cited = append(cited, Evidence(item))
		}
	}
	return cited
}
