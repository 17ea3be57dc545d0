package llm

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/placegate/placegate/schemas"
)

// lineages gives the words in a model's name that show whose training it shares. A distilled model has two.
var lineages = map[string][]string{
	"gpt":      {"gpt", "chatgpt", "o", "codex"},
	"claude":   {"claude", "haiku", "sonnet", "opus"},
	"gemini":   {"gemini", "gemma", "paligemma"},
	"llama":    {"llama", "codellama", "tinyllama"},
	"mistral":  {"mistral", "mixtral", "ministral", "pixtral", "magistral", "codestral", "devstral"},
	"qwen":     {"qwen", "qwq", "qvq"},
	"smollm":   {"smollm", "smolvlm"},
	"deepseek": {"deepseek"},
	"phi":      {"phi"},
}

// SameFamily reports whether two models share a lineage, so that one is likely to repeat the other's mistakes.
// It goes by their Family, or else by their names.
func SameFamily(a, b schemas.Endpoint) bool {
	if a.IsZero() || b.IsZero() {
		return false
	}
	others := families(b)
	return slices.ContainsFunc(families(a), func(family string) bool { return slices.Contains(others, family) })
}

func families(endpoint schemas.Endpoint) []string {
	name := strings.ToLower(path.Base(cmp.Or(endpoint.Family, endpoint.Model)))
	words := strings.FieldsFunc(name, func(char rune) bool { return !unicode.IsLetter(char) })
	var found []string
	for lineage, signs := range lineages {
		if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(signs, word) }) {
			found = append(found, lineage)
		}
	}
	switch {
	case len(found) > 0:
		return found
	case endpoint.Family != "" || len(words) == 0:
		return []string{name}
	}
	return words[:1]
}
