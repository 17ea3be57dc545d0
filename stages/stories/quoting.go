package stories

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// ownWords leaves out a message's signature, and what it quotes unless that is all that it says. A forward has its matter
// put before its covering note.
func ownWords(subject, body string) string {
	const fewestOwnBytes = 40
	lines := strings.Split(strings.ReplaceAll(body, "\r\n", "\n"), "\n")
	var own, quoted []string
	var isSigned, isBelowHeader bool
	for at := 0; at < len(lines); at++ {
		line := lines[at]
		switch length := headerLength(lines[at:]); {
		case length > 0:
			at, isSigned, isBelowHeader = at+length-1, false, true
		case unquoted(line) == "-- ":
			isSigned = true
		case isSigned || isAttribution(lines[at:]):
		case isBelowHeader || strings.HasPrefix(line, ">"):
			quoted = append(quoted, unquoted(line))
		default:
			own = append(own, line)
		}
	}
	note, matter := strings.Join(own, "\n"), strings.Join(quoted, "\n")
	label := prose.NewSentence(subject)
	if prose.InAnyLanguage(prose.Forward, label.Folded(0)) || len(strings.TrimSpace(note)) < fewestOwnBytes {
		return matter + "\n\n" + note
	}
	return note
}

func unquoted(line string) string {
	return strings.TrimLeft(line, "> ")
}

// headerLength counts the lines of any "From: … Subject: …" that a mail program has put above an earlier message.
func headerLength(lines []string) int {
	const longestHeader, longestLabel = 12, 16 // lines, bytes
	labelOf := func(line string) string {
		label, _, found := strings.Cut(unquoted(line), ":")
		if !found || len(label) > longestLabel {
			return ""
		}
		sentence := prose.NewSentence(label)
		return sentence.Folded(0)
	}
	if !prose.InAnyLanguage(prose.HeaderFrom, labelOf(lines[0])) {
		return 0
	}
	header := lines[:min(len(lines), longestHeader)]
	length := 1 + slices.IndexFunc(header, func(line string) bool { return prose.InAnyLanguage(prose.HeaderSubject, labelOf(line)) })
	if length == 0 {
		return 0
	}
	// Further fields may follow the subject, up to an empty line.
	for length < len(header) && labelOf(header[length]) != "" {
		length++
	}
	return length
}

// isAttribution reports a first line that only leads in to an earlier message: "On Monday, Ann wrote:" or "--- Forwarded ---".
func isAttribution(lines []string) bool {
	const reach = 3
	line := strings.TrimSpace(lines[0])
	if !strings.HasSuffix(line, ":") && !strings.HasSuffix(line, "--") {
		return false
	}
	for at := 1; at < min(len(lines), reach); at++ {
		if strings.TrimSpace(lines[at]) != "" {
			return strings.HasPrefix(lines[at], ">") || headerLength(lines[at:]) > 0
		}
	}
	return false
}
