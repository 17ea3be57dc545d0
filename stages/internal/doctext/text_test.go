package doctext

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/htmlindex"
)

func TestTextIsReadInItsCharset(t *testing.T) {
	const (
		french   = "Le café déménage à l’été"
		arabic   = "أعلنت الشركة اليوم عن إطلاق برج سكني جديد في وسط المدينة، ومن المقرر أن يتم تسليم الوحدات في العام المقبل"
		russian  = "Компания объявила о начале строительства нового жилого дома в центре города"
		japanese = "駅の近くに新しいマンションが建設されることになりました"
	)
	for _, test := range []struct{ text, saved, header, meta string }{
		{french, "utf-8", "", ""},
		{french, "windows-1252", "", ""},
		{french, "utf-8", "iso-8859-1", "iso-8859-1"},
		{french, "windows-1252", "utf-8", "utf-8"},
		{french, "utf-16le", "", "utf-16"},
		{arabic, "windows-1256", "windows-1256", "windows-1251"},
		{arabic, "windows-1256", "iso-8859-1", "windows-1256"},
		{arabic, "windows-1256", "no-such", ""},
		{russian, "koi8-r", "", "koi8-r"},
		{russian, "windows-1251", "", ""},
		{japanese, "shift_jis", "", ""},
		{japanese, "iso-2022-jp", "iso-2022-jp", ""},
	} {
		charset, _ := htmlindex.Get(test.saved)
		page, err := charset.NewEncoder().String(`<html><meta charset="` + test.meta + `"><p>` + test.text)
		if err != nil {
			t.Fatal(err)
		}
		got, err := shared.Read(t.Context(), Input{Bytes: []byte(page), MediaType: "text/html; charset=" + test.header})
		if err != nil || got.Text != test.text {
			t.Errorf("%+v: got %q, %v", test, got.Text, err)
		}
	}
}

func TestPlainTextAndMarkdown(t *testing.T) {
	links := []string{"https://a.example/x"}
	for _, test := range []struct {
		input Input
		want  Content
	}{
		{
			Input{Bytes: []byte("\ufeffa <b> c\r\nSee https://a.example/x.\r\n"), Name: "NOTE.TXT"},
			Content{MediaType: "text/plain", Text: "a <b> c\nSee https://a.example/x.", Links: links, AllLinks: links},
		},
		{
			Input{Name: "a.md", Bytes: []byte("---\ndate: 2026-06-12\n---\n# Alder\n**96** [homes](https://a.example/x)\nMon 9-5<!-- no -->\n\n" +
				"| Type | Homes |\n|---|---|\n| Studio | 9 |\n")},
			Content{
				MediaType: "text/markdown", Title: "Alder", Text: "Alder\n\n96 homes\nMon 9-5\n\nType\tHomes\nStudio\t9", Links: links, AllLinks: links,
				LinkText: map[string]string{links[0]: "homes"}, Published: time.Date(2026, 6, 12, 0, 0, 0, 0, time.UTC),
			},
		},
		{
			Input{Name: "a.md", Bytes: []byte(strings.Repeat("[a](", 9000))},
			Content{MediaType: "text/markdown", Text: strings.Repeat("[a](", 9000)},
		},
	} {
		if difference := cmp.Diff(test.want, read(t, test.input)); difference != "" {
			t.Errorf("%s:\n%s", test.input.Name, difference)
		}
	}
}
