// Package robots reads a robots.txt as RFC 9309 says, with its common extensions Crawl-delay and Sitemap.
package robots

import (
	"fmt"
	"math"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// MaxBytes is how much of a file counts. The RFC asks for at least 500 KiB.
const MaxBytes = 512 << 10

// Rules are what a file says to one crawler. The zero value allows everything.
type Rules struct {
	// Delay is the pause that it asks for between requests.
	Delay time.Duration
	// Sitemaps are the addresses that it names.
	Sitemaps []string

	rules []rule
}

type rule struct {
	pattern string
	allow   bool
}

// productToken is the name at the start of a User-agent's value.
var productToken = regexp.MustCompile(`^(\*|[A-Za-z_-]*)`)

// Parse returns the rules of every group that names an agent, or if none does, of those for all agents.
// A line that makes no sense is passed over.
func Parse(text, agent string) Rules {
	text = strings.TrimPrefix(text[:min(len(text), MaxBytes)], "\uFEFF")
	var own, common Rules
	var sitemaps []string
	var named, forOwn, forAll, inRules bool
	for line := range strings.FieldsFuncSeq(text, func(char rune) bool { return char == '\n' || char == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		switch key {
		case "sitemap":
			sitemaps = append(sitemaps, value)
		case "user-agent":
			if inRules {
				forOwn, forAll, inRules = false, false, false
			}
			token := productToken.FindString(value)
			forOwn, forAll = forOwn || strings.EqualFold(token, agent), forAll || token == "*"
			named = named || forOwn
		case "allow", "disallow", "crawl-delay":
			// Only the RFC's own records end a group's list of agents (2.2.4).
			inRules = inRules || key != "crawl-delay"
			if forOwn {
				own.add(key, value)
			}
			if forAll {
				common.add(key, value)
			}
		}
	}
	if !named {
		own = common
	}
	own.Sitemaps = sitemaps
	return own
}

func (r *Rules) add(key, value string) {
	if key == "crawl-delay" {
		if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 && r.Delay == 0 {
			r.Delay = time.Duration(min(seconds, math.MaxInt32) * float64(time.Second))
		}
	} else if value != "" {
		r.rules = append(r.rules, rule{pattern: normalise(value), allow: key == "allow"})
	}
}

// Allows reports whether a path, with its query, may be requested. The longest rule that matches decides, and an Allow
// wins a tie.
func (r Rules) Allows(path string) bool {
	path = strings.NewReplacer("*", "%2A", "$", "%24").Replace(normalise(path))
	allowed, longest := true, 0
	for _, rule := range r.rules {
		if length := len(rule.pattern); (length > longest || length == longest && rule.allow) && matches(rule.pattern, path) {
			allowed, longest = rule.allow, length
		}
	}
	return allowed || path == "/robots.txt"
}

// matches takes each piece between wildcards at its first occurrence, so no pattern makes it backtrack.
func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	pieces := strings.Split(strings.ReplaceAll(pattern, "$", "%24"), "*")
	rest, found := strings.CutPrefix(path, pieces[0])
	if len(pieces) == 1 {
		return found && (!anchored || rest == "")
	}
	for i := 1; found && i < len(pieces)-1; i++ {
		_, rest, found = strings.Cut(rest, pieces[i])
	}
	last := pieces[len(pieces)-1]
	if anchored {
		return found && strings.HasSuffix(rest, last)
	}
	return found && strings.Contains(rest, last)
}

var escapedOrNotASCII = regexp.MustCompile(`%[0-9A-Fa-f]{2}|[^!-~]`)

// normalise writes a path as the RFC compares it: letters, digits and -._~ bare, and all else that is escaped or is not
// ASCII as escapes in upper case.
func normalise(path string) string {
	return escapedOrNotASCII.ReplaceAllStringFunc(path, func(found string) string {
		if char, err := url.PathUnescape(found); err == nil {
			found = char
		}
		if url.QueryEscape(found) == found {
			return found
		}
		return "%" + strings.ReplaceAll(fmt.Sprintf("% X", found), " ", "%")
	})
}
