package collect

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/replay"
	"github.com/placegate/placegate/stages/internal/segment"
)

const (
	contentsFile = segment.Dir + "contents.json"
	// embeddingsName starts the requests for vectors in the manifest, and is the source of their problems.
	embeddingsName = "embeddings"
)

// archived is every document that the market has. Only earlier may be called while the sources are read.
type archived struct {
	*segment.Store
	mutex sync.Mutex
	// last is the previous release's contents.
	last contents
}

// contents says what a release's archive was made from, so that the next night need not read it again.
type contents struct {
	AsOf      string `json:"as_of"`
	Documents int    `json:"documents"`
	// Credit is a hash of the options that credit documents.
	Credit string `json:"credit"`
	// Sources has each source's settled files, by name.
	Sources map[string]map[string]settled `json:"sources"`
}

// settled is a file, or a message on a server, that has nothing to add to the archive while it stays the same.
type settled struct {
	SHA256 string `json:"sha256,omitempty"`
	Rows   int64  `json:"rows,omitempty"`
	// Overruled marks a table of which another has a later version of some article.
	Overruled bool `json:"overruled,omitempty"`
	// Withdraws are the articles whose status in it is not that of a published one.
	Withdraws []schemas.DocumentID `json:"withdraws,omitempty"`
	// Problems are those that reading it gave.
	Problems []schemas.RefusedFile `json:"problems,omitempty"`
}

func openArchive(env *pipeline.Env) (*archived, error) {
	a := &archived{}
	text, err := env.PreviousFile(contentsFile)
	if text != nil {
		err = json.Unmarshal(text, &a.last)
	}
	if err != nil {
		return nil, err
	}
	if a.Store, err = segment.OpenStore(env); err != nil {
		return nil, err
	}
	// What a lost segment held may still be at its source.
	if a.Len() != a.last.Documents {
		a.last.Sources = nil
	}
	return a, nil
}

// earlier is [segment.Store.Earlier], for any goroutine.
func (a *archived) earlier(id schemas.DocumentID) (*segment.Label, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	return a.Earlier(id)
}

func (n *night) today() string {
	return n.env.AsOf.Format(time.DateOnly)
}

// isRerun reports whether the previous release is of the same date. A rerun lets go of nothing, so it makes no new release.
func (n *night) isRerun() bool {
	return n.archive.last.AsOf == n.today()
}

func isFromResearch(source string) bool {
	return strings.HasPrefix(source, schemas.ResearchSource+"/")
}

// saveArchive brings the archive up to tonight's documents and options. The articles are in it already.
func (n *night) saveArchive(ctx context.Context, harvests []*harvest, documents []schemas.Document) ([]schemas.Problem, error) {
	for _, document := range slices.Concat(n.previous.researched(n.today()), documents) {
		if err := n.archive.Put(&document); err != nil {
			return nil, err
		}
	}
	credit, err := n.followOptions(ctx)
	if err != nil {
		return nil, err
	}
	problems, err := n.saveSegments(ctx)
	if err != nil {
		return nil, err
	}
	next := contents{AsOf: n.today(), Documents: n.archive.Len(), Credit: credit, Sources: map[string]map[string]settled{}}
	for _, h := range harvests {
		next.Sources[h.name] = h.settled
	}
	text, err := json.Marshal(next)
	if err != nil {
		return nil, err
	}
	n.env.Log.Info("archived", "documents", next.Documents, "new", n.archive.Work.Added, "merged", n.archive.Work.Moved)
	return problems, n.env.WriteFile(contentsFile, text)
}

// followOptions takes out the sources that have left, and credits the old documents afresh if that could change them.
func (n *night) followOptions(ctx context.Context) (credit string, err error) {
	err = n.archive.Purge(func(label segment.Label) bool {
		source, isConfigured := n.sources[label.Source]
		return !isFromResearch(label.Source) && (!isConfigured || label.Kind == schemas.DocumentArticle && source.Articles == "")
	})
	if err != nil {
		return "", err
	}
	basis, err := json.Marshal([]any{n.options.Sources, n.options.Country, n.options.Trust})
	if credit = replay.Hash(basis); err != nil || credit == n.archive.last.Credit {
		return credit, err
	}
	return credit, n.archive.Revise(ctx, func(document *schemas.Document) {
		if !isFromResearch(document.Source) {
			n.creditor.credit(document, n.sources[document.Source])
		}
	})
}

func (n *night) saveSegments(ctx context.Context) ([]schemas.Problem, error) {
	if !n.options.hasNewsroom() || n.options.Embeddings.IsZero() {
		return nil, n.archive.Save(ctx, nil)
	}
	replies := replay.Open(n.env, embeddingsName)
	client, err := llm.New(n.options.Embeddings, llm.Options{Store: replies, Log: n.env.Log})
	if err != nil {
		return nil, err
	}
	var problems []schemas.Problem
	embedder := &segment.Embedder{Model: n.options.Embeddings.Model, Budget: n.options.Archive.Embed}
	embedder.Embed = func(ctx context.Context, texts []string) ([][]float32, error) {
		vectors, err := client.Embed(ctx, texts)
		if problem, _ := llm.Problem(embeddingsName, err); errors.Is(err, llm.ErrDropped) || errors.Is(err, llm.ErrRefused) {
			problems = append(problems, problem)
			return nil, nil
		}
		return vectors, err
	}
	if err := n.archive.Save(ctx, embedder); err != nil {
		return nil, err
	}
	if fault := embedder.Fault; fault != nil && !errors.Is(fault, replay.ErrNotRecorded) {
		problem, isModels := llm.Problem(embeddingsName, fault)
		if !isModels {
			return nil, fault
		}
		n.env.Log.Warn("some passages wait for their vectors", "fault", fault)
		problems = append(problems, problem)
	}
	// The segments have the vectors from now on, so only the release that asked for them needs the replies.
	if !n.isRerun() {
		replies.DropUnused(func(string) bool { return true })
	}
	return problems, replies.Close()
}
