package data

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

// markup lists, in order, how terminals, LaTeX, HTML, Markdown and code write what plain text has one sign for.
// A rule is tried only on a line that has one of its signs.
var markup = []struct{ signs, pattern, plain string }{
	{"\x1b", "\x1b\\[[0-9;]*m", ""},
	{`\<`, `\\\\(\[\w+\])?|\\cr\b|</tr>|<br ?/?>`, "/"},
	{`\`, `\\([_*#.-])`, "$1"},
	{`\<`, `\\begin\{(\w*matrix|array|tabular)\*?\}(\{[^{}]*\})?|<table[^<>]*>`, "["},
	{`\<`, `\\end\{(\w*matrix|array|tabular)\*?\}|</table>`, "]"},
	{`\<`, `\\(\w*square|[Bb]ox|cdot|ast|times|bullet|emptyset)\b|\\h?phantom\{\w*\}|<td[^<>]*>(&nbsp;| )*</td>`, " _ "},
	{`\&`, `\\(\w*to|implies|\w*([Rr]ight|[Dd]own)arrow)\b(\{[^{}]*\})?|&[rd][aA]rr;|[-=]&gt;`, "->"},
	{`\`, `\\(?:text\w*|math\w*|\w*section\*?|boxed)\{([^{}]*)\}`, " $1 "},
	{`\<>&`, `\\(left|right)[.|()\[\]]|\\[a-zA-Z]{2,}(\{[^{}]*\})?|\\[\[\](),; ]|</\w+>|<(t[dhr]|tbody|pre|code|p|b|h\d|li)\b[^<>]*>|&nbsp;|^> `, " "},
	{`/-.:`, `\b\d\d?[/.-]\d\d?[/.-](19|20)\d\d\b|\b(19|20)\d\d[/.-]\d\d?[/.-]\d\d?\b|\b\d\d?:\d\d(:\d\d)?($| ?[AaPp][Mm])|https?://[^\s#]*#?`, " "},
	{`/%`, `//|%|/\* *(\pL[^*]*)\*/\s*$`, "##$1"},
	{`*`, `/\* *\pL[^*]*\*/|\*\*(\w+:?|\pL[\w ]*:?)\*\*`, " $1 "},
	{`#`, `#(DIV|N/A|REF|VALUE|NAME|NUM)(/0)?[!?]?($|[\s,;|])`, "error$3"}, // of a spreadsheet
	{`(`, `(goal: \w+) \((\d[\d /*=]+)\)$`, "$1; goal: $2"},                // as solve writes it
	{`#`, `#(2A)?\(|\b(\pL+) #(\d+\s*(:|$))|^\s*#(\d+:)`, "$2 $3$5"},
	{`[`, `\bfinal (?:static )?(\w+\[)|: *\[\w+; *\d+\]`, "$1"},
	{`<←`, `(\d) *(←|<-+) *(\d)`, "$1 backwards $3"},
	{`-`, `(\pL{3}) - (\d)|--(start|goal)\b`, "$1$3: $2"},
	{`.`, `^(.*)\.reshape\(+(\d+), *(\d+)\)+`, "${3}x${2}: $1"},
	{`[`, `^[^=\[]*\[(\d+)\]\[(\d+)\] *=`, "${2}x${1}: $0"},
	{`[`, `(\w)(\[\s*[\w.]*,?[\w.]*\s*\])+|(\[\d*\])+(\pL)`, "$1 $4"},
	{`[`, `\[ *([^\s\[\],;/|"']{1,2}) *\]|\[ +\]`, "|$1 "},
	{`=<:`, `(^\s*\pL+|\b[A-Za-z_]\w*[a-z_]\w*|\b[a-z]\w*|['"}])=>?([^=]|$)|(\pL\w*|['"}]) +(:?=|<-+|=>['"\[ ]*\B)([^=>]|$)|:-( |$)`, "$1$3:$2$5"},
	{">v\\→⇒⇨⟶⟹↦↓⇓⇩⬇⭢⮕▼▶➔➜➡", `(--|==)[\w ]{1,20}(--|==)>|[-=~–—─]+>+|[→⇒⇨⟶⟹↦↓⇓⇩⬇⭢⮕▼▶➔➜➡]\x{fe0f}?|^\s*(\\/|>>+|v)\s*$`, "\x01"},
	{`;-`, `^\s*(?:;+( *\(.*| [^;]{4,}$)|-- +(\pL\pL|[\[(]|.*\b0\b))`, "## $1$2"}, // comments of Lisp, Lua and Haskell
	{`t`, `([\d\])]) (?:in)?to ([\d\[(]+[\d ,]{4})`, "$1\x01$2"},
	{`.)`, `^\s*(\d+)(?:\) |\. +(\d+[ ,]|\d{4}))`, "$1: $2"},
	{`'"/`, `'\s*'|"\s*"|(?i)\bn/a\b`, "_"},
	{`"`, `^\s*"([^"]*\pL[^"]*)"\s*[,;\t]\s*("?\d)`, "$1: $2"},
	{`.`, `\b(\w*0\w*)\.\s*$`, "$1"},
	{`-*•`, `^\s*[-*•] +([\[(]|\pL\w*:|[1-9][\d ,/]*\b0\b|0 |\d{9})`, "$1"},
	{`-=+_*~`, `^[\s|:+=~-]*(--|==|~~|- -)[\s|:+=~-]*$|[-=~]{3,}\s|\s[-=~]{3,}|^[*_]{7,}$`, " "},
}

var (
	patterns = sync.OnceValue(func() (compiled []*regexp.Regexp) { // most runs need none
		for _, rule := range markup {
			compiled = append(compiled, regexp.MustCompile(rule.pattern))
		}
		return compiled
	})
	dashed      = regexp.MustCompile(`^\s*(\w\d?(-[\w*]\d?){2,}|\w{3}-\w{3}-\w{3})\s*$`)
	longString  = regexp.MustCompile(`"([^",]{9,}|(?:\d+,){8}[^"]+)"|'([^',]{9,})'`)
	twoCells    = regexp.MustCompile(`\d[\s,;./'"]+[\d_#]|\d{6}|[\[{]|\('`)
	punctuation = strings.NewReplacer("(", "[", "{", "[", "【", "[", ")", "]", "}", "]", "】", "]", "&", ",", "、", ",", "､", ",",
		"│", "|", "┃", "|", "║", "|", "┆", "|", "¦", "|",
		`"`, " ", "'", " ", "`", " ", "$", " ", "<", " ", ">", " ", `\`, " ", "“", " ", "”", " ", "\u00a0", " ")
)

// arrowSign stands for every kind of arrow in a plain line.
const arrowSign = '\x01'

// isPlain spares the rules nearly all lines of a long input: names and numbers, with commas or spaces.
func isPlain(line string) bool {
	hasLetter, hasBracket := false, false
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case '0' <= c && c <= '9', c == ' ', c == ',', c == '\t':
		case c == '/' && i > 0 && line[i-1] <= '9' && line[i-1] != '/' && strings.ContainsFunc(line[i:min(i+4, len(line))], partsCells): // a row's end, and no date
		case c == '[', c == ']':
			hasBracket = true
		case 'a' <= c|0x20 && c|0x20 <= 'z', strings.HasPrefix(line[i:], ": "):
			hasLetter = true
		default:
			return false
		}
	}
	if hasLetter {
		return !hasBracket && !strings.Contains(line, "to ") && strings.TrimSpace(line) != "v"
	}
	return !hasBracket || strings.Contains(line, ",")
}

func partsCells(r rune) bool { return r == ' ' || r == ',' }

// plain writes a line with one sign for each thing. inList says that a bracket is open.
func plain(line string, inList bool) string {
	if isPlain(line) {
		return line
	}
	line = width.Fold.String(line)
	if inList { // a semicolon there parts rows, even where it starts the line as a comment would
		line = strings.Replace(line, "; ", ";", 1)
	}
	for i, rule := range markup {
		if strings.ContainsAny(line, rule.signs) {
			line = patterns()[i].ReplaceAllString(line, rule.plain)
		}
	}
	if strings.Contains(line, "-") && dashed.MatchString(line) {
		line = strings.ReplaceAll(line, "-", " ")
	}
	if strings.ContainsAny(line, `"'`) && (inList || strings.Contains(line, "[")) {
		line = longString.ReplaceAllString(line, "[$1$2]")
	}
	if !inList && strings.ContainsAny(line, "()") && !twoCells.MatchString(line) { // the brackets of a sentence
		line = strings.ReplaceAll(strings.ReplaceAll(line, "(", " "), ")", " ")
	}
	return punctuation.Replace(line)
}
