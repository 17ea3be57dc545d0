package robots

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAllows(t *testing.T) {
	const all = "User-agent: *\n"
	for _, test := range []struct {
		name, file string
		// allowed and refused list paths.
		allowed, refused string
	}{
		{"empty", "", "/ /a", ""},
		{"all", all + "Disallow: /", "/robots.txt", "/ /a"},
		{"an empty rule", all + "Disallow:", "/a", ""},
		{"a prefix, with its case", all + "Disallow: /plans", "/Plans /x/plans", "/plans /plans/1 /plans.pdf"},
		{"the longest wins", all + "Allow: /a/\nDisallow: /a/b\nAllow: /a/b/c", "/a/x /a/b/c", "/a/b"},
		{"allow wins a tie", all + "Disallow: /a\nAllow: /a", "/a", ""},
		{"wildcards start at the root", all + "Disallow: /old*/plans", "/x/old/plans", "/old/plans /old1/2/plans/3"},
		{"the end", all + "Disallow: /*.pdf$\nDisallow: /a$", "/b.pdf?v=1 /ab", "/b.pdf /b.pdf.pdf /a"},
		{"the query", all + "Disallow: /*?sort=", "/list?page=2", "/list?sort=price"},
		{"escapes", all + "Disallow: /برج\nDisallow: /%62az\nDisallow: /a%2fb", "/a/b", "/%D8%A8%d8%b1%D8%AC /baz /b%61z /a%2Fb"},
		{"escaped wildcards", all + "Disallow: /a-%2A\nDisallow: /b-%24", "/a-x /b-", "/a-* /b-$"},
		{"our group replaces the common one", all + "Disallow: /\nUser-agent: PlaceGate/2\nDisallow: /a", "/b", "/a"},
		{"our empty group", all + "Disallow: /\n\nUser-agent: placegate", "/a", ""},
		{"our groups add up", "user-agent: placegate\ndisallow: /a\nuser-agent: x\nuser-agent: placegate\ndisallow: /b", "/c", "/a /b"},
		{"names are whole", "User-agent: place\nUser-agent: placegate-x\nDisallow: /", "/a", ""},
		{"other records part no group", "User-agent: placegate\nSitemap: /s\nCrawl-delay: 1\n\nUser-agent: x\nDisallow: /", "", "/a"},
		{"rules before any group", "Disallow: /a\n" + all + "Disallow: /b", "/a", "/b"},
		{"as editors save it", "\uFEFFUser-Agent : * # all\rCrawl-delay: soon\r\n<p>\n\tDISALLOW:/a # no", "/b", "/a"},
		{"beyond the limit", all + "Disallow: /a\n" + strings.Repeat("#\n", MaxBytes) + "Disallow: /b", "/b", "/a"},
		{"many wildcards", all + "Disallow: /" + strings.Repeat("*a", 500) + "b", "/" + strings.Repeat("a", 2000), ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			rules := Parse(test.file, "placegate")
			for path := range strings.FieldsSeq(test.allowed) {
				if !rules.Allows(path) {
					t.Errorf("%s is refused", path)
				}
			}
			for path := range strings.FieldsSeq(test.refused) {
				if rules.Allows(path) {
					t.Errorf("%s is allowed", path)
				}
			}
		})
	}
}

func TestExtensions(t *testing.T) {
	const file = "User-agent: x\nCrawl-delay: 9\nDisallow: /\nSitemap: https://a.example/s.xml\nUser-agent: *\nCrawl-delay: 2.5\n"
	rules := Parse(file, "placegate")
	if rules.Delay != 2500*time.Millisecond || !slices.Equal(rules.Sitemaps, []string{"https://a.example/s.xml"}) {
		t.Errorf("got %+v", rules)
	}
}
