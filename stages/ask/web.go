package ask

import (
	"cmp"
	"context"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/question"
	"github.com/placegate/placegate/stages/internal/replay"
	"github.com/placegate/placegate/stages/internal/websearch"
)

const (
	mostQueries = 4
	// mostProven is how many domains get a search of their own.
	mostProven = 2
)

// askSearch makes the planned searches, then one on each domain that has proved authoritative, and reads the hits that it keeps.
func (q *inquiry) askSearch(ctx context.Context) error {
	if q.search == nil {
		return nil
	}
	queries, err := q.plan(ctx)
	if err != nil {
		return err
	}
	step := Step{Step: schemas.StepSearch, Outcome: schemas.OutcomeFailed}
	hits, err := q.searchAll(ctx, &step, queries)
	if err != nil {
		return err
	}
	if q.Authority != authority.Off && step.Outcome != schemas.OutcomeFailed {
		further, err := q.searchAll(ctx, &step, q.fanOut(queries[len(queries)-1], hits))
		if err != nil {
			return err
		}
		hits = append(hits, further...)
	}
	kept := authority.Keep(hits, q.Authority, q.Pages, q.PerDomain)
	for _, hit := range kept {
		if _, err := q.visit(ctx, &step, crawl.Request{URL: hit.URL, AllowPrivate: q.AllowPrivate || q.isPrivateDeveloper(hit.URL)}); err != nil {
			return err
		}
	}
	if len(kept) > 0 && step.Read == 0 {
		step.Outcome = schemas.OutcomeFailed
	}
	q.answer.Steps = append(q.answer.Steps, step)
	return nil
}

func (q *inquiry) isPrivateDeveloper(address string) bool {
	return slices.ContainsFunc(q.Developers, func(d Developer) bool { return d.AllowPrivate && crawl.SameHost(address, d.Site) })
}

// fanOut aims a query at the domains whose authoritative pages bear on the question, among the hits and in the release.
func (q *inquiry) fanOut(query string, hits []authority.Candidate) []string {
	served := slices.Clone(hits)
	for _, source := range q.sources {
		if !source.accepted && !source.citation.Restricted {
			served = append(served, authority.Candidate{URL: source.citation.URL, Relevance: 1, Rating: source.rating})
		}
	}
	var queries []string
	for _, domain := range authority.Proven(served, mostProven) {
		queries = append(queries, query+" site:"+domain)
	}
	return queries
}

// searchAll returns the hits of some searches. It gives up on an engine that fails.
func (q *inquiry) searchAll(ctx context.Context, step *Step, queries []string) ([]authority.Candidate, error) {
	var candidates []authority.Candidate
	for _, query := range queries {
		step.Requests = append(step.Requests, query)
		hits, err := cached(q, []any{"search", q.Search, query}, func() ([]websearch.Hit, error) {
			return q.search.Search(ctx, query, replay.Fresh)
		})
		if err != nil {
			return candidates, q.note(err)
		}
		step.Outcome = schemas.OutcomeNoData
		for _, hit := range hits {
			relevance := q.question.Relevance(hit.Title + "\n" + hit.Snippet + "\n" + crawl.Path(hit.URL))
			candidates = append(candidates, authority.Candidate{URL: hit.URL, Relevance: relevance, Rating: q.rate(hit.URL)})
		}
	}
	return candidates, nil
}

// askDevelopers reads the site of each developer that the question, the graph or a passage so far names.
func (q *inquiry) askDevelopers(ctx context.Context) error {
	said := append([]string{q.question.Text}, q.developers...)
	for _, source := range q.sources {
		for _, passage := range source.passages {
			said = append(said, passage.Text)
		}
	}
	for _, developer := range q.Developers {
		named := question.Question{Names: []string{developer.Name}}
		if developer.Site == "" || !slices.ContainsFunc(said, named.Concerns) {
			continue
		}
		step := Step{Step: schemas.StepDeveloperSite, Outcome: schemas.OutcomeFailed, Requests: []string{fetch.Redact(developer.Site)}}
		if err := q.readSite(ctx, &step, developer); err != nil {
			return err
		}
		q.answer.Steps = append(q.answer.Steps, step)
	}
	return nil
}

// readSite reads the pages whose links bear on the question, the brochures that those link to, and else the site's first pages.
func (q *inquiry) readSite(ctx context.Context, step *Step, developer Developer) error {
	request := crawl.Request{URL: developer.Site, AllowPrivate: developer.AllowPrivate}
	links, err := cached(q, []any{"site", request}, func() ([]crawl.Link, error) { return q.crawler.Site(ctx, request) })
	if err != nil {
		return q.note(err)
	}
	relevance := func(link crawl.Link) float64 { return q.question.Relevance(link.Text + "\n" + crawl.Path(link.URL)) }
	slices.SortStableFunc(links, func(a, b crawl.Link) int { return cmp.Compare(relevance(b), relevance(a)) })
	if len(links) > 0 && relevance(links[0]) > 0 {
		links = slices.DeleteFunc(links, func(link crawl.Link) bool { return relevance(link) == 0 })
	}
	for i := 0; i < len(links) && i < q.Pages; i++ {
		request.URL = links[i].URL
		onward, err := q.visit(ctx, step, request)
		if err != nil {
			return err
		}
		for _, link := range onward {
			isNew := !slices.ContainsFunc(links, func(other crawl.Link) bool { return other.URL == link.URL })
			if isNew && crawl.IsPDF(link.URL) && crawl.SameHost(link.URL, request.URL) && max(relevance(links[i]), relevance(link)) > 0 {
				links = slices.Insert(links, i+1, link)
			}
		}
	}
	return nil
}

// visit reads a page, and returns its links.
func (q *inquiry) visit(ctx context.Context, step *Step, request crawl.Request) ([]crawl.Link, error) {
	page, err := cached(q, []any{"page", request}, func() (crawl.Page, error) { return q.crawler.Page(ctx, request) })
	if err != nil {
		return nil, q.note(err)
	}
	if step.Outcome == schemas.OutcomeFailed {
		step.Outcome = schemas.OutcomeNoData
	}
	q.addDocument(step, &page.Document, "")
	return page.Links, nil
}
