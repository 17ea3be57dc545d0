package site

import (
	"encoding/hex"
	"encoding/json"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	searchDir = "search/"
	// shardNames is the number of names above which a shard is split by its next letter.
	shardNames = 400
	// maxShardNames bounds a shard that cannot be split, such as that of the word "tower".
	maxShardNames = 4000
	// longestPrefix is in letters, and keeps the names of files short.
	longestPrefix = 12
)

// plainLetters are the letters that people type as others, and that Unicode does not decompose.
var plainLetters = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'đ': "d", 'ð': "d", 'ł': "l", 'ı': "i", 'þ': "th", 'ς': "σ",
	'ة': "ه", 'ى': "ي", 'ی': "ي", 'ک': "ك", 'ٱ': "ا", 'ـ': "",
}

// fold returns a name's words in plain lower case, with each letter of a script without spaces as a word.
// It is simpler than names.Fold because assets/search.js must do just the same.
func fold(text string) string {
	var folded strings.Builder
	for _, char := range norm.NFKD.String(text) {
		char = unicode.ToLower(char)
		if char < utf8.RuneSelf {
			if !unicode.IsLetter(char) && !unicode.IsDigit(char) {
				char = ' '
			}
			folded.WriteRune(char)
			continue
		}
		switch plain, isListed := plainLetters[char]; {
		case isListed:
			folded.WriteString(plain)
		case unicode.IsMark(char):
		case unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			folded.WriteString(" " + string(char) + " ")
		case unicode.IsLetter(char) || unicode.IsNumber(char):
			folded.WriteRune(char)
		default:
			folded.WriteByte(' ')
		}
	}
	return folded.String()
}

// searchEntry is a name, its page within places/, what to say of the place, and the place's label if that is another name.
type searchEntry [4]string

// posting is one word of an entry, which is given by its rank.
type posting struct {
	word  string
	entry int
}

// searchIndex is split into shards by the first letters of words. A shard holds every name with a word that starts so,
// unless it was split: then it holds those with that very word, and the best of the rest.
type searchIndex struct {
	entries []searchEntry
	shards  map[string][]int
	// sizes tell the script which word of a query has the fewest names, by the bit length of their number.
	sizes map[string]int
}

// pageOf returns where the search leads for a place: to its page, or to its line on another's. It is "" if there is neither.
func pageOf(p *place, anchors map[*place]*place) string {
	switch {
	case p.hasPage:
		return string(p.ID) + ".html"
	case anchors[p] != nil:
		return string(anchors[p].ID) + ".html#" + string(p.ID)
	default:
		return ""
	}
}

// anchors returns, for each POI without a page, a place whose page lists it.
func (g *graph) anchors() map[*place]*place {
	anchors := map[*place]*place{}
	for _, kind := range []relationKind{nearby, pois} {
		for _, p := range g.places {
			for _, poi := range p.listed(kind) {
				if p.hasPage && !poi.hasPage && !poi.contested {
					anchors[poi.place] = p
				}
			}
		}
	}
	return anchors
}

func (b *builder) newSearchIndex() *searchIndex {
	index := &searchIndex{shards: map[string][]int{}, sizes: map[string]int{}}
	var postings []posting
	anchors := b.graph.anchors()
	for _, p := range b.graph.places {
		page := pageOf(p, anchors)
		if page == "" {
			continue
		}
		about := b.words.Say(p.kind())
		if p.parent.place != nil {
			about += " · " + isolate(p.parent.label)
		}
		var seen []string
		for _, name := range slices.Concat([]nameRow{{Name: p.label}}, p.names) {
			folded := fold(name.Name)
			if slices.Contains(seen, folded) {
				continue
			}
			entry := searchEntry{name.Name, page, about}
			if seen = append(seen, folded); len(seen) > 1 {
				entry[3] = p.label
			}
			for word := range strings.FieldsSeq(folded) {
				postings = append(postings, posting{word, len(index.entries)})
			}
			index.entries = append(index.entries, entry)
		}
	}
	index.split("", postings)
	return index
}

// split makes the shards of the words that are longer than a prefix. Postings are in order of rank.
func (x *searchIndex) split(prefix string, postings []posting) {
	groups := map[string][]posting{}
	for _, p := range postings {
		if _, size := utf8.DecodeRuneInString(p.word[len(prefix):]); size > 0 {
			longer := p.word[:len(prefix)+size]
			groups[longer] = append(groups[longer], p)
		}
	}
	for longer, group := range groups {
		isSplit := len(group) > shardNames && utf8.RuneCountInString(longer) < longestPrefix
		var ranks []int
		for i, p := range group {
			if !isSplit || i < shardNames/4 || p.word == longer {
				ranks = append(ranks, p.entry)
			}
		}
		ranks = slices.Compact(ranks)
		x.shards[longer], x.sizes[longer] = ranks[:min(len(ranks), maxShardNames)], bits.Len(uint(len(group)))
		if isSplit {
			x.split(longer, group)
		}
	}
}

func (b *builder) writeSearch() error {
	index := b.newSearchIndex()
	for prefix, ranks := range index.shards {
		entries := make([]searchEntry, len(ranks))
		for i, rank := range ranks {
			entries[i] = index.entries[rank]
		}
		if err := b.writeScript(hex.EncodeToString([]byte(prefix)), entries); err != nil {
			return err
		}
	}
	letters := map[string]string{}
	for char, plain := range plainLetters {
		letters[string(char)] = plain
	}
	return b.writeScript("shards", map[string]any{"letters": letters, "sizes": index.sizes})
}

// writeScript writes data as a script, which unlike a JSON file also loads in a site that is opened from a folder.
func (b *builder) writeScript(name string, data any) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	return b.write(searchDir+name+".js", slices.Concat([]byte("document.currentScript.data = "), encoded, []byte(";\n")))
}
