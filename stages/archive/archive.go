// Package archive searches the documents of a release, however old, by their passages. The collect stage writes what it reads.
package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/fusion"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/segment"
)

// ErrNoArchive reports a release of a market without sources of documents, or from before there was an archive.
var ErrNoArchive = errors.New("the release has no archive")

// leastDepth is how many documents each ranking gives at least, so that two can agree on one that neither has at its top.
const leastDepth = 100

// Archive is a release's documents. It is safe for concurrent use.
type Archive struct {
	mutex sync.Mutex
	set   *segment.Set
}

// Open reads next to nothing, so it may be called for a single search. The caller closes the Archive.
func Open(releaseDir string) (*Archive, error) {
	if _, err := os.Stat(filepath.Join(releaseDir, schemas.Segments.FileName())); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoArchive
	}
	set, err := segment.OpenSet(releaseDir)
	if err != nil {
		return nil, err
	}
	return &Archive{set: set}, nil
}

// Close lets go of the files.
func (a *Archive) Close() {
	a.set.Close()
}

// Way is how a document was found.
type Way string

// The ways.
const (
	ByAllWords  Way = "all_words"
	BySomeWords Way = "some_words"
	ByMeaning   Way = "meaning"
)

// Hit is a document, with its passage that answers best.
type Hit struct {
	DocumentID schemas.DocumentID `json:"document_id"`
	// Date is when it says that it was published, or else when it was first seen, as YYYY-MM-DD.
	Date        string               `json:"date"`
	PublishedAt string               `json:"published_at,omitempty"`
	Outlet      string               `json:"outlet"`
	Title       string               `json:"title"`
	Author      string               `json:"author,omitempty"`
	URL         string               `json:"url,omitempty"`
	Locator     string               `json:"locator,omitempty"`
	Source      string               `json:"source"`
	Kind        schemas.DocumentKind `json:"kind"`
	Tier        schemas.Tier         `json:"tier"`
	// Restricted marks what may not be published.
	Restricted bool `json:"restricted"`
	// Passage is the bytes of the document's text from Start to just before End.
	Passage string `json:"passage"`
	Start   int    `json:"start"`
	End     int    `json:"end"`
	// Score is the passage's BM25 or cosine, or with both rankings the sum of its reciprocal ranks.
	Score   float64 `json:"score"`
	FoundBy []Way   `json:"found_by"`
}

// Search returns the best documents first. Of several with one web address, it returns the best.
func (a *Archive) Search(ctx context.Context, query Query) ([]Hit, error) {
	if err := query.Validate(); err != nil {
		return nil, err
	}
	vector, err := a.embed(ctx, query)
	if err != nil {
		return nil, err
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	rankings, err := a.rank(ctx, query, vector)
	if err != nil {
		return nil, err
	}
	hits, seen := []Hit{}, map[schemas.DocumentID]bool{}
	for _, found := range fuse(rankings) {
		if len(hits) == query.limit() {
			break
		}
		hit, err := a.read(found)
		if err != nil {
			return nil, err
		}
		if page := crawl.PageID(cmp.Or(hit.URL, string(hit.DocumentID))); !seen[page] {
			hits, seen[page] = append(hits, hit), true
		}
	}
	return hits, nil
}

// embed returns nil if the search is by keyword alone.
func (a *Archive) embed(ctx context.Context, query Query) ([]float32, error) {
	if query.By == Keyword || query.By == Both && (query.Embeddings.IsZero() || query.Newest) {
		return nil, nil
	}
	vector, err := a.askModel(ctx, query)
	if err != nil && query.By == Both && ctx.Err() == nil {
		query.log().Warn("searching by keyword alone", "because", err)
		return nil, nil
	}
	return vector, err
}

func (a *Archive) askModel(ctx context.Context, query Query) ([]float32, error) {
	switch share := a.set.Embedded(query.Embeddings.Model); {
	case share == 0:
		return nil, fmt.Errorf("no run has embedded a passage with %s yet", query.Embeddings.Model)
	case share < 1:
		query.log().Warn("some passages wait for their vectors, and are found only by keyword", "embedded", fmt.Sprintf("%d%%", int(100*share)))
	}
	client, err := llm.New(query.Embeddings, llm.Options{Log: query.Log})
	if err != nil {
		return nil, err
	}
	vectors, err := client.Embed(ctx, []string{query.Text})
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

type ranking struct {
	way     Way
	matches []segment.Match
}

func (a *Archive) rank(ctx context.Context, query Query, vector []float32) ([]ranking, error) {
	var rankings []ranking
	scope := query.scope()
	if query.By != Meaning {
		switch matches, err := a.set.Keyword(ctx, query.Text, query.AnyWord, scope); {
		case err != nil:
			return nil, err
		case query.AnyWord:
			rankings = append(rankings, ranking{BySomeWords, matches})
		default:
			rankings = append(rankings, ranking{ByAllWords, matches})
		}
	}
	if vector == nil {
		return rankings, nil
	}
	nearest, err := a.set.Nearest(ctx, query.Embeddings.Model, vector, scope)
	return append(rankings, ranking{ByMeaning, nearest}), err
}

// candidate is a document that some rankings have. Its match is that of the first.
type candidate struct {
	match segment.Match
	score float64
	ways  []Way
}

func fuse(rankings []ranking) []*candidate {
	candidates, lists := map[segment.Key]*candidate{}, make([][]*candidate, len(rankings))
	for i, each := range rankings {
		for _, match := range each.matches {
			found := cmp.Or(candidates[match.Key], &candidate{match: match, score: float64(match.Score)})
			candidates[match.Key], found.ways, lists[i] = found, append(found.ways, each.way), append(lists[i], found)
		}
	}
	if len(lists) == 1 {
		return lists[0]
	}
	var fused []*candidate
	for _, ranked := range fusion.Fuse(lists...) {
		ranked.Item.score = ranked.Score
		fused = append(fused, ranked.Item)
	}
	return fused
}

func (a *Archive) read(found *candidate) (Hit, error) {
	document, passage, err := a.set.Read(found.match)
	return Hit{
		DocumentID: document.ID, Date: segment.Day(&document), PublishedAt: document.PublishedAt, Outlet: document.Family,
		Title: document.Title, Author: document.Author, URL: document.URL, Locator: document.Locator, Source: document.Source,
		Kind: document.Kind, Tier: document.Tier, Restricted: document.Restricted,
		Passage: strings.Clone(passage.Text), Start: passage.Start, End: passage.End, Score: found.score, FoundBy: found.ways,
	}, err
}
