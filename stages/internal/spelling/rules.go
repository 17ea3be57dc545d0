package spelling

import (
	"maps"
	"sync"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/embedded"
)

// ruleFile is data/resolve/sounds.yaml.
type ruleFile struct {
	Spellings  map[string]string `yaml:"spellings"`
	Groups     []string          `yaml:"groups"`
	Spelt      costSection       `yaml:"spelt"`
	Unvowelled costSection       `yaml:"unvowelled"`
}

type costSection struct {
	Omit      map[string]float32 `yaml:"omit"`
	OmitLast  map[string]float32 `yaml:"omit_last"`
	OmitLatin map[string]float32 `yaml:"omit_latin"`
	Swap      map[string]float32 `yaml:"swap"`
	SwapLast  map[string]float32 `yaml:"swap_last"`
}

const soundCount = 256

type rules struct {
	spellings map[string]string
	// longestSpelling is by first byte, and spares most letters a look at spellings.
	longestSpelling   [soundCount]int
	groups            [soundCount]byte
	skeletonLetters   []rune
	spelt, unvowelled costs
}

// costs are those of turning a first word into a second.
type costs struct {
	first, second  omissions
	swap, swapLast [soundCount][soundCount]float32
}

type omissions struct {
	within, last [soundCount]float32
}

func (o *omissions) of(sound byte, last bool) float32 {
	if last {
		return o.last[sound]
	}
	return o.within[sound]
}

var loadRules = sync.OnceValue(func() *rules {
	file := embedded.MustLoad[ruleFile]("resolve/sounds.yaml")
	loaded := &rules{spellings: file.Spellings}
	for spelling := range file.Spellings {
		loaded.longestSpelling[spelling[0]] = max(loaded.longestSpelling[spelling[0]], len(spelling))
	}
	for sound := utf8.RuneSelf; sound < soundCount; sound++ {
		loaded.groups[sound] = byte(sound)
	}
	for _, group := range file.Groups {
		loaded.skeletonLetters = append(loaded.skeletonLetters, rune(group[0]))
		for _, sound := range []byte(group) {
			loaded.groups[sound] = group[0]
		}
	}

	swaps := map[string]float32{}
	for pair, cost := range file.Spelt.Swap {
		swaps[pair], swaps[pair[1:]+pair[:1]] = cost, cost
	}
	loaded.spelt.first = newOmissions(file.Spelt.Omit, file.Spelt.OmitLast)
	loaded.spelt.second = loaded.spelt.first
	fillSwaps(&loaded.spelt.swap, swaps)
	fillSwaps(&loaded.spelt.swapLast, swaps)

	loaded.unvowelled.first = newOmissions(file.Unvowelled.Omit, file.Unvowelled.OmitLast)
	loaded.unvowelled.second = newOmissions(file.Unvowelled.OmitLatin, file.Spelt.OmitLast)
	maps.Copy(swaps, file.Unvowelled.Swap)
	fillSwaps(&loaded.unvowelled.swap, swaps)
	maps.Copy(swaps, file.Unvowelled.SwapLast)
	fillSwaps(&loaded.unvowelled.swapLast, swaps)
	return loaded
})

func newOmissions(within, last map[string]float32) omissions {
	var table omissions
	for sound := range soundCount {
		table.within[sound] = 1
	}
	for sound, cost := range within {
		table.within[sound[0]] = cost
	}
	table.last = table.within
	for sound, cost := range last {
		table.last[sound[0]] = cost
	}
	return table
}

func fillSwaps(table *[soundCount][soundCount]float32, listed map[string]float32) {
	for a := range soundCount {
		for b := range soundCount {
			if a != b {
				table[a][b] = 1
			}
		}
	}
	for pair, cost := range listed {
		table[pair[0]][pair[1]] = cost
	}
}

// spellingAt returns the sounds of the listed spelling that a text starts with, and its size, which is 0 for none.
func (r *rules) spellingAt(text []byte) (sounds string, size int) {
	shortest := 1
	if text[0] >= utf8.RuneSelf {
		shortest = 2
	}
	for size := min(r.longestSpelling[text[0]], len(text)); size >= shortest; size-- {
		if sounds, listed := r.spellings[string(text[:size])]; listed {
			return sounds, size
		}
	}
	return "", 0
}
