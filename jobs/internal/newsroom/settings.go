// Package newsroom sends a release's notes to a newsroom that speaks agent-publication/0.1.
//
// A newsroom numbers a note's revisions 1, 2, 3 with no gap, so they are counted apart from the release's, by the receipts
// in the ledger. A pending receipt is written before each note is sent, and a final one after. Whatever is lost between the
// two, the newsroom's answers to the next push repair: it replays a revision that it has, and refuses other content for it.
package newsroom

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/placegate/placegate/jobs/internal/outbound"
)

// DefaultTokenEnv is the environment variable that holds the token, unless the settings name another.
const DefaultTokenEnv = "PLACEGATE_NEWSROOM_TOKEN"

const agentHashBytes = 4

// Settings are the key push.newsroom of a configuration.
type Settings struct {
	// URL is where the newsroom's /api/v1 starts.
	URL string `yaml:"url"`
	// TokenEnv names the environment variable that holds the agent's token.
	TokenEnv string `yaml:"token_env"`
	// Only has patterns of the content ids to publish, such as "cafes-*". By default all are.
	Only []string `yaml:"only"`
}

// Validate reports settings that no push could follow. The zero value is valid.
func (s Settings) Validate() error {
	for _, pattern := range s.Only {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("%q is no pattern of content ids, such as cafes-*", pattern)
		}
	}
	if s.URL == "" {
		return nil
	}
	address, ok := outbound.ParseURL(s.URL)
	if !ok {
		return errors.New("the newsroom's url must be such as https://news.example, with no password and no query")
	}
	if !outbound.KeepsSecrets(address) {
		return errors.New("the newsroom's url must start with https://, since it is sent the token; http:// is only for this machine")
	}
	return nil
}

// TokenVariable returns the name of the variable that holds the token.
func (s Settings) TokenVariable() string {
	return cmp.Or(s.TokenEnv, DefaultTokenEnv)
}

// base is the same for each way to write one newsroom's address.
func (s Settings) base() string {
	base := strings.TrimRight(s.URL, "/")
	for _, suffix := range []string{"/publications", "/api/v1"} {
		base = strings.TrimSuffix(base, suffix)
	}
	return base
}

// target names the newsroom in receipts. Content ids belong to an agent, so another token starts afresh.
func (s Settings) target(token string) string {
	hash := sha256.Sum256([]byte(token))
	return fmt.Sprintf("newsroom %s %x", s.base(), hash[:agentHashBytes])
}

func (s Settings) selects(contentID string) bool {
	return len(s.Only) == 0 || slices.ContainsFunc(s.Only, func(pattern string) bool {
		matched, _ := path.Match(pattern, contentID)
		return matched
	})
}
