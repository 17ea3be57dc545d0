// Package resolve finds the places that a text may mean. It holds the stage that compiles the graph into an alias index,
// and the [Resolver] that answers queries from a release. docs/resolve.md describes the method.
package resolve

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
)

// Limits on a query and its result.
const (
	mostCandidates  = 100
	mostDescendants = 1000
)

// Resolver answers queries from one release, which it holds in memory. It is safe for concurrent use.
type Resolver struct {
	index *gazetteer.Index
}

// OpenOptions say how to read a release.
type OpenOptions struct {
	// Public leaves out the entities, names, records and edges that may not be redistributed.
	Public bool
}

// Open reads the index in the folder of a release, such as a workspace's "current".
func Open(ctx context.Context, releaseDir string, options OpenOptions) (*Resolver, error) {
	index, err := gazetteer.Open(ctx, releaseDir)
	if err != nil {
		return nil, fmt.Errorf("reading the index of %s: %w", releaseDir, err)
	}
	if options.Public {
		index = index.Public()
	}
	return &Resolver{index}, nil
}

// Query is a text to resolve, and how.
type Query struct {
	// Text is a name in any spelling, or an entity id, a source id or a slug.
	Text string
	// Surface is the page that the query comes from: "rent", "buy" or "new-projects". It may be empty.
	Surface string
	// Types, if any, are the only ones wanted.
	Types []schemas.EntityType
	// Within keeps only what lies in the entity with this id, source id or slug.
	Within string
	// Whole says that the text is finished, so its last word is not read as the start of a longer one.
	Whole bool
	// Widen adds its descendants and neighbours to the best candidate.
	Widen bool
	// Limit is the most candidates wanted, up to 100. 0 stands for 10.
	Limit int
}

// Result is the answer to a query.
type Result struct {
	Query string `json:"query"`
	// Candidates are best first. There are none for a text that is like no name.
	Candidates []Candidate `json:"candidates"`
	// Problem says why the text could not be read, if so.
	Problem string `json:"problem,omitempty"`
}

// Candidate is an entity that a query may mean.
type Candidate struct {
	ID        schemas.EntityID   `json:"id"`
	SourceIDs []schemas.SourceID `json:"source_ids"`
	Type      schemas.EntityType `json:"type"`
	Name      string             `json:"name"`
	// Score, from 0 to 1, orders the candidates. Match is the same before popularity, clicks and the surface.
	Score float64 `json:"score"`
	Match float64 `json:"match"`
	// Reason says in words why it is a candidate, and MatchedBy is a stable code for that.
	Reason    string `json:"reason"`
	MatchedBy string `json:"matched_by"`
	// MatchedName is the one of its names that the query is like.
	MatchedName string   `json:"matched_name,omitempty"`
	Level       string   `json:"level,omitempty"`
	Category    string   `json:"category,omitempty"`
	Lon         *float64 `json:"lon,omitempty"`
	Lat         *float64 `json:"lat,omitempty"`
	// Ancestry is its parent, that one's parent, and so on.
	Ancestry []Relative `json:"ancestry"`
	// Descendants are the nearest 1,000 named entities within it, and MoreDescendants says that there are others.
	Descendants     []Relative `json:"descendants,omitzero"`
	MoreDescendants bool       `json:"more_descendants,omitempty"`
	Neighbours      []Relative `json:"neighbours,omitzero"`
}

// Relative is an entity that holds, lies in or borders a candidate.
type Relative struct {
	ID   schemas.EntityID   `json:"id"`
	Type schemas.EntityType `json:"type"`
	Name string             `json:"name"`
}

// Resolve answers a query. An error is a fault in a setting of the query, never in its text.
func (r *Resolver) Resolve(query Query) (Result, error) {
	search, err := r.searchOf(query)
	if err != nil {
		return Result{}, err
	}
	result := Result{Query: query.Text, Candidates: []Candidate{}, Problem: problemOf(query.Text)}
	if result.Problem != "" {
		return result, nil
	}
	for _, found := range r.index.Resolve(search) {
		result.Candidates = append(result.Candidates, r.describe(found))
	}
	if query.Widen && len(result.Candidates) > 0 {
		best := &result.Candidates[0]
		descendants, more := r.index.Descendants(best.ID, mostDescendants)
		best.Descendants, best.MoreDescendants = r.relatives(descendants), more
		best.Neighbours = r.relatives(r.index.Neighbours(best.ID))
	}
	return result, nil
}

func problemOf(text string) string {
	switch {
	case len(strings.TrimSpace(text)) > gazetteer.LongestQuery:
		return fmt.Sprintf("the query is over the limit of %d bytes", gazetteer.LongestQuery)
	case !isText(text):
		return "the query is not UTF-8 text"
	}
	return ""
}

func isText(text string) bool {
	return utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

func (r *Resolver) searchOf(query Query) (gazetteer.Query, error) {
	search := gazetteer.Query{Text: query.Text, Surface: query.Surface, Types: query.Types, Typing: !query.Whole, Limit: query.Limit}
	faults := []error{checkSurface(query.Surface)}
	for _, wanted := range query.Types {
		if !slices.Contains(gazetteer.Types(), wanted) {
			faults = append(faults, fmt.Errorf("a type is one of %v, not %q", gazetteer.Types(), wanted))
		}
	}
	if query.Limit < 0 || query.Limit > mostCandidates {
		faults = append(faults, fmt.Errorf("a limit is from 1 to %d, not %d", mostCandidates, query.Limit))
	}
	if query.Within != "" {
		outer, found := r.index.Lookup(query.Within)
		if search.Within = outer.ID; !found {
			faults = append(faults, fmt.Errorf("within: %q is not the entity id, source id or slug of one place", query.Within))
		}
	}
	return search, errors.Join(faults...)
}

func checkSurface(surface string) error {
	if surface != "" && !slices.Contains(gazetteer.Surfaces(), surface) {
		return fmt.Errorf("a surface is one of %s, not %q", strings.Join(gazetteer.Surfaces(), ", "), surface)
	}
	return nil
}

func (r *Resolver) describe(found gazetteer.Candidate) Candidate {
	entity, _ := r.index.Lookup(string(found.ID))
	candidate := Candidate{
		ID: entity.ID, SourceIDs: r.index.SourceIDs(entity.ID), Type: entity.Type, Name: entity.Name,
		Score: rounded(found.Score), Match: rounded(found.Match), Reason: r.reasonOf(found), MatchedBy: string(found.How),
		MatchedName: found.Matched, Level: entity.Level, Category: entity.Category, Ancestry: r.relatives(r.index.Chain(entity.ID)),
	}
	if entity.Located {
		candidate.Lon, candidate.Lat = &entity.Lon, &entity.Lat
	}
	return candidate
}

func rounded(score float64) float64 {
	const steps = 1e4
	return math.Round(score*steps) / steps
}

func (r *Resolver) relatives(ids []schemas.EntityID) []Relative {
	relatives := make([]Relative, len(ids))
	for i, id := range ids {
		entity, _ := r.index.Lookup(string(id))
		relatives[i] = Relative{entity.ID, entity.Type, entity.Name}
	}
	return relatives
}
