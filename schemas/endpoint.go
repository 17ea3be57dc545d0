package schemas

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"regexp"
	"time"
)

// The APIs that an Endpoint may speak.
const (
	// ProviderOpenAI is OpenAI's, which llama.cpp, Ollama, vLLM and most hosted services also speak.
	ProviderOpenAI    = "openai"
	ProviderAnthropic = "anthropic"
)

// Endpoint is a model and the server that runs it. The zero value is no model.
type Endpoint struct {
	// Provider is ProviderOpenAI, the default, or ProviderAnthropic.
	Provider string `yaml:"provider"`
	// URL is the base of the API. By default it is the provider's own.
	URL   string `yaml:"url"`
	Model string `yaml:"model"`
	// KeyEnv names the environment variable that holds the key. The provider's usual one is read only if URL is empty.
	KeyEnv string `yaml:"key_env"`
	// Family is the model's lineage, such as "llama", where its name does not show it.
	Family string `yaml:"family"`
	// InputPrice and OutputPrice are those of a million tokens.
	InputPrice  float64 `yaml:"input_price"`
	OutputPrice float64 `yaml:"output_price"`
	// Timeout bounds one attempt at a request. Zero is five minutes.
	Timeout time.Duration `yaml:"timeout"`
}

// IsZero reports whether no model is configured.
func (e Endpoint) IsZero() bool {
	return e == Endpoint{}
}

// variableName leaves out lower case, so that a key pasted in its place is refused.
var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

// Validate reports a setting that cannot work. It repeats no value that might be a key.
func (e Endpoint) Validate() error {
	switch {
	case e.IsZero():
		return nil
	case e.Provider != "" && e.Provider != ProviderOpenAI && e.Provider != ProviderAnthropic:
		return fmt.Errorf("the provider is openai (also for llama.cpp, Ollama and vLLM, with a url) or anthropic, not %q", e.Provider)
	case e.Model == "":
		return errors.New("give the name of the model")
	case e.Provider == "" && e.URL == "":
		return errors.New("give a provider, or the url of an OpenAI-compatible server")
	case e.KeyEnv != "" && !variableName.MatchString(e.KeyEnv):
		return errors.New("key_env is the name of an environment variable in capitals, such as OPENAI_API_KEY, and never the key itself")
	case !(e.InputPrice >= 0 && e.OutputPrice >= 0) || math.IsInf(e.InputPrice+e.OutputPrice, 0):
		return errors.New("a price is a number from 0")
	case e.Timeout < 0:
		return errors.New("the timeout must not be negative")
	case e.URL == "":
		return nil
	}
	address, err := url.Parse(e.URL)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return errors.New("the url is an http or https address, such as http://localhost:8080/v1")
	}
	if address.User != nil || address.RawQuery != "" || address.Fragment != "" {
		return errors.New("the url must have no password, query or fragment: name the key's variable in key_env")
	}
	return nil
}

// Models are a market's models, by what they do. Each is optional.
type Models struct {
	// Extractor reads documents, and plans and answers a question.
	Extractor Endpoint `yaml:"extractor"`
	// Reviewer checks what was extracted. It should be of another family.
	Reviewer Endpoint `yaml:"reviewer"`
	// Vision reads the pages of brochures as images.
	Vision Endpoint `yaml:"vision"`
	// Embeddings turns text into vectors for search.
	Embeddings Endpoint `yaml:"embeddings"`
}

// Validate reports the first setting that cannot work.
func (m Models) Validate() error {
	for _, role := range []struct {
		name     string
		endpoint Endpoint
	}{{"extractor", m.Extractor}, {"reviewer", m.Reviewer}, {"vision", m.Vision}, {"embeddings", m.Embeddings}} {
		if err := role.endpoint.Validate(); err != nil {
			return fmt.Errorf("%s: %w", role.name, err)
		}
	}
	if m.Embeddings.Provider == ProviderAnthropic {
		return errors.New("embeddings: Anthropic's API has none; use an OpenAI-compatible server")
	}
	return nil
}
