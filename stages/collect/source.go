package collect

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/mailbox"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

// Source is a standing source of documents. It has one of the first eight fields, or else only names a developer's domains.
type Source struct {
	// Feed is the address of an RSS or Atom feed.
	Feed string `yaml:"feed,omitempty"`
	// Site is that of a website, of a part of one, or of a sitemap.
	Site string `yaml:"site,omitempty"`
	// Search is a query for the market's search engine.
	Search string `yaml:"search,omitempty"`
	// Mail is the path of an .eml file, an mbox, a Maildir or a folder of such files.
	Mail string `yaml:"mail,omitempty"`
	// IMAP is a folder on a mail server, as "imaps://user@host/folder".
	IMAP string `yaml:"imap,omitempty"`
	// Folder is the path of a folder into which people drop files.
	Folder string `yaml:"folder,omitempty"`
	// Submissions is that of a table of what users have sent in.
	Submissions string `yaml:"submissions,omitempty"`
	// Articles is that of a table of articles, or of a folder of such tables.
	Articles string `yaml:"articles,omitempty"`

	// Name is the source's name in tables. It defaults to its host, its query or its file's stem.
	Name string `yaml:"name,omitempty"`
	// Developer is the company whose own words these are.
	Developer string `yaml:"developer,omitempty"`
	// Domains are the further hosts of that developer's pages, and the domains or addresses of its mail.
	Domains []string `yaml:"domains,omitempty"`
	// Channel replaces the channel that its documents' tiers would give.
	Channel string `yaml:"channel,omitempty"`
	Licence string `yaml:"licence,omitempty"`
	// Redistributable says whether what it states may be published. By default all may but mail.
	Redistributable *bool `yaml:"redistributable,omitempty"`
	// AllowPrivate lets its host have a private address. For a search, it lets every hit have one.
	AllowPrivate bool `yaml:"allow_private,omitempty"`
	// Render runs the JavaScript of every page.
	Render bool `yaml:"render,omitempty"`
	// Limit is the most pages that a run reads, or new messages that it fetches.
	Limit int `yaml:"limit,omitempty"`
	// Include keeps only the pages whose address holds one of its texts. Exclude drops the pages and PDFs that hold one.
	Include []string `yaml:"include,omitempty"`
	Exclude []string `yaml:"exclude,omitempty"`
	// Authority is how a search chooses among its hits: "prefer", "strict" or "off".
	Authority authority.Mode `yaml:"authority,omitempty"`
	// PasswordEnv names the environment variable that holds the IMAP password.
	PasswordEnv string `yaml:"password_env,omitempty"`
	// TrustedServers are the mail servers whose Authentication-Results are believed.
	TrustedServers []string `yaml:"trusted_servers,omitempty"`
	// TrustURLs takes a saved page to be from the address that it claims, with all the trust that goes with it.
	TrustURLs bool `yaml:"trust_urls,omitempty"`
	// Community marks a forum, or any other source where anyone may post.
	Community bool `yaml:"community,omitempty"`
	// Delta keeps the articles that its tables no longer have.
	Delta bool `yaml:"delta,omitempty"`
}

// kind is the key that says where a source is.
type kind string

const (
	noKind          kind = ""
	feedKind        kind = "feed"
	siteKind        kind = "site"
	searchKind      kind = "search"
	mailKind        kind = "mail"
	imapKind        kind = "imap"
	folderKind      kind = "folder"
	submissionsKind kind = "submissions"
	articlesKind    kind = "articles"
)

var defaultLimits = map[kind]int{feedKind: 100, siteKind: 200, searchKind: 10, imapKind: 1000}

func (s Source) kinds() []kind {
	var kinds []kind
	for i, place := range []string{s.Feed, s.Site, s.Search, s.Mail, s.IMAP, s.Folder, s.Submissions, s.Articles} {
		if strings.TrimSpace(place) != "" {
			kinds = append(kinds, []kind{feedKind, siteKind, searchKind, mailKind, imapKind, folderKind, submissionsKind, articlesKind}[i])
		}
	}
	return kinds
}

func (s Source) kind() kind {
	return cmp.Or(s.kinds()...)
}

func (s Source) address() string {
	return cmp.Or(s.Feed, s.Site)
}

func (s Source) path() string {
	return cmp.Or(s.Mail, s.Folder, s.Submissions, s.Articles)
}

func (s Source) limit() int {
	return cmp.Or(s.Limit, defaultLimits[s.kind()])
}

// SourceName returns the source's name in tables.
func (s Source) SourceName() string {
	switch {
	case s.Name != "":
		return s.Name
	case s.Search != "":
		return "search: " + strings.Join(strings.Fields(strings.ReplaceAll(s.Search, "/", " ")), " ")
	case s.IMAP != "":
		account, _ := mailbox.ParseAccount(s.IMAP)
		host, _, _ := net.SplitHostPort(account.Address)
		return host
	case s.path() != "":
		return cmp.Or(placetable.Stem(filepath.Clean(s.path())), string(s.kind()))
	}
	return crawl.Host(s.address())
}

// wants reports whether Include and Exclude let an address through.
func (s Source) wants(address string) bool {
	holds := func(text string) bool { return strings.Contains(address, text) }
	return (len(s.Include) == 0 || slices.ContainsFunc(s.Include, holds)) && !s.excludes(address)
}

func (s Source) excludes(address string) bool {
	return slices.ContainsFunc(s.Exclude, func(text string) bool { return strings.Contains(address, text) })
}

var (
	variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)
	domainEntry  = regexp.MustCompile(`^([^\s@/:]+@)?[\pL\pN_-]+(\.[\pL\pN_-]+)+$`)
)

func (s Source) validate() error {
	switch kinds := s.kinds(); {
	case len(kinds) > 1, len(kinds) == 0 && len(s.Domains) == 0:
		return errors.New("a source needs exactly one of feed, site, search, mail, imap, folder, submissions and articles")
	case len(s.Domains) > 0 && strings.TrimSpace(s.Developer) == "":
		return errors.New("domains are a developer's, so name it under developer")
	case s.Limit < 0:
		return fmt.Errorf("limit is a count, not %d", s.Limit)
	case s.Channel == channels.Developer:
		return errors.New("the channel developer comes from naming one under developer")
	}
	for _, domain := range s.Domains {
		if !domainEntry.MatchString(domain) {
			return fmt.Errorf("domains lists hosts such as example.org and addresses such as press@example.org, not %q", domain)
		}
	}
	if s.Channel != "" {
		if err := channels.Check(s.Channel); err != nil {
			return err
		}
	}
	return cmp.Or(s.validatePlace(), s.validateKeys(), s.Authority.Validate(), s.validateName())
}

func (s Source) validatePlace() (err error) {
	switch s.kind() {
	case feedKind, siteKind:
		_, err = fetch.ParseURL(s.address())
	case imapKind:
		if _, err = mailbox.ParseAccount(s.IMAP); err == nil && !variableName.MatchString(s.PasswordEnv) {
			err = errors.New("it needs password_env, the name of an environment variable such as IMAP_PASSWORD")
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.kind(), err)
	}
	return nil
}

// validateKeys reports a key that would do nothing for this kind of source.
func (s Source) validateKeys() error {
	web := []kind{feedKind, siteKind, searchKind}
	remote := []kind{feedKind, siteKind, searchKind, imapKind}
	for _, key := range []struct {
		name  string
		isSet bool
		kinds []kind
	}{
		{"developer", s.Developer != "", []kind{noKind, feedKind, siteKind, mailKind, imapKind, folderKind}},
		{"allow_private", s.AllowPrivate, remote},
		{"limit", s.Limit != 0, remote},
		{"render", s.Render, web},
		{"include", len(s.Include) > 0, web},
		{"exclude", len(s.Exclude) > 0, web},
		{"authority", s.Authority != "", []kind{searchKind}},
		{"password_env", s.PasswordEnv != "", []kind{imapKind}},
		{"trusted_servers", len(s.TrustedServers) > 0, []kind{mailKind, imapKind, folderKind}},
		{"trust_urls", s.TrustURLs, []kind{folderKind}},
		{"delta", s.Delta, []kind{articlesKind}},
	} {
		if key.isSet && !slices.Contains(key.kinds, s.kind()) {
			return fmt.Errorf("%s does not go with %s; remove it", key.name, cmp.Or(string(s.kind()), "domains alone"))
		}
	}
	return nil
}

func (s Source) validateName() error {
	if s.kind() == noKind {
		return nil
	}
	return sourcename.Check(s.SourceName())
}
