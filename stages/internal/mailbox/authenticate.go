package mailbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/emersion/go-msgauth/authres"
	"github.com/emersion/go-msgauth/dkim"
	"golang.org/x/net/publicsuffix"

	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/replay"
)

const (
	maxSignatures = 5
	lookUpTimeout = 10 * time.Second
)

// singular are the headers that a message has at most once. A second one, put above those that were signed, would be
// the one that is read.
var singular = []string{"From", "Subject", "Date", "Content-Type", "Content-Transfer-Encoding"}

// LookUpTXT gives the TXT records of a name, as [net.Resolver.LookupTXT] does.
type LookUpTXT func(ctx context.Context, name string) ([]string, error)

// Authenticator works out whether messages come from their authors' domains. It serves one run.
type Authenticator struct {
	store  *replay.Store
	lookUp LookUpTXT

	mutex sync.Mutex
	keys  map[string]key
}

// key is what DNS said of a selector.
type key struct {
	Records []string `json:"records"`
	// Failed reports no answer at all, as opposed to one that there is no such name.
	Failed bool `json:"failed,omitempty"`
}

// signatures is the record of one message. It stands after the domain has withdrawn the key, as domains do within months.
type signatures struct {
	Keys map[string]key `json:"keys"`
	// Signers are the domains whose signatures verified.
	Signers []string `json:"signers"`
}

// NewAuthenticator returns an authenticator that records what DNS says.
func NewAuthenticator(store *replay.Store, lookUp LookUpTXT) *Authenticator {
	return &Authenticator{store: store, lookUp: lookUp, keys: map[string]key{}}
}

// Authenticate reports whether the topmost Authentication-Results header is a trusted server's and vouches for the
// author's domain, or else whether that domain has signed the message. A key that DNS did not give is a crawl.Failure, and
// is asked for again by the next run.
func (a *Authenticator) Authenticate(ctx context.Context, m *Message, trustedServers []string) (bool, error) {
	if !m.isUnambiguous() {
		return false, nil
	}
	isAligned := func(domain string) bool { return aligned(domain, Domain(m.From)) }
	if slices.ContainsFunc(vouchedFor(m.header.Get("Authentication-Results"), trustedServers), isAligned) {
		return true, nil
	}
	if m.header.Get("Dkim-Signature") == "" {
		return false, nil
	}
	request, policy := signaturesKey(replay.Hash(m.Raw)), replay.Cached
	if known := replay.Known[signatures](a.store, request); known != nil && known.lacksKey() {
		policy = replay.Fresh
	}
	found, err := replay.Ask(a.store, request, policy, func(*signatures) (signatures, error) { return a.verify(ctx, m), ctx.Err() })
	switch {
	case errors.Is(err, replay.ErrNotRecorded):
		return false, nil
	case slices.ContainsFunc(found.Signers, isAligned):
		return true, err
	case found.lacksKey():
		return false, &crawl.Failure{Reason: crawl.ReasonUnreachable, Detail: "DNS did not answer for the key of its DKIM signature"}
	}
	return false, err
}

func (m *Message) isUnambiguous() bool {
	return m.From != "" && !slices.ContainsFunc(singular, func(name string) bool { return len(m.header.Values(name)) > 1 })
}

func (s signatures) lacksKey() bool {
	for _, key := range s.Keys {
		if key.Failed {
			return true
		}
	}
	return false
}

func (a *Authenticator) verify(ctx context.Context, m *Message) signatures {
	found := signatures{Keys: map[string]key{}}
	lookUp := func(name string) ([]string, error) {
		// Another domain's signature proves nothing, so a message cannot make us look up any name that it likes.
		if _, signer, _ := strings.Cut(name, "._domainkey."); !aligned(signer, Domain(m.From)) {
			return nil, nil
		}
		a.mutex.Lock()
		defer a.mutex.Unlock()
		found.Keys[name] = a.key(ctx, name)
		return found.Keys[name].Records, nil
	}
	results, err := dkim.VerifyWithOptions(bytes.NewReader(m.Raw), &dkim.VerifyOptions{LookupTXT: lookUp, MaxVerifications: maxSignatures})
	// After any other error, a result's lack of one means nothing.
	if err != nil && !errors.Is(err, dkim.ErrTooManySignatures) {
		return found
	}
	for _, result := range results {
		signsSubject := slices.ContainsFunc(result.HeaderKeys, func(name string) bool { return strings.EqualFold(name, "Subject") })
		if result.Err == nil && (signsSubject || m.Subject == "") {
			found.Signers = append(found.Signers, result.Domain)
		}
	}
	return found
}

func (a *Authenticator) key(ctx context.Context, name string) key {
	if known, asked := a.keys[name]; asked {
		return known
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	records, err := a.lookUp(ctx, name)
	fault, _ := errors.AsType[*net.DNSError](err)
	a.keys[name] = key{Records: records, Failed: err != nil && (fault == nil || !fault.IsNotFound)}
	return a.keys[name]
}

// aligned is DMARC's relaxed alignment: the two names have one registered domain.
func aligned(a, b string) bool {
	first, firstErr := publicsuffix.EffectiveTLDPlusOne(strings.ToLower(a))
	second, secondErr := publicsuffix.EffectiveTLDPlusOne(strings.ToLower(b))
	return firstErr == nil && secondErr == nil && first == second
}

// vouchedFor returns the domains that pass DMARC or DKIM in an Authentication-Results header of a trusted server.
func vouchedFor(header string, trustedServers []string) []string {
	server, results, _ := authres.Parse(withoutComments(header)) // The results before a fault are sound.
	if !slices.ContainsFunc(trustedServers, func(trusted string) bool { return strings.EqualFold(trusted, server) }) {
		return nil
	}
	var domains []string
	for _, result := range results {
		if signed, ok := result.(*authres.DKIMResult); ok && signed.Value == authres.ResultPass {
			domains = append(domains, cmp.Or(signed.Domain, Domain(signed.Identifier)))
		}
		if policy, ok := result.(*authres.DMARCResult); ok && policy.Value == authres.ResultPass {
			domains = append(domains, policy.From)
		}
	}
	return domains
}

// withoutComments drops comments and quoted strings. Servers copy the sender's own words into them, and the parser would
// take those for results.
func withoutComments(header string) string {
	var kept strings.Builder
	var depth int
	var quoted, escaped bool
	for _, char := range header {
		switch {
		case escaped:
			escaped = false
		case char == '\\':
			escaped = true
		case char == '"':
			quoted = !quoted
		case quoted:
		case char == '(':
			depth++
		case char == ')' && depth > 0:
			depth--
		case depth == 0:
			kept.WriteRune(char)
		}
	}
	return kept.String()
}

// Forget drops what is recorded of the message with a hash.
func (a *Authenticator) Forget(hash string) {
	a.store.Drop(signaturesKey(hash))
}

func signaturesKey(hash string) string {
	return "signatures of " + hash
}
