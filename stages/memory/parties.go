package memory

import (
	"maps"
	"net/mail"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/journal"
	"github.com/placegate/placegate/stages/internal/recall"
)

// Profile is what is known of one sender.
type Profile struct {
	Sender string `json:"sender"`
	// Organisation is empty for somebody who writes from free mail.
	Organisation string `json:"organisation,omitempty"`
	// Approved and Rejected count the replies to them by their latest answer, and LastReply is when the latest was approved.
	Approved  int       `json:"approved"`
	Rejected  int       `json:"rejected"`
	LastReply time.Time `json:"last_reply,omitzero"`
	// Memories are all that serve them, oldest first.
	Memories []Item `json:"memories"`
}

// Profile returns what is known of a sender, who may be new.
func (s *Store) Profile(sender string) (Profile, error) {
	sender, err := addressIn(sender)
	if err != nil {
		return Profile{}, err
	}
	ledger, err := s.workspace.Ledger()
	bank := recall.Fold(ledger)
	profile := Profile{
		Sender: sender, Organisation: bank.OrganisationOf(sender),
		Memories: itemsOf(bank.Serving(recall.Situation{Sender: sender}), func(*recall.Known) bool { return true }),
	}
	answers := map[schemas.DraftID]schemas.Answer{}
	for _, entry := range ledger.InForce(schemas.EntryDraft) {
		if draft := entry.Draft; draft.Kind == schemas.DraftReply && draft.Sender == sender {
			if answers[draft.ID] = draft.Answer; draft.Answer == schemas.AnswerAccept {
				profile.LastReply = entry.At
			}
		}
	}
	for _, answer := range answers {
		switch answer {
		case schemas.AnswerAccept:
			profile.Approved++
		case schemas.AnswerReject:
			profile.Rejected++
		}
	}
	return profile, err
}

// addressIn takes "Maria <maria@example.org>" too.
func addressIn(text string) (string, error) {
	address, err := mail.ParseAddress(text)
	if err != nil {
		return "", journal.Refusef("%q is no mail address", text)
	}
	return recall.Address(address.Address), nil
}

func isDomain(text string) bool {
	return strings.Contains(strings.Trim(text, "."), ".") && !strings.ContainsAny(text, " @/:,")
}

// organisationNamed returns the subject that an organisation's name, domain or address stands for.
func organisationNamed(bank *recall.Bank, text string) (string, error) {
	for _, named := range bank.Organisations {
		if edits.Same(named.Name, text) {
			return named.Name, nil
		}
	}
	party := recall.Address(strings.TrimPrefix(strings.TrimSpace(text), "@"))
	if !isDomain(party[strings.LastIndex(party, "@")+1:]) {
		return "", journal.Refusef(
			"no organisation is called %q; give its mail domain, or name it with `placegate memory org NAME --member`", text)
	}
	if organisation := bank.OrganisationOf(party); organisation != "" {
		return organisation, nil
	}
	return "", refuseShared(party)
}

func refuseShared(party string) error {
	return journal.Refusef("anyone can write from %s, so it is no organisation; join single addresses with "+
		"`placegate memory org NAME --member ADDRESS`", party[strings.LastIndex(party, "@")+1:])
}

// Organisation is what is known of one.
type Organisation struct {
	// Name is its domain, unless it was given another.
	Name    string   `json:"name"`
	Members []string `json:"members,omitempty"`
	// Contacts are its senders who have a draft or a memory.
	Contacts []string `json:"contacts"`
	Memories []Item   `json:"memories"`
}

// Organisations returns the one with a name, a domain or an address. With "" it returns all that have a name, a contact or a memory.
func (s *Store) Organisations(text string) ([]Organisation, error) {
	ledger, err := s.workspace.Ledger()
	if err != nil {
		return nil, err
	}
	bank := recall.Fold(ledger)
	senders, members := map[string]bool{}, map[string][]string{}
	for _, entry := range ledger.InForce(schemas.EntryDraft) {
		senders[entry.Draft.Sender] = true
	}
	for _, known := range bank.Memories {
		if known.Scope == schemas.ScopeSender {
			senders[known.Subject] = true
		} else if name, err := organisationNamed(bank, known.Subject); known.Scope == schemas.ScopeOrganisation && err == nil {
			members[name] = nil
		}
	}
	for sender := range senders {
		members[bank.OrganisationOf(sender)] = nil
	}
	for _, named := range bank.Organisations {
		members[named.Name] = named.Members
	}
	delete(members, "")
	if text != "" {
		name, err := organisationNamed(bank, text)
		if err != nil {
			return nil, err
		}
		members = map[string][]string{name: members[name]}
	}
	var organisations []Organisation
	for _, name := range slices.Sorted(maps.Keys(members)) {
		organisations = append(organisations, describe(bank, name, members[name], slices.Sorted(maps.Keys(senders))))
	}
	return organisations, nil
}

func describe(bank *recall.Bank, name string, members, senders []string) Organisation {
	serving := bank.Serving(recall.Situation{Domains: append([]string{name}, members...)})
	return Organisation{
		Name: name, Members: members,
		Contacts: slices.DeleteFunc(senders, func(sender string) bool { return !bank.Belongs(sender, name) }),
		Memories: itemsOf(bank.Memories, func(known *recall.Known) bool {
			return known.Scope == schemas.ScopeOrganisation && (known.Subject == name || slices.Contains(serving, known))
		}),
	}
}

// Join adds mail domains and single addresses to a named organisation, which it makes if need be, and takes others out.
func (s *Store) Join(name string, joining, leaving []string, signature Signature) error {
	bank, err := s.bank()
	if err != nil {
		return err
	}
	organisation, action := schemas.Organisation{Name: strings.TrimSpace(name)}, schemas.MemoryAdd
	if err := checkScope(&schemas.Memory{Scope: schemas.ScopeOrganisation, Subject: name}); err != nil {
		return err
	}
	if at := slices.IndexFunc(bank.Organisations, func(named schemas.Organisation) bool { return edits.Same(named.Name, name) }); at >= 0 {
		organisation, action = bank.Organisations[at], schemas.MemoryUpdate
	}
	for _, member := range joining {
		if member = recall.Address(strings.TrimPrefix(member, "@")); !isDomain(member) {
			if member, err = addressIn(member); err != nil {
				return journal.Refusef("a member is a mail domain or an address: %w", err)
			}
		} else if recall.IsShared(member) {
			return refuseShared(member)
		}
		organisation.Members = append(organisation.Members, member)
	}
	organisation.Members = slices.Compact(slices.Sorted(slices.Values(organisation.Members)))
	for _, member := range leaving {
		at := slices.Index(organisation.Members, recall.Address(member))
		if at < 0 {
			return journal.Refusef("%q is no member of %q", member, organisation.Name)
		}
		organisation.Members = slices.Delete(organisation.Members, at, at+1)
	}
	return s.record(signature, schemas.MemoryChange{Action: action, Organisation: &organisation})
}
