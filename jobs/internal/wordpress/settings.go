package wordpress

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/placegate/placegate/jobs/internal/outbound"
)

// DefaultPasswordEnv is the environment variable that holds the application password, unless the settings name another.
const DefaultPasswordEnv = "PLACEGATE_WORDPRESS_PASSWORD"

// defaultSettle is four times PHP's usual limit on a request.
const defaultSettle = 2 * time.Minute

// Settings are the key push.wordpress of a configuration.
type Settings struct {
	// URL is the site's home page.
	URL  string `yaml:"url"`
	User string `yaml:"user"`
	// PasswordEnv names the environment variable that holds the user's application password.
	PasswordEnv string `yaml:"password_env"`
	// SEOTitleMeta and DescriptionMeta are the meta keys in which the site's SEO plugin keeps those.
	SEOTitleMeta    string `yaml:"seo_title_meta"`
	DescriptionMeta string `yaml:"description_meta"`
	// Settle is how long a request that got no reply may still take effect.
	Settle time.Duration `yaml:"settle"`
}

// Validate reports settings that no push could follow. The zero value is valid.
func (s Settings) Validate() error {
	switch address, ok := outbound.ParseURL(s.URL); {
	case s.URL != "" && !ok:
		return errors.New("the site's url must be such as https://news.example, with no password and no query")
	case s.URL != "" && !outbound.KeepsSecrets(address):
		return errors.New("the site's url must start with https://, since it is sent the password; http:// is only for this machine")
	case strings.Contains(s.User, ":"):
		return errors.New("the user is a name alone; the password goes in the environment")
	case s.Settle < 0:
		return fmt.Errorf("settle must be a time such as %s", defaultSettle)
	}
	return outbound.CheckVariables(s.PasswordEnv)
}

// PasswordVariable returns the name of the variable that holds the password.
func (s Settings) PasswordVariable() string {
	return cmp.Or(s.PasswordEnv, DefaultPasswordEnv)
}

// home is the same for each address of a site that people copy.
func (s Settings) home() string {
	home := s.URL + "/"
	for _, folder := range []string{"/wp-json/", "/wp-admin/", "/index.php/"} {
		home, _, _ = strings.Cut(home, folder)
	}
	return strings.TrimRight(home, "/")
}

// target names the site in receipts. A post belongs to the site, so a new user or password changes nothing.
func (s Settings) target() string {
	return "wordpress " + s.home()
}
