package text

import (
	"strings"
	"unicode"
)

// Printable replaces the characters by which a user's text could steer a terminal or start a line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// PrintableLines is [Printable] for a message that may have several lines.
func PrintableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

const formulaSigns = "=+-@"

// Cell makes a user's text safe for a CSV file: an apostrophe keeps a spreadsheet
// from running it as a formula. One also goes after each separator that a formula
// follows. Quotes would not do: a spreadsheet that splits at another separator
// than the comma takes them for part of the text.
func Cell(text string) string {
	text = Printable(text) // which leaves no tab
	if !strings.ContainsAny(text, formulaSigns) {
		return text
	}
	var safe strings.Builder
	for text != "" {
		end := strings.IndexAny(text, ",;|") + 1
		if end == 0 {
			end = len(text)
		}
		start := strings.TrimLeftFunc(text[:end], func(r rune) bool { return r == '"' || unicode.IsSpace(r) })
		if start != "" && strings.ContainsRune(formulaSigns, rune(start[0])) {
			safe.WriteByte('\'')
		}
		safe.WriteString(text[:end])
		text = text[end:]
	}
	return safe.String()
}
