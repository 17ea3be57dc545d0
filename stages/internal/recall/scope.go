package recall

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/embedded"
)

// boosts are added to a relevance from 0 to 1.
var boosts = map[schemas.MemoryScope]float64{
	schemas.ScopeSender: 0.3, schemas.ScopeOrganisation: 0.2, schemas.ScopeProject: 0.1, schemas.ScopeGlobal: 0,
}

// Situation is what memories are wanted for.
type Situation struct {
	// Kind is empty where nothing is being drafted.
	Kind schemas.DraftKind
	// Sender is a mail address, and Domains are those of any other sources at hand.
	Sender  string
	Domains []string
	Project string
	// About is the text at hand. It brings in the memories of each project that it names.
	About string
}

// Serving returns the memories whose scope takes in a situation, oldest first.
func (b *Bank) Serving(situation Situation) []*Known {
	about := " " + strings.Join(edits.Words(situation.About), " ") + " "
	return slices.DeleteFunc(slices.Clone(b.Memories), func(known *Known) bool {
		if known.For != "" && situation.Kind != "" && known.For != situation.Kind {
			return true
		}
		// A habit stays with each party that taught it, until enough have for a wider scope.
		taught := slices.ContainsFunc(known.Taught, func(teaching schemas.Teaching) bool {
			if known.For == schemas.DraftReply {
				return situation.Sender != "" && teaching.Sender == Address(situation.Sender)
			}
			return situation.Project != "" && sameName(teaching.Project, situation.Project)
		})
		return !taught && !b.covers(&known.Memory, situation, about)
	})
}

func (b *Bank) covers(memory *schemas.Memory, situation Situation, about string) bool {
	switch memory.Scope {
	case schemas.ScopeSender:
		return memory.Subject == Address(situation.Sender)
	case schemas.ScopeOrganisation:
		return slices.ContainsFunc(append([]string{situation.Sender}, situation.Domains...), func(party string) bool {
			return b.Belongs(party, memory.Subject)
		})
	case schemas.ScopeProject:
		return sameName(memory.Subject, situation.Project) || strings.Contains(about, " "+strings.Join(edits.Words(memory.Subject), " ")+" ")
	default:
		return true
	}
}

func sameName(a, b string) bool {
	return edits.Same(a, b)
}

// Address returns a mail address or a domain in the one form in which it is compared.
func Address(text string) string {
	text = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), ".")
	domain := domainOf(text)
	if plain, err := idna.ToUnicode(domain); err == nil {
		return strings.TrimSuffix(text, domain) + plain
	}
	return text
}

func domainOf(address string) string {
	return address[strings.LastIndex(address, "@")+1:]
}

func within(domain, parent string) bool {
	return parent != "" && (domain == parent || strings.HasSuffix(domain, "."+parent))
}

func holds(member, party string) bool {
	return party != "" && (member == party || within(domainOf(party), member) && !IsShared(domainOf(party)))
}

// Belongs reports whether an address or a domain is part of an organisation, which is given by its name or a domain.
func (b *Bank) Belongs(party, organisation string) bool {
	party = Address(party)
	if holds(Address(organisation), party) {
		return true
	}
	return slices.ContainsFunc(b.Organisations, func(named schemas.Organisation) bool {
		return (sameName(named.Name, organisation) || slices.Contains(named.Members, Address(organisation))) &&
			slices.ContainsFunc(named.Members, func(member string) bool { return holds(member, party) })
	})
}

// OrganisationOf returns the name of a sender's organisation, or else their domain. It is "" for somebody who writes from free mail.
// Subdomains are kept apart, since the agencies of one government share a parent.
func (b *Bank) OrganisationOf(sender string) string {
	sender = Address(sender)
	for _, named := range slices.Backward(b.Organisations) {
		if slices.ContainsFunc(named.Members, func(member string) bool { return holds(member, sender) }) {
			return named.Name
		}
	}
	if IsShared(domainOf(sender)) {
		return ""
	}
	return domainOf(sender)
}

type mailLists struct {
	providers, domains, desks []string
}

var mail = sync.OnceValue(func() mailLists {
	file := embedded.MustLoad[struct{ Providers, Domains, Desks string }]("memory/mail.yaml")
	return mailLists{strings.Fields(file.Providers), strings.Fields(file.Domains), strings.Fields(file.Desks)}
})

// IsShared reports a domain whose senders have nothing in common, as with free mail, or a public suffix such as co.uk.
func IsShared(domain string) bool {
	registered, err := publicsuffix.EffectiveTLDPlusOne(domain)
	provider, _, _ := strings.Cut(registered, ".")
	return err != nil || slices.Contains(mail().providers, provider) ||
		slices.ContainsFunc(mail().domains, func(shared string) bool { return within(domain, shared) })
}

// NameIn returns the words of the name that an address such as maria.lopez@example.org spells out, or nil.
func NameIn(address string) []string {
	local, _, _ := strings.Cut(Address(address), "@")
	parts := strings.FieldsFunc(local, func(char rune) bool { return char == '.' || char == '_' })
	isNoName := func(part string) bool {
		return len(part) < 2 || strings.ContainsAny(part, "0123456789+") || slices.Contains(mail().desks, part)
	}
	if len(parts) != 2 || slices.ContainsFunc(parts, isNoName) {
		return nil
	}
	return strings.Fields(cases.Title(language.Und).String(strings.Join(parts, " ")))
}
