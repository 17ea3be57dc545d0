package passages

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestPassagesEndWithSentences(t *testing.T) {
	for _, test := range []struct{ name, sentence, ending string }{
		{"English", "Mr. Hale of the U.S. embassy spoke for approx. six hours at the pier. ", "pier."},
		{"a quotation", `She said: "The ferry will not run tonight." `, `tonight."`},
		{"Arabic", "هل افتتح المجلس البلدي المكتبة الجديدة صباح اليوم؟ ", "اليوم؟"},
		{"Japanese", "市議会は「新しい図書館を開きます。」", "。」"},
		{"paragraphs", "A heading with no stop\nand a second line\n\n", "line"},
		{"no stops", "harbour ", "harbour"},
	} {
		all := Split(strings.Repeat(test.sentence, 200))
		for _, passage := range all[:len(all)-1] {
			if !strings.HasSuffix(passage.Text, test.ending) || len(passage.Text) < 440 || len(passage.Text) > 560 {
				t.Fatalf("%s: a passage of %d bytes is %q", test.name, len(passage.Text), passage.Text)
			}
		}
	}
}

func TestPassagesLoseOnlySpace(t *testing.T) {
	pieces := rapid.SampledFrom([]string{" ", "\n\n", "\u00a0", ". ", "Word", "é", "e\u0301", "語。", "مرحبا", strings.Repeat("語", 300)})
	rapid.Check(t, func(t *rapid.T) {
		text, end := strings.Join(rapid.SliceOfN(pieces, 0, 200).Draw(t, "pieces"), ""), 0
		for _, passage := range Split(text) {
			if passage.Text == "" || passage.Text != text[passage.Start:passage.End] || strings.TrimSpace(text[end:passage.Start]) != "" {
				t.Fatalf("%+v does not follow the byte %d", passage, end)
			}
			if !utf8.ValidString(passage.Text) || len(passage.Text) > longest {
				t.Fatalf("%q is cut badly", passage.Text)
			}
			end = passage.End
		}
		if strings.TrimSpace(text[end:]) != "" {
			t.Fatalf("%q is lost", text[end:])
		}
	})
}
