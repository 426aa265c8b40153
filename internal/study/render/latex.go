package render

import (
	"fmt"
	"io"
	"strings"

	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// latexText keeps text from being read as commands. A [ or * would be taken by
// the \\ of the row before as its argument.
func latexText(line string) string {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
		`~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
		`[`, `{[}`, `]`, `{]}`, `*`, `{*}`,
	).Replace(text.Printable(line))
}

// writeLaTeX writes the main table, with each row's intervals on a line below it. It needs no package.
func writeLaTeX(w io.Writer, f *findings.Findings) error {
	var out strings.Builder
	t := mainTable(f)
	line := func(cells []string) { out.WriteString(strings.Join(cells, " & ") + " \\\\\n") }
	fmt.Fprintf(&out, "%% Taquin %s\n\\begin{table}\n\\centering\\footnotesize\n\\begin{tabular}{l%s}\n\\hline\n", latexText(f.Version), strings.Repeat("r", len(t.Header)-1))
	line(t.Header)
	out.WriteString("\\hline\n")
	for _, row := range t.Rows {
		values, intervals := make([]string, len(row)), make([]string, len(row))
		for i, c := range row {
			if values[i] = latexText(c.Text); c.Low != "" {
				intervals[i] = fmt.Sprintf(`{\tiny %s--%s}`, c.Low, c.High)
			}
		}
		line(values)
		if strings.Join(intervals, "") != "" {
			line(intervals)
		}
	}
	caption := append([]string{subtitle(f), "Small figures are 95% confidence intervals."}, caveats(f)...)
	fmt.Fprintf(&out, "\\hline\n\\end{tabular}\n\\caption{%s}\n\\end{table}\n", latexText(strings.Join(caption, " ")))
	_, err := io.WriteString(w, out.String())
	return err
}
