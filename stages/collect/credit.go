package collect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/mailbox"
)

const (
	// unprovenFamily is that of all mail whose sender is not shown, since one forger can claim any number of domains.
	unprovenFamily = "unauthenticated mail"
)

// creditor works out whose words a document is, and how far they are trusted.
type creditor struct {
	// developers are the sources that name one.
	developers []Source
	rater      *authority.Scorer
}

func newCreditor(sources []Source, rater *authority.Scorer) creditor {
	return creditor{slices.DeleteFunc(slices.Clone(sources), func(source Source) bool { return source.Developer == "" }), rater}
}

// credit sets a document's tier, family, channel and licence.
func (c creditor) credit(document *schemas.Document, source Source) {
	switch {
	case isMail(document):
		c.creditMail(document)
	case document.Kind == schemas.DocumentArticle:
		c.creditArticle(document, source)
	case document.Kind == schemas.DocumentFile:
		c.creditFile(document, source)
	case document.Kind == schemas.DocumentSubmission:
		creditUnknown(document, source.SourceName(), channels.User, "a user's submission")
	case document.Kind == schemas.DocumentFeedItem:
		// An item can link to any page, so it is only as good as its feed.
		c.creditAddress(document, source.Feed, source)
		creditDeveloper(document, source.Developer, "feed")
	default:
		c.creditAddress(document, document.URL, source)
	}
	if document.Channel != channels.Developer && (!isMail(document) || document.Authenticated) {
		document.Channel = cmp.Or(source.Channel, document.Channel)
	}
	document.Licence, document.Restricted, document.Community = source.Licence, isMail(document), source.Community
	if source.Redistributable != nil {
		document.Restricted = !*source.Redistributable
	}
}

func (c creditor) creditAddress(document *schemas.Document, address string, source Source) {
	crawl.Rate(document, c.rater.Score(address))
	if source.Developer != "" && crawl.Within(crawl.Host(address), crawl.Host(source.address())) {
		creditDeveloper(document, source.Developer, "site")
		return
	}
	creditDeveloper(document, c.developer(func(other Source) bool { return other.owns(address) }), "site")
}

func (c creditor) creditFile(document *schemas.Document, source Source) {
	switch {
	case source.Developer != "":
		creditDeveloper(document, source.Developer, "folder")
	case document.URL == "":
		creditUnknown(document, source.SourceName(), authority.Channel(schemas.TierUnknown), "a file that gives no address")
	case source.TrustURLs:
		c.creditAddress(document, document.URL, source)
	default:
		c.creditByHearsay(document, document.URL, "; the saved page gives this address itself")
	}
}

// creditArticle keeps the outlet that the row names as the family.
func (c creditor) creditArticle(document *schemas.Document, source Source) {
	outlet := document.Family
	if document.URL == "" {
		creditUnknown(document, source.SourceName(), authority.Channel(schemas.TierUnknown), "an article that gives no address")
	} else {
		c.creditByHearsay(document, document.URL, "; its table gives this address")
	}
	document.Family = cmp.Or(outlet, document.Family)
}

func (c creditor) creditMail(document *schemas.Document) {
	if !document.Authenticated {
		creditUnknown(document, unprovenFamily, channels.Mention, "the sender's address is not authenticated")
		return
	}
	c.creditByHearsay(document, "https://"+mailbox.Domain(document.Author), "; the sender is authenticated")
	creditDeveloper(document, c.developer(func(other Source) bool { return other.sends(document.Author) }), "authenticated mail")
}

// creditByHearsay gives an address's tier to what it did not publish, and so no channel that is taken at its word.
func (c creditor) creditByHearsay(document *schemas.Document, address, remark string) {
	crawl.Rate(document, c.rater.Score(address))
	document.TierReason += remark
	if document.Tier == schemas.TierPrimary {
		document.Channel = authority.Channel(schemas.TierReputable)
	}
}

// developer returns the developer of the first source that passes a test, or "".
func (c creditor) developer(passes func(Source) bool) string {
	if at := slices.IndexFunc(c.developers, passes); at >= 0 {
		return c.developers[at].Developer
	}
	return ""
}

// creditDeveloper does nothing if there is no developer.
func creditDeveloper(document *schemas.Document, developer, medium string) {
	if developer != "" {
		document.Tier, document.TierReason = schemas.TierPrimary, "the "+medium+" of the developer "+developer
		document.Family, document.Channel = developer, channels.Developer
	}
}

func creditUnknown(document *schemas.Document, family, channel, reason string) {
	document.Tier, document.TierReason, document.Family, document.Channel = schemas.TierUnknown, reason, family, channel
}

// owns reports whether a web address is under the source's domains, or within its site.
func (s Source) owns(address string) bool {
	isUnder := func(domain string) bool {
		return !strings.Contains(domain, "@") && crawl.Within(crawl.Host(address), crawl.Host("https://"+domain))
	}
	return slices.ContainsFunc(s.Domains, isUnder) || s.Site != "" && crawl.OnSite(address, s.Site)
}

// mailDomains returns the domains and addresses that the source's developer writes from.
func (s Source) mailDomains() []string {
	if s.Site == "" {
		return s.Domains
	}
	return append([]string{crawl.Host(s.Site)}, s.Domains...)
}

// sends reports whether a mail address is among mailDomains.
func (s Source) sends(address string) bool {
	return slices.ContainsFunc(s.mailDomains(), func(entry string) bool {
		if strings.Contains(entry, "@") {
			return strings.EqualFold(entry, address)
		}
		return crawl.Within(mailbox.Domain(address), crawl.Host("https://"+entry))
	})
}
