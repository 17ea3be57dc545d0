package market

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/jobs/internal/manual"
)

// keysOf lists the dotted path of every key within a type.
func keysOf(value reflect.Type, prefix string) (keys []string) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return keysOf(value.Elem(), prefix)
	case reflect.Struct:
		for key, field := range fieldsOf(value) {
			keys = append(append(keys, prefix+key), keysOf(field, prefix+key+".")...)
		}
	}
	return keys
}

var (
	keyRow     = regexp.MustCompile("(?m)^\\| (`[a-z_][^|]*)\\|.*")
	linkedPage = regexp.MustCompile(`\]\(([\w-]+\.md)`)
	keyWord    = regexp.MustCompile(`[a-z0-9_]+`)
	codeSpan   = regexp.MustCompile("`[^`]+`")
)

func TestEveryKeyIsInItsRowOfTheManualOrOnAPageThatTheRowLinksTo(t *testing.T) {
	pages, err := manual.Read("../../..")
	if err != nil {
		t.Fatal(err)
	}
	code, index := map[string]string{}, ""
	for _, page := range pages {
		code[page.Path] = strings.Join(page.Spans, " ")
		for _, block := range page.Blocks {
			if block.Language == "yaml" {
				code[page.Path] += " " + block.Text
			}
		}
		if page.Path == "docs/configuration.md" {
			index = page.Source
		}
	}

	described := map[[2]string]bool{}
	keys := keysOf(reflect.TypeFor[Config](), "")
	for _, row := range keyRow.FindAllStringSubmatch(index, -1) {
		text := strings.Join(codeSpan.FindAllString(row[0], -1), " ")
		for _, link := range linkedPage.FindAllStringSubmatch(row[0], -1) {
			text += " " + code["docs/"+link[1]]
		}
		for _, span := range codeSpan.FindAllString(row[1], -1) {
			key := strings.Trim(span, "`")
			if !slices.Contains(keys, key) {
				t.Errorf("docs/configuration.md has a row for %s, which is no key", key)
			}
			section, _, _ := strings.Cut(key, ".")
			for _, word := range keyWord.FindAllString(text, -1) {
				described[[2]string{section, word}] = true
			}
		}
	}
	slices.Sort(keys)
	for _, key := range keys {
		path := strings.Split(key, ".")
		if !described[[2]string{path[0], path[len(path)-1]}] {
			t.Errorf("%s is neither in its row of docs/configuration.md, nor on a page that the row links to", key)
		}
	}
}
