package notepage

import "github.com/placegate/placegate/stages/internal/publication"

// index is what the script searches of one list. Nested areas repeat the same cells and every note the same method, so
// each text is held once.
type index struct {
	Texts []string     `json:"texts"`
	Notes []indexEntry `json:"notes"`
}

type indexEntry struct {
	card
	Topics []string `json:"topics,omitempty"`
	Places int32    `json:"places,omitempty"`
	// Body gives the text of its blocks, as positions in Texts.
	Body []int `json:"body"`
}

func searchIndex(notes []*Note) ([]byte, error) {
	content := index{Texts: []string{}}
	positions := map[string]int{}
	// lastUse keeps a text from coming twice in one note. It holds the number of a note, from 1.
	var lastUse []int
	for i, note := range notes {
		entry := indexEntry{card: cardOf(note), Topics: note.Document.Topics, Places: note.Places, Body: []int{}}
		for _, text := range searchedTexts(note) {
			at, known := positions[text]
			if !known {
				at = len(content.Texts)
				positions[text], content.Texts, lastUse = at, append(content.Texts, text), append(lastUse, 0)
			}
			if lastUse[at] != i+1 {
				lastUse[at], entry.Body = i+1, append(entry.Body, at)
			}
		}
		content.Notes = append(content.Notes, entry)
	}
	return publication.Encode(content)
}

// searchedTexts leaves out what a note of places says about itself. Its questions would make "wifi" find the very
// notes that know of none, and its coverage and method would make "website" or "chain" find them all.
func searchedTexts(note *Note) []string {
	var texts []string
	ofPlaces := note.Document.Extensions[publication.CoverageHint] != nil
	for _, block := range note.Document.Shown() {
		if !ofPlaces || block.ID == publication.PlacesBlock {
			texts = append(texts, block.Texts()...)
		}
	}
	return texts
}
