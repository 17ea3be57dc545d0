package research

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/factfile"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/names"
)

// mostHoursPages is how many of a business's pages are tried after the one that the map names.
const mostHoursPages = 2

// askSearch makes one search, and if that brings no authority, another on the domain that has served this market best.
func (p *pursuit) askSearch(ctx context.Context, row *schemas.Inquiry) error {
	row.Request = p.query()
	candidates, err := p.candidates(ctx, row.Request)
	if err != nil {
		return p.note(row, err)
	}
	if proven := p.provenDomain; proven != "" && p.options.Authority != authority.Off && len(authority.Proven(candidates, 1)) == 0 {
		further, err := p.candidates(ctx, row.Request+" site:"+proven)
		if err := p.note(&schemas.Inquiry{EntityID: row.EntityID, Name: row.Name, Step: row.Step}, err); err != nil {
			return err
		}
		candidates = append(candidates, further...)
	}
	for _, kept := range authority.Keep(candidates, p.options.Authority, p.options.Pages, p.options.PerDomain) {
		if _, err := p.visit(ctx, row, crawl.Request{URL: kept.URL, AllowPrivate: p.options.AllowPrivate}); err != nil {
			return err
		}
	}
	return nil
}

// query names the place, where it lies, and the field that is wanted if there is just one.
func (p *pursuit) query() string {
	// A name's own quotes and colons must not become operators.
	name := strings.NewReplacer(`"`, " ", ":", " ", "!", " ").Replace(p.lead.name)
	if p.lead.trigger == schemas.TriggerQuery {
		return strings.Join(strings.Fields(name+" "+p.options.Market), " ")
	}
	area := p.options.Market
	if p.lead.place != nil {
		area = cmp.Or(p.atlas.publicName(p.lead.place.ParentID), area)
	}
	query := `"` + strings.TrimSpace(name) + `" ` + area
	if len(p.wanted) == 1 {
		words, listed := loadNeeds().SearchWords[p.wanted[0]]
		if field, _ := fields.Get(p.wanted[0]); !listed {
			words = strings.ToLower(field.Label)
		}
		query += " " + words
	}
	return strings.Join(strings.Fields(query), " ")
}

// candidates are relevant if they have every word of the name, and more so if their titles do.
func (p *pursuit) candidates(ctx context.Context, query string) ([]authority.Candidate, error) {
	hits, err := p.search.Search(ctx, query, p.policy())
	var candidates []authority.Candidate
	for _, hit := range hits {
		candidate := authority.Candidate{URL: hit.URL, Rating: p.rate(hit.URL)}
		if holdsName(hit.Title+" "+hit.Snippet+" "+crawl.Path(hit.URL), p.lead.name) {
			candidate.Relevance = (1 + nameShare(hit.Title, p.lead.name)) / 2
		}
		candidates = append(candidates, candidate)
	}
	return candidates, err
}

// askDeveloper reads the pages of the developer's site that name the place, and the brochures that those link to.
func (p *pursuit) askDeveloper(ctx context.Context, row *schemas.Inquiry) error {
	developer := p.developer()
	row.Request = fetch.Redact(developer.Site)
	request := crawl.Request{URL: developer.Site, AllowPrivate: developer.AllowPrivate, Policy: p.policy()}
	// A list of its pages from before the place was known would lack it.
	if p.lead.trigger == schemas.TriggerCreation {
		request.Version = p.lead.place.CreatedOn
	} else if p.lead.place == nil {
		request.Version = row.AskedOn
	}
	links, err := p.crawler.Site(ctx, request)
	if err != nil {
		return p.note(row, err)
	}
	links = slices.DeleteFunc(links, func(link crawl.Link) bool { return !holdsName(link.Text+" "+crawl.Path(link.URL), p.lead.name) })
	for i := 0; i < len(links) && i < p.options.Pages; i++ {
		onward, err := p.visit(ctx, row, crawl.Request{URL: links[i].URL, AllowPrivate: developer.AllowPrivate})
		if err != nil {
			return err
		}
		for _, link := range onward {
			if crawl.IsPDF(link.URL) && crawl.SameHost(link.URL, links[i].URL) {
				links = append(links, link)
			}
		}
	}
	return nil
}

// askOwnSite reads a business's website, and if that lacks what is wanted, the pages that look like its contact page.
func (p *pursuit) askOwnSite(ctx context.Context, row *schemas.Inquiry) error {
	site := p.ownSites[p.lead.entity()]
	row.Request = fetch.Redact(site)
	links, err := p.visit(ctx, row, crawl.Request{URL: site, AllowPrivate: p.options.AllowPrivate})
	if err != nil || len(row.DocumentIDs) == 0 {
		return err
	}
	// The pages of a branch or a tenant lie under its own address; the rest of the site is someone else's.
	folder := strings.TrimSuffix(crawl.Path(site), "/")
	links = slices.DeleteFunc(links, func(link crawl.Link) bool {
		isOwn := crawl.SameHost(link.URL, p.shelf[row.DocumentIDs[0]].URL) && strings.HasPrefix(crawl.Path(link.URL), folder)
		return !isOwn || !mayHoldHours(link)
	})
	lacks := func(field schemas.FactType) bool { return len(p.stating(field, row.DocumentIDs)) == 0 }
	for i := 0; i < len(links) && i < mostHoursPages && slices.ContainsFunc(p.wanted, lacks); i++ {
		if _, err := p.visit(ctx, row, crawl.Request{URL: links[i].URL, AllowPrivate: p.options.AllowPrivate}); err != nil {
			return err
		}
	}
	return nil
}

func mayHoldHours(link crawl.Link) bool {
	words := " " + names.Fold(link.Text+" "+crawl.Path(link.URL))
	return slices.ContainsFunc(loadNeeds().HoursLinks, func(start string) bool { return strings.Contains(words, " "+start) })
}

var titleParts = regexp.MustCompile(` [|\p{Pd}·•] |[:,] `)

// shortensName reports whether a part of a title is half or more of a name, as "Fig Leaf" is of "Fig Leaf Café".
func shortensName(title, name string) bool {
	const leastShare = 0.5
	return slices.ContainsFunc(titleParts.Split(title, -1), func(part string) bool {
		return holdsName(name, part) && nameShare(part, name) >= leastShare
	})
}

// visit fetches and reads a page, and returns its links. A page that does not name the place is not kept: a search may
// mislead, and a business's domain may have changed hands.
func (p *pursuit) visit(ctx context.Context, row *schemas.Inquiry, request crawl.Request) ([]crawl.Link, error) {
	id := crawl.PageID(request.URL)
	if slices.Contains(row.DocumentIDs, id) {
		return nil, nil
	}
	if held := p.shelf[id]; held != nil && !held.ours {
		row.DocumentIDs = append(row.DocumentIDs, id)
		return nil, nil
	}
	request.Policy = p.policy()
	page, err := p.crawler.Page(ctx, request)
	if err != nil {
		return nil, p.note(row, err)
	}
	if row.Outcome == schemas.OutcomeFailed {
		row.Outcome = schemas.OutcomeNoData
	}
	document := page.Document
	said := factfile.TextOf(&document)
	vouchedFor := row.Step == schemas.StepOwnSite && (len(row.DocumentIDs) > 0 || shortensName(document.Title, p.lead.name))
	if !vouchedFor && !holdsName(said, p.lead.name) {
		return nil, nil
	}
	if document.Source = stepSource(row.Step); row.Step == schemas.StepOwnSite {
		document.OwnerID = p.lead.entity()
	}
	row.DocumentIDs = append(row.DocumentIDs, id)
	return page.Links, p.shelve(ctx, document, func() ([]byte, error) { return p.crawler.Bytes(request) })
}
