package collect

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/replay"
)

// lead is an address that a source points to.
type lead struct {
	request crawl.Request
	// parent is the item or page that links to it, and published when that item says that it appeared.
	parent    schemas.DocumentID
	published time.Time

	// These are set by its visit.
	page crawl.Page
	err  error
}

func (h *harvest) addLead(next *lead) {
	if next.request.URL != "" {
		h.leads = append(h.leads, next)
	}
}

// limitLeads keeps as many of the leads as the source allows.
func (h *harvest) limitLeads(what string) {
	if limit := h.source.limit(); len(h.leads) > limit {
		const detail = "only %d of its %d %s are read; raise limit, or narrow it with include"
		h.complain("", "", failure(reasonOverLimit, detail, limit, len(h.leads), what))
		h.leads = h.leads[:limit]
	}
}

// visit reads the sources' leads, and then the PDFs that those pages link to. Each address goes to one source, a developer's
// before any other, so the order in which servers answer changes nothing.
func (n *night) visit(ctx context.Context, harvests []*harvest) error {
	harvests = slices.Clone(harvests)
	slices.SortStableFunc(harvests, func(a, b *harvest) int { return order.TrueFirst(a.source.Developer != "", b.source.Developer != "") })
	taken := map[schemas.DocumentID]bool{}
	for _, round := range []string{"pages", "brochures"} {
		var leads []*lead
		for _, h := range harvests {
			if round == "brochures" {
				h.leadToBrochures()
			}
			h.claimLeads(taken)
			leads = append(leads, h.leads...)
		}
		if err := n.readLeads(ctx, round, leads); err != nil {
			return err
		}
		for _, h := range harvests {
			if err := h.takeVisited(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *harvest) claimLeads(taken map[schemas.DocumentID]bool) {
	h.leads = slices.DeleteFunc(h.leads, func(next *lead) bool {
		id := crawl.PageID(next.request.URL)
		wasTaken := taken[id]
		taken[id] = true
		return wasTaken
	})
}

// readLeads reads each host's leads in order, and several hosts at once.
func (n *night) readLeads(ctx context.Context, label string, leads []*lead) error {
	if len(leads) == 0 {
		return nil
	}
	byHost := map[string][]*lead{}
	for _, next := range leads {
		host := crawl.Host(next.request.URL)
		byHost[host] = append(byHost[host], next)
	}
	task := n.env.Begin(label, int64(len(leads)))
	defer task.Done()
	return eachAtOnce(ctx, slices.Sorted(maps.Keys(byHost)), func(ctx context.Context, host string) error {
		for _, next := range byHost[host] {
			next.page, next.err = n.crawler.Page(ctx, next.request)
			task.Advance(1)
		}
		return ctx.Err()
	})
}

func (h *harvest) takeVisited() error {
	for _, visited := range h.leads {
		if visited.err != nil {
			if err := h.note(string(crawl.PageID(visited.request.URL)), "", visited.err); err != nil {
				return err
			}
			continue
		}
		document := visited.page.Document
		document.ParentID = visited.parent
		if document.PublishedAt == "" && !visited.published.IsZero() {
			document.PublishedAt = visited.published.Format(time.RFC3339)
		}
		h.add(document)
	}
	return nil
}

// leadToBrochures replaces the leads of a site, or of a developer's feed, with the PDFs that their pages link to.
func (h *harvest) leadToBrochures() {
	pages := h.leads
	h.leads = nil
	if h.source.Site == "" && h.source.Developer == "" {
		return
	}
	for _, visited := range pages {
		for _, link := range visited.page.Links {
			if isBrochure(link) && !h.source.excludes(link.URL) {
				h.addLead(&lead{request: h.request(link.URL, replay.Fresh), parent: visited.page.Document.ID})
			}
		}
	}
	h.claimLeads(map[schemas.DocumentID]bool{})
	h.limitLeads("PDFs")
}

// brochureWords mark a link to a download whose address does not say what it is.
var brochureWords = regexp.MustCompile(`(?i)\bpdf\b|brochure|broschüre|folleto|plaquette|fact ?sheet|كتيب|بروشور`)

func isBrochure(link crawl.Link) bool {
	return crawl.IsPDF(link.URL) || brochureWords.MatchString(link.Text)
}
