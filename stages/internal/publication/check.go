package publication

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// The limits that only Check needs.
const (
	maxTitleLength    = 200
	maxSentenceLength = 1000
	maxHeadingLength  = 100
	maxUnitLength     = 60
	maxRows           = 100
)

// checker gathers the violations of one document.
type checker struct {
	violations       []Violation
	evidence, blocks map[string]bool
}

// Check returns the rules of content that a document breaks: lengths, counts, links, and ids that must be unique or known.
// Its shape is the schema's concern, which costs a hundred times as much, so a writer of fixed shapes needs only this.
func (d *Document) Check() []Violation {
	c := checker{evidence: map[string]bool{}, blocks: map[string]bool{}}
	if extensions, err := Encode(d.Extensions); err != nil || len(bytes.TrimSpace(extensions)) > MaxExtensionBytes {
		c.fail("$.extensions", "extensions may take at most %d bytes", MaxExtensionBytes)
	}
	c.text(d.Reason, maxSentenceLength, "$.reason")
	c.text(d.Title, maxTitleLength, "$.title")
	c.text(d.Summary, maxSentenceLength, "$.summary")
	for i, topic := range d.Topics {
		c.text(topic, MaxTopicLength, "$.topics[%d]", i)
	}
	if d.Origin != nil {
		c.text(d.Origin.Statement, maxSentenceLength, "$.origin.statement")
		c.text(d.Origin.RepresentedEntity, maxTitleLength, "$.origin.representedEntity")
	}
	c.checkEvidence(d.Evidence)
	c.checkBlocks(d.Blocks, "$.blocks")
	return c.violations
}

func (c *checker) fail(path, format string, values ...any) {
	c.violations = append(c.violations, Violation{path, fmt.Sprintf(format, values...)})
}

// text checks a length. The path is a format, since few texts fail.
func (c *checker) text(text string, limit int, path string, indexes ...any) {
	// No character takes more units than bytes.
	if len(text) <= limit {
		return
	}
	if units := len(utf16.Encode([]rune(text))); units > limit {
		c.fail(fmt.Sprintf(path, indexes...), "this is %d UTF-16 units long, over the limit of %d", units, limit)
	}
}

const badURL = "this must be an https address with no password, of at most %d characters"

func (c *checker) checkEvidence(evidence []Evidence) {
	if len(evidence) > MaxEvidence {
		c.fail("$.evidence", "a document has at most %d pieces of evidence", MaxEvidence)
	}
	for i, item := range evidence {
		if c.evidence[item.ID] {
			c.fail(fmt.Sprintf("$.evidence[%d].id", i), "this id is used twice")
		}
		c.evidence[item.ID] = true
		if !IsURL(item.URL) {
			c.fail(fmt.Sprintf("$.evidence[%d].url", i), badURL, MaxURLLength)
		}
		c.text(item.Label, MaxLabelLength, "$.evidence[%d].label", i)
		c.text(item.Locator, maxSentenceLength, "$.evidence[%d].locator", i)
	}
}

func (c *checker) checkBlocks(blocks []Block, listPath string) {
	for i := range blocks {
		block, path := &blocks[i], fmt.Sprintf("%s[%d]", listPath, i)
		if c.blocks[block.ID] {
			c.fail(path+".id", "this id is used twice")
		} else if len(c.blocks) == MaxBlocks {
			c.fail(path, "a document has at most %d blocks, fallbacks included", MaxBlocks)
		}
		c.blocks[block.ID] = true
		if slices.ContainsFunc(block.EvidenceIDs, func(id string) bool { return !c.evidence[id] }) {
			c.fail(path+".evidenceIds", "this cites evidence that the document lacks")
		}
		c.checkContent(block, path)
		c.checkBlocks(block.Fallback, path+".fallback")
	}
}

func (c *checker) checkContent(block *Block, path string) {
	c.text(block.Text, MaxTextLength, "%s.text", path)
	c.text(block.Unit, maxUnitLength, "%s.unit", path)
	c.text(block.Alt, maxSentenceLength, "%s.alt", path)
	if block.Type == Media && !IsURL(block.URL) {
		c.fail(path+".url", badURL, MaxURLLength)
	}
	for i, point := range block.Points {
		c.text(point.Label, maxHeadingLength, "%s.points[%d].label", path, i)
	}
	for i, column := range block.Columns {
		c.text(column, maxHeadingLength, "%s.columns[%d]", path, i)
	}
	if block.Type == Table && (len(block.Rows) == 0 || len(block.Rows) > maxRows) {
		c.fail(path+".rows", "a table has from 1 to %d rows", maxRows)
	}
	if slices.ContainsFunc(block.Rows, func(row []any) bool { return len(row) != len(block.Columns) }) {
		c.fail(path+".rows", "every row must be as wide as the columns")
	}
	for i, row := range block.Rows {
		for j, cell := range row {
			if text, _ := cell.(string); len(text) > MaxCellLength {
				c.text(text, MaxCellLength, "%s.rows[%d][%d]", path, i, j)
			}
		}
	}
}

// IsURL reports whether the format takes an address, for evidence or for media.
func IsURL(address string) bool {
	// A browser takes paths that Go's parser refuses, such as one with a lone "%", so only the host is parsed.
	const scheme = "https://"
	if len(address) < len(scheme) || !strings.EqualFold(address[:len(scheme)], scheme) {
		return false
	}
	host := address[len(scheme):]
	if end := strings.IndexAny(host, "/?#"); end >= 0 {
		host = host[:end]
	}
	parsed, err := url.Parse(scheme + host)
	return err == nil && parsed.Hostname() != "" && parsed.User == nil && !strings.ContainsFunc(host, unicode.IsSpace) &&
		(len(address) <= MaxURLLength || len(utf16.Encode([]rune(address))) <= MaxURLLength)
}
