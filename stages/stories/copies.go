package stories

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/stories/internal/grouping"
)

// withoutCopies keeps one account of an article that came in several ways: from a feed, from its page and from an archive.
// That is the fullest. It takes what the others know of its date, and is known by their ids too.
func withoutCopies(accounts []*account) []*account {
	byAddress := map[string][]*account{}
	for _, a := range accounts {
		if address := grouping.PlainAddress(a.URL); address != "" && !isMail(a.document) {
			byAddress[address] = append(byAddress[address], a)
		}
	}
	isCopy := map[*account]bool{}
	for _, copies := range byAddress {
		// Some feeds give every item the address of their home page.
		if len(copies) == 1 || hasSiblings(copies) {
			continue
		}
		kept := slices.MinFunc(copies, func(a, b *account) int {
			return cmp.Or(
				slices.Index(tiersByStanding, a.Tier)-slices.Index(tiersByStanding, b.Tier),
				len(b.document.Text)-len(a.document.Text), cmp.Compare(a.DocumentID, b.DocumentID),
			)
		})
		for _, other := range copies {
			if isCopy[other] = other != kept; isCopy[other] {
				kept.takeFrom(other)
			}
		}
	}
	return slices.DeleteFunc(accounts, func(a *account) bool { return isCopy[a] })
}

func hasSiblings(copies []*account) bool {
	seen := map[[2]string]bool{}
	for _, a := range copies {
		origin := [2]string{a.document.Source, string(a.document.Kind)}
		if seen[origin] {
			return true
		}
		seen[origin] = true
	}
	return false
}

func (a *account) takeFrom(other *account) {
	a.copies = append(a.copies, other.DocumentID)
	if other.isDated && !a.isDated {
		a.at, a.isDated, a.written, a.PublishedAt = other.at, true, other.written, other.PublishedAt
		a.read()
	}
}

// nameOutlets gives a site's pages and mail the name that its articles have in a table, so that one outlet does not count as two.
func nameOutlets(accounts []*account) {
	named := map[string]string{}
	for _, a := range accounts {
		if a.document.Kind != schemas.DocumentArticle {
			continue
		}
		if host := strings.TrimPrefix(crawl.Host(a.URL), "www."); host != "" && named[host] == "" {
			named[host] = a.Outlet
		}
	}
	for _, a := range accounts {
		a.Outlet = cmp.Or(named[a.Outlet], a.Outlet)
	}
}
