// Package ask answers one question by the research cascade, from passages that it cites. It is no stage: it changes no
// release. docs/questions.md describes it.
package ask

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/developers"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/question"
	"github.com/placegate/placegate/stages/internal/websearch"
)

const longestQuestion = 2000

// ErrBadQuestion reports a text that cannot be researched.
var ErrBadQuestion = errors.New("the question cannot be researched")

// Options say where to look, and what may be spent. Most are the market's settings of the same names.
type Options struct {
	// ReleaseDir is the folder of the release whose graph and documents come first. It may be empty.
	ReleaseDir string
	// CacheDir keeps what searches, sites and the model gave for a day. If it is empty, nothing is kept.
	CacheDir string
	// Offline uses only the release and the cache, of any age. Fresh uses nothing that is cached.
	Offline, Fresh bool
	// Thorough takes every step, even after one has settled the question.
	Thorough bool

	Market, Country string
	Search          websearch.Settings
	Developers      []Developer
	AllowPrivate    bool
	Authority       authority.Mode
	// Pages is the most that one step reads, and PerDomain the most sources from one domain. Zero is 5 and 2.
	Pages, PerDomain int
	Crawl            crawl.Settings
	Trust            authority.Lists
	// Model plans the searches and words the answer. With none, rules plan and the answer is quotations.
	Model schemas.Endpoint
	// MaxTokens and MaxCost bound the model. Zero allows any.
	MaxTokens int64
	MaxCost   float64
	Log       *slog.Logger
}

// Developer is a company with a site of its own.
type Developer = developers.Developer

// SetAuthority sets the mode of that name: prefer, strict or off.
func (o *Options) SetAuthority(mode string) error {
	o.Authority = authority.Mode(mode)
	return o.Authority.Validate()
}

// inquiry is the work on one question.
type inquiry struct {
	Options
	question *question.Question
	rater    *authority.Scorer
	crawler  *crawl.Crawler
	search   *websearch.Client
	model    *llm.Client
	budget   *llm.Budget

	// sources are those with a passage about the subject, in the order found.
	sources []*source
	// developers are those that the graph gives the subject.
	developers []string
	answer     Answer
}

// Research answers a question. A source or a model that fails is a problem of the answer, not an error.
func Research(ctx context.Context, text string, options Options) (Answer, error) {
	text = strings.TrimSpace(strings.ToValidUTF8(text, " "))
	if !strings.ContainsFunc(text, unicode.IsLetter) || len([]rune(text)) > longestQuestion {
		return Answer{}, fmt.Errorf("%w: it needs words, and at most %d characters", ErrBadQuestion, longestQuestion)
	}
	reader := doctext.New(doctext.Options{})
	defer reader.Close()
	q, err := newInquiry(options, reader)
	if err != nil {
		return Answer{}, err
	}
	q.answer = Answer{Question: text, Sentences: []Sentence{}, Citations: []Citation{}}
	for _, step := range []func(context.Context) error{q.askRelease, q.askSearch, q.askDevelopers} {
		if err := step(ctx); err != nil {
			return Answer{}, err
		}
		if !q.Thorough && q.settled() {
			break
		}
	}
	err = q.compose(ctx)
	spent := q.budget.Spent()
	q.answer.Usage = Usage{Calls: spent.Calls, InputTokens: spent.InputTokens, OutputTokens: spent.OutputTokens, Cost: spent.Cost}
	return q.answer, err
}

func newInquiry(options Options, reader *doctext.Reader) (q *inquiry, err error) {
	const defaultPages, defaultPerDomain = 5, 2
	if options.Pages <= 0 {
		options.Pages = defaultPages
	}
	if options.PerDomain <= 0 {
		options.PerDomain = defaultPerDomain
	}
	if options.Crawl == (crawl.Settings{}) {
		options.Crawl = crawl.DefaultSettings()
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	if err := errors.Join(options.Authority.Validate(), options.Crawl.Validate()); err != nil {
		return nil, err
	}
	q = &inquiry{Options: options, rater: authority.New(options.Country, options.Trust)}
	q.budget = &llm.Budget{MaxTokens: options.MaxTokens, MaxCost: options.MaxCost}
	q.crawler = crawl.New(crawl.Options{Settings: options.Crawl, Reader: reader, Rater: q.rater, Log: options.Log})
	if q.search, err = websearch.New(options.Search, q.crawler); err != nil {
		return nil, err
	}
	q.model, err = llm.New(options.Model, llm.Options{Budget: q.budget, Log: options.Log})
	return q, err
}

// settled reports whether all that is asked has an answer that the gate accepted or that an authority gives.
func (q *inquiry) settled() bool {
	open, answered := slices.Clone(q.question.Aspects), false
	for _, source := range q.sources {
		if !source.accepted && q.Authority != authority.Off && source.rating.Score < authority.TierScore(schemas.TierReputable) {
			continue
		}
		for _, passage := range source.passages {
			if passage.Answers && passage.Whole {
				answered = true
				open = slices.DeleteFunc(open, func(aspect *question.Aspect) bool { return slices.Contains(passage.Aspects, aspect) })
			}
		}
	}
	return answered && len(open) == 0
}

// note makes the failure of a source or a model a problem of the answer, and returns any other error.
func (q *inquiry) note(err error) error {
	problem, isModel := llm.Problem("", err)
	switch {
	case isModel:
	case errors.Is(err, errNotCached):
		problem = schemas.Problem{Reason: reasonNotCached, Detail: err.Error()}
	case crawl.AsFailure(err) != nil:
		problem = crawl.Problem("", err)
	default:
		return err
	}
	if noted := (Problem{Reason: problem.Reason, Detail: problem.Detail}); !slices.Contains(q.answer.Problems, noted) {
		q.answer.Problems = append(q.answer.Problems, noted)
	}
	return nil
}
