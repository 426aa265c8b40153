package boardtext

import (
	"regexp"
	"strings"
)

// markup lists how terminals, LaTeX, HTML and Markdown write what plain text has signs for.
var markup = []struct {
	pattern *regexp.Regexp
	plain   string
}{
	{regexp.MustCompile("\x1b\\[[0-9;]*m"), ""},
	{regexp.MustCompile(`\\\\(\[\w+\])?|\\cr\b|</tr>|<br ?/?>`), "/"},
	{regexp.MustCompile(`^\s*<!--(.*)-->\s*$`), "# $1"},
	{regexp.MustCompile(`\\([_*#.-])`), "$1"},
	{regexp.MustCompile(`\\begin\{(\w*matrix|array|tabular)\*?\}(\{[^{}]*\})?|<table[^<>]*>`), "["},
	{regexp.MustCompile(`\\end\{(\w*matrix|array|tabular)\*?\}|</table>`), "]"},
	{regexp.MustCompile(`\\(\w*square|[Bb]ox|cdot|ast|times|bullet|emptyset|textunderscore)\b|\\h?phantom\{\w*\}`), "_"},
	{regexp.MustCompile(`\\(\w*to|implies|\w*([Rr]ight|[Dd]own)arrow)\b(\{[^{}]*\})?|&[rd][aA]rr;|[-=]&gt;|^\s*(\\/|>>+)\s*$`), "->"},
	{regexp.MustCompile(`\\(?:text\w*|math\w*|\w*section\*?|boxed)\{([^{}]*)\}`), " $1 "},
	{regexp.MustCompile(`_\{(\w*)\}`), "_$1"},
	{regexp.MustCompile(`<td[^<>]*>(&nbsp;| )*</td>`), " _ "},
	{regexp.MustCompile(`\\(left|right)[.|()\[\]]|\\[a-zA-Z]{2,}(\{[^{}]*\})?|\\[\[\](),; ]|</?(t[dhr]|tbody|pre|code|p|b)\b[^<>]*>|&nbsp;`), " "},
	{regexp.MustCompile(`:\*\*|<-+`), ":"},
}

// withoutMarkup makes a line plain. Quotation marks suggest code, whose escapes are not markup.
func withoutMarkup(line string) string {
	if !strings.ContainsAny(line, "\x1b\\<*") && !strings.Contains(line, ">>") && !(strings.Contains(line, "&") && strings.Contains(line, ";")) {
		return line
	}
	if isCode := strings.Contains(line, `"`) && !strings.Contains(line, "\x1b") && !strings.Contains(line, "<t"); !isCode {
		for _, m := range markup {
			line = m.pattern.ReplaceAllString(line, m.plain)
		}
	}
	return line
}
