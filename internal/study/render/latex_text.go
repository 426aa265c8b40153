package render

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"taquin/internal/text"
)

// latexSigns are those that LaTeX would act on, join to the next or print as another.
// A [ or * would be taken by the \\ of the row before as its argument.
var latexSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'[': `{[}`, ']': `{]}`, '*': `{*}`, '"': `\texttt{"}`, '-': `-{}`, '`': "{}`{}", '\'': `'{}`,
	'…': `\dots{}`, '–': `--{}`, '—': `---{}`, '−': `$-$`, '×': `$\times$`, '≤': `$\le$`, '≥': `$\ge$`,
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ł': `\l{}`, 'Ł': `\L{}`,
}

// latexAccents gives the command of each combining mark.
var latexAccents = map[rune]rune{
	0x300: '`', 0x301: '\'', 0x302: '^', 0x303: '~', 0x304: '=', 0x306: 'u', 0x307: '.', 0x308: '"', 0x30a: 'r', 0x30b: 'H', 0x30c: 'v', 0x327: 'c',
}

// greekLetters are those from α to ω.
const greekLetters = `\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega`

// latexText keeps text from being read as commands, and puts a joint between its characters. It gives
// ASCII alone, since pdfLaTeX stops at most other characters: what LaTeX cannot set is shown by its code.
func latexText(line, joint string) string {
	var set []string
	for _, r := range norm.NFC.String(text.Printable(line)) {
		parts := []rune(norm.NFD.String(string(r)))
		switch {
		case latexSigns[r] != "":
			set = append(set, latexSigns[r])
		case r <= '~':
			set = append(set, string(r))
		case r >= 'α' && r <= 'ω':
			set = append(set, "$"+strings.Fields(greekLetters)[r-'α']+"$")
		case len(parts) == 2 && parts[0] <= 'z' && parts[0] >= 'A' && latexAccents[parts[1]] != 0:
			set = append(set, fmt.Sprintf(`\%c{%c}`, latexAccents[parts[1]], parts[0]))
		default:
			set = append(set, fmt.Sprintf("{[}%U{]}", r))
		}
	}
	return strings.Join(set, joint)
}

// latexBreakable is [latexText] that lets a line break inside a long word.
func latexBreakable(line string) string {
	const longWord = 12
	words := strings.Split(line, " ")
	for i, word := range words {
		words[i] = latexText(word, "")
		if len(words[i]) > longWord {
			words[i] = latexText(word, `\penalty500{}`)
		}
	}
	return strings.Join(words, " ")
}
