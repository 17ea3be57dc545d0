package finding

// Paragraphs returns a text's paragraphs, each as its sentences, with wrapped lines joined and single spaces.
func Paragraphs(text string) [][]string {
	var paragraphs [][]string
	for _, paragraph := range unwrap(linesOf(text)) {
		paragraphs = append(paragraphs, splitSentences(paragraph))
	}
	return paragraphs
}
