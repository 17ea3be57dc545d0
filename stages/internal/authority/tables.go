package authority

import (
	"path"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
)

// words is a list that the data files write as one text, with spaces between its entries.
type words []string

// UnmarshalText implements encoding.TextUnmarshaler.
func (w *words) UnmarshalText(text []byte) error {
	*w = strings.Fields(string(text))
	return nil
}

// institutions is the form of official.yaml and academic.yaml.
type institutions struct {
	Endings words `yaml:"endings"`
	// Countries gives, for a label such as "gov", the country codes under which it is reserved.
	Countries map[string]words `yaml:"countries"`
	Reserved  words            `yaml:"reserved"`
	Sites     map[string]words `yaml:"sites"`
}

// siteList is an entry of sites.yaml.
type siteList struct {
	Tier  schemas.Tier `yaml:"tier"`
	Is    string       `yaml:"is"`
	Sites words        `yaml:"sites"`
}

// marketLists is an entry of markets.yaml.
type marketLists struct {
	Press      words `yaml:"press"`
	Developers words `yaml:"developers"`
	Reference  words `yaml:"reference"`
}

// tables are the rules that hold in every market.
type tables struct {
	sites    index
	reserved words
	open     openRules
}

var builtin = sync.OnceValue(func() *tables {
	official := embedded.MustLoad[institutions]("trust/official.yaml")
	t := &tables{sites: index{}, reserved: official.Reserved, open: embedded.MustLoad[openRules]("trust/open.yaml")}
	t.sites.add(class{tier: schemas.TierUnknown, is: "is a site where anyone can publish"}, t.open.Sites...)
	for _, list := range embedded.MustLoad[[]siteList]("trust/sites.yaml") {
		t.sites.add(class{tier: list.Tier, is: "is " + list.Is}, list.Sites...)
	}
	t.addInstitutions(official, class{is: "is an ending reserved for government"}, class{is: "is the site of a public body"})
	t.addInstitutions(embedded.MustLoad[institutions]("trust/academic.yaml"),
		class{is: "is an ending reserved for education and research", academic: true},
		class{is: "is the site of a university or research body", academic: true})
	return t
})

func (t *tables) addInstitutions(from institutions, ending, site class) {
	ending.tier, ending.ending, site.tier = schemas.TierPrimary, true, schemas.TierPrimary
	t.sites.add(ending, from.Endings...)
	for label, countries := range from.Countries {
		for _, country := range countries {
			t.sites.add(ending, label+"."+country)
		}
	}
	for _, sites := range from.Sites {
		t.sites.add(site, sites...)
	}
}

// reservedName finds a name such as comune.milano.it. It must lie under a registry's own geographic suffix, since anyone
// can make the subdomain comune.example.it.
func (t *tables) reservedName(page address) *entry {
	if suffix, icann := publicsuffix.PublicSuffix(page.host); !icann || !strings.Contains(suffix, ".") {
		return nil
	}
	asPath := func(host string) string { return strings.ReplaceAll(host, ".", "/") }
	for host := page.host; host != ""; _, host, _ = strings.Cut(host, ".") {
		for _, pattern := range t.reserved {
			if matched, _ := path.Match(asPath(pattern), asPath(host)); matched {
				return &entry{address{host: host}, class{tier: schemas.TierPrimary, is: "is a name reserved for local government"}}
			}
		}
	}
	return nil
}

var markets = sync.OnceValue(func() map[string]marketLists { return embedded.MustLoad[map[string]marketLists]("trust/markets.yaml") })

func marketIndex(country string) index {
	local := index{}
	if country == "" {
		return local
	}
	lists, of := markets()[country], " of the "+country+" profile"
	local.add(class{tier: schemas.TierReputable, is: "is an established news outlet" + of}, lists.Press...)
	local.add(class{tier: schemas.TierReputable, is: "is a developer" + of + ", and an interested party"}, lists.Developers...)
	local.add(class{tier: schemas.TierReputable, is: "is an edited reference" + of}, lists.Reference...)
	return local
}
