package render

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"taquin/internal/study/findings"
)

// longLabel is the number of characters from which the first column wraps.
const longLabel = 14

// writeLaTeX writes the main table, with each interval below its figure. It needs no package.
func writeLaTeX(w io.Writer, f *findings.Study) error {
	var out strings.Builder
	t, first := mainTable(f), "l"
	wraps := slices.ContainsFunc(t.Rows, func(row []cell) bool { return utf8.RuneCountInString(row[0].Text) > longLabel })
	if wraps {
		first = `p{0.19\linewidth}`
	}
	fmt.Fprintf(&out, "%% Taquin %s\n\\begin{table}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}\n\\begin{tabular}{%s%s}\n\\hline\n",
		latexText(f.Version, ""), first, strings.Repeat("r", len(t.Header)-1))
	line := func(cells []string) { out.WriteString(strings.Join(cells, " & ") + " \\tabularnewline\n") }
	// A heading's last word goes on a second line, to keep the table narrow.
	above, below := make([]string, len(t.Header)), make([]string, len(t.Header))
	for i, title := range t.Header {
		split := strings.LastIndex(title, " ")
		above[i], below[i] = title[:max(split, 0)], title[split+1:]
	}
	line(above)
	line(below)
	out.WriteString("\\hline\n")
	for _, row := range t.Rows {
		values := make([]string, len(row))
		for i, c := range row {
			values[i] = latexText(c.Text, "")
			if c.Low != "" {
				values[i] = fmt.Sprintf(`\begin{tabular}[t]{@{}r@{}}%s\\[-2pt]{\tiny %s--%s}\end{tabular}`, values[i], c.Low, c.High)
			}
		}
		if wraps {
			values[0] = `\raggedright ` + latexBreakable(row[0].Text)
		}
		line(values)
	}
	notes := append([]string{"Small figures are 95% confidence intervals."}, caveats(f)...)
	fmt.Fprintf(&out, "\\hline\n\\end{tabular}\n\\par\\smallskip\n{\\raggedright %s\\par}\n\\caption{%s}\n\\end{table}\n",
		latexBreakable(strings.Join(notes, " ")), latexBreakable(subtitle(f)))
	_, err := io.WriteString(w, out.String())
	return err
}
