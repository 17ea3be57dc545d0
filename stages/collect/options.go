package collect

import (
	"errors"
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/websearch"
)

// Crawl says how to behave on the web, and bounds the size of every document. Start from [DefaultCrawl].
type Crawl = crawl.Settings

// DefaultCrawl returns settings that a small site will not notice.
func DefaultCrawl() Crawl {
	return crawl.DefaultSettings()
}

// Options say what to gather, and how.
type Options struct {
	Sources []Source
	Crawl   Crawl
	// Search is the engine of the sources that are searches.
	Search websearch.Settings
	// Country is the market's two-letter code, and Trust its own ratings of sites.
	Country string
	Trust   authority.Lists
	// HasVision keeps the scans and images that Tesseract is not there to read, for a vision model.
	HasVision bool
	// Newsroom leaves old documents to the archive, and has passages embedded. A source of articles implies it.
	Newsroom   bool
	Archive    Archive
	Embeddings schemas.Endpoint
	// Dir is where relative paths start: the workspace.
	Dir string `json:"-"`
}

// Archive has the settings of the archive. Start from [DefaultArchive].
type Archive struct {
	// Embed is the most passages that a run sends to the embeddings endpoint. The rest wait for the next.
	Embed int `yaml:"embed"`
}

// DefaultArchive returns settings that keep up with a few thousand articles a night.
func DefaultArchive() Archive {
	return Archive{Embed: 20_000}
}

// Validate reports settings that make no sense.
func (a Archive) Validate() error {
	if a.Embed < 0 {
		return fmt.Errorf("embed is a count of passages, not %d", a.Embed)
	}
	return nil
}

func (o Options) hasNewsroom() bool {
	return o.Newsroom || slices.ContainsFunc(o.Sources, func(source Source) bool { return source.Articles != "" })
}

// Validate reports sources that make no sense. It opens no file.
func (o Options) Validate() error {
	var names []string
	for i, source := range o.Sources {
		if err := o.validateSource(source); err != nil {
			return fmt.Errorf("entry %d: %w", i+1, err)
		}
		if source.kind() == noKind {
			continue
		}
		if slices.Contains(names, source.SourceName()) {
			return fmt.Errorf("entry %d: two sources are named %q; give one of them another name", i+1, source.SourceName())
		}
		names = append(names, source.SourceName())
	}
	return nil
}

func (o Options) validateSource(source Source) error {
	if err := source.validate(); err != nil {
		return err
	}
	isMail := source.kind() == mailKind || source.kind() == imapKind
	hasDomain := func(other Source) bool { return other.Developer == source.Developer && len(other.mailDomains()) > 0 }
	switch {
	case source.kind() == searchKind && o.Search == websearch.Settings{}:
		return errors.New("a search needs an engine; name one under research.search")
	case isMail && source.Developer != "" && !slices.ContainsFunc(o.Sources, hasDomain):
		return fmt.Errorf("anyone can write to a mailbox, so list under domains where the mail of %s comes from", source.Developer)
	}
	return nil
}

// Developer is a company that some source names.
type Developer struct {
	Name string
	// Site is the address of its first site. It is empty if it has none.
	Site string
	// AllowPrivate is that site's setting.
	AllowPrivate bool
}

// Developers returns the developers that the sources name, each once, in order.
func (o Options) Developers() []Developer {
	var developers []Developer
	for _, source := range o.Sources {
		named := Developer{Name: source.Developer, Site: source.Site, AllowPrivate: source.Site != "" && source.AllowPrivate}
		switch at := slices.IndexFunc(developers, func(known Developer) bool { return known.Name == named.Name }); {
		case named.Name == "":
		case at < 0:
			developers = append(developers, named)
		case developers[at].Site == "":
			developers[at] = named
		}
	}
	return developers
}
