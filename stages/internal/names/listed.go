package names

import "maps"

// Synonyms returns the canonical word of each folded spelling that the word lists replace.
func Synonyms() map[string]string {
	return maps.Clone(lists().canonical)
}

// IsIgnored reports whether a folded word is one that names are read without, such as an article.
func IsIgnored(word string) bool {
	return lists().classes[word] == ignored
}
