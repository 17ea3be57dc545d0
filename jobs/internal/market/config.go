// Package market reads and writes a workspace's placegate.yaml, and builds the night's stages from it.
package market

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/placegate/placegate/jobs/internal/mirror"
	"github.com/placegate/placegate/jobs/internal/newsroom"
	"github.com/placegate/placegate/jobs/internal/wordpress"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/audit"
	"github.com/placegate/placegate/stages/collect"
	"github.com/placegate/placegate/stages/extract"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/gather"
	"github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/link"
	"github.com/placegate/placegate/stages/listings"
	"github.com/placegate/placegate/stages/publish"
	"github.com/placegate/placegate/stages/research"
	"github.com/placegate/placegate/stages/resolve"
	"github.com/placegate/placegate/stages/review"
	"github.com/placegate/placegate/stages/scorecard"
	"github.com/placegate/placegate/stages/site"
	"github.com/placegate/placegate/stages/stories"
	"github.com/placegate/placegate/stages/trust"
)

// ConfigFile is the name of a workspace's configuration.
const ConfigFile = "placegate.yaml"

// Config is a placegate.yaml. Relative paths in it start at the workspace.
type Config struct {
	Version   int               `yaml:"version"`
	Name      string            `yaml:"name"`
	Profile   string            `yaml:"profile"`
	OSM       []OSMSource       `yaml:"osm"`
	Tables    []ingest.Source   `yaml:"tables"`
	Facts     []facts.Source    `yaml:"facts"`
	Gather    gather.Options    `yaml:"gather"`
	Documents []collect.Source  `yaml:"documents"`
	Crawl     collect.Crawl     `yaml:"crawl"`
	Archive   collect.Archive   `yaml:"archive"`
	News      stories.Options   `yaml:"news"`
	Research  research.Options  `yaml:"research"`
	Extract   extract.Options   `yaml:"extract"`
	Link      link.Options      `yaml:"link"`
	Graph     graph.Options     `yaml:"graph"`
	Resolve   resolve.Options   `yaml:"resolve"`
	Listings  listings.Options  `yaml:"listings"`
	Gate      schemas.Gate      `yaml:"gate"`
	Review    review.Options    `yaml:"review"`
	Audit     audit.Options     `yaml:"audit"`
	Scorecard scorecard.Options `yaml:"scorecard"`
	Notes     publish.Options   `yaml:"notes"`
	Site      site.Options      `yaml:"site"`
	Models    schemas.Models    `yaml:"models"`
	Trust     trust.Lists       `yaml:"trust"`
	Guard     pipeline.Guard    `yaml:"guard"`
	GC        GC                `yaml:"gc"`
	Push      Push              `yaml:"push"`

	// dir is the workspace that it was loaded from.
	dir string
	// text is the file as it was read.
	text []byte
}

// Push has the settings of each service that `placegate push` sends to.
type Push struct {
	Newsroom  newsroom.Settings  `yaml:"newsroom"`
	WordPress wordpress.Settings `yaml:"wordpress"`
	S3        mirror.Settings    `yaml:"s3"`
}

func defaultConfig() *Config {
	return &Config{
		Version:  configVersion,
		Gather:   gather.DefaultOptions(),
		Crawl:    collect.DefaultCrawl(),
		Archive:  collect.DefaultArchive(),
		News:     stories.DefaultOptions(),
		Research: research.DefaultOptions(),
		Link:     link.DefaultOptions(),
		Gate:     schemas.DefaultGate(),
		Review:   review.DefaultOptions(),
		Audit:    audit.DefaultOptions(),
		Notes:    publish.DefaultOptions(),
		Site:     site.DefaultOptions(),
		GC:       GC{Keep: defaultKeep},
		Guard:    pipeline.Guard{MaxDrop: 0.25, MaxRise: 1, MaxChurn: 0.25, MinLost: 100},
	}
}

// sectionError is a fault in the value of a top-level key.
type sectionError struct {
	key string
	err error
}

func (c *Config) validate() *sectionError {
	var sourceErr error
	for _, source := range c.OSM {
		sourceErr = errors.Join(sourceErr, source.validate())
	}
	if len(c.OSM) == 0 && len(c.Tables) == 0 && len(c.Facts) == 0 && len(c.Documents) == 0 {
		sourceErr = errors.New("the market has no source: list an OSM file here, or a table under tables")
	}
	for _, section := range []sectionError{
		{"profile", ValidateProfile(c.Profile)},
		{"osm", sourceErr},
		{"tables", ingest.Options{Sources: c.Tables}.Validate()},
		{"facts", c.validateFacts()},
		{"gather", c.Gather.Validate()},
		{"documents", c.CollectOptions().Validate()},
		{"crawl", c.Crawl.Validate()},
		{"archive", c.Archive.Validate()},
		{"news", c.News.Validate()},
		{"research", c.Research.Validate()},
		{"extract", c.Extract.Validate()},
		{"gate", c.Gate.Validate()},
		{"link", c.Link.Validate()},
		{"listings", c.Listings.Validate()},
		{"review", c.Review.Validate()},
		{"audit", c.Audit.Validate()},
		{"scorecard", c.Scorecard.Validate()},
		{"notes", c.Notes.Validate()},
		{"site", c.Site.Validate()},
		{"models", c.Models.Validate()},
		{"trust", c.Trust.Validate()},
		{"guard", c.Guard.Validate()},
		{"gc", c.GC.validate()},
		{"push", errors.Join(c.Push.Newsroom.Validate(), c.Push.WordPress.Validate(), c.Push.S3.Validate())},
	} {
		if section.err != nil {
			return &section
		}
	}
	return nil
}

func (c *Config) validateFacts() error {
	var tables []string
	for _, table := range c.Tables {
		tables = append(tables, table.SourceName())
	}
	if c.ResearchOptions().Active() {
		if slices.Contains(tables, schemas.ResearchSource) {
			return fmt.Errorf("the name %q is that of what documents state; give the table another", schemas.ResearchSource)
		}
		tables = append(tables, schemas.ResearchSource)
	}
	return facts.Options{Sources: c.Facts}.Validate(tables...)
}

var countryCode = regexp.MustCompile(`^[A-Za-z]{2}$`)

// ValidateProfile reports a text that is neither empty nor a two-letter code.
func ValidateProfile(code string) error {
	if code != "" && !countryCode.MatchString(code) {
		return fmt.Errorf("a profile is a two-letter country code such as mc, not %q", code)
	}
	return nil
}

// Stages returns the stages of a night.
func (c *Config) Stages() []pipeline.Stage {
	linking := c.Link
	linking.Thresholds, linking.Gate = c.Gate.Thresholds, c.Gate
	extraction := c.Extract
	if c.GraphOptions().NeedsEntrances() {
		extraction.Add = append(slices.Clone(extraction.Add), "entrance")
	}
	checking := c.Listings
	checking.Gate = c.Gate
	scoring := c.Scorecard
	scoring.Market, scoring.Gate = c.Name, c.Gate
	return append(ExtractStages(c.OSM, c.Gather, extraction),
		ingest.New(ingest.Options{Sources: c.Tables}),
		link.New(linking),
		collect.New(c.CollectOptions()),
		research.New(c.ResearchOptions()),
		facts.New(facts.Options{Sources: c.Facts, Research: c.ResearchOptions().Active(), Gate: c.Gate, Dir: c.dir}),
		graph.New(c.GraphOptions()),
		resolve.New(c.resolveOptions()),
		listings.New(checking),
		stories.New(c.newsOptions()),
		research.Freshness(),
		review.New(c.Review),
		audit.New(c.Audit),
		scorecard.New(scoring),
		publish.New(c.notesOptions()),
		site.New(c.siteOptions()),
	)
}

// GraphOptions returns the settings of the graph stage.
func (c *Config) GraphOptions() graph.Options {
	options := c.Graph
	options.Country, options.Gate = strings.ToLower(c.Profile), c.Gate
	return options
}

func (c *Config) newsOptions() stories.Options {
	options := c.News
	options.Market, options.Gate, options.Model = c.Name, c.Gate, c.Models.Extractor
	return options
}

func (c *Config) siteOptions() site.Options {
	options := c.Site
	options.Market, options.Links, options.OpenTables = c.Name, c.Notes.Links, map[string]string{}
	for _, table := range c.Tables {
		if table.DeltaOf == "" && (table.Redistributable == nil || *table.Redistributable) {
			options.OpenTables[table.SourceName()] = table.Licence
		}
	}
	return options
}

func (c *Config) resolveOptions() resolve.Options {
	options := c.Resolve
	options.Gate = c.Gate
	for _, table := range c.Tables {
		options.Tables = append(options.Tables, table.SourceName())
	}
	return options
}

func (c *Config) notesOptions() publish.Options {
	options := c.Notes
	options.Market, options.Country, options.Dir = c.Name, strings.ToLower(c.Profile), c.dir
	options.BaseURL, options.Language = c.Site.BaseURL, c.Site.Language
	for _, table := range c.Tables {
		options.OwnSources = append(options.OwnSources, table.SourceName())
	}
	for _, file := range c.Facts {
		options.OwnSources = append(options.OwnSources, file.SourceName())
	}
	return options
}
