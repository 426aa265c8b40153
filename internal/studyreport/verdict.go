package studyreport

import (
	"fmt"

	"taquin/internal/findings"
	"taquin/internal/report"
	"taquin/internal/stats"
)

// verdict sets each heuristic against the first, in a sentence.
func verdict(f *findings.Findings) (lines []string) {
	for _, c := range f.Comparisons {
		if c.A != f.Heuristics[0].Name || !c.Totals.Known() {
			continue
		}
		lines = append(lines, report.Printable(fmt.Sprintf("Against %s, %s takes %s and %s, on the %s that both solved.",
			c.A, c.B, factor(c.Totals, "fewer nodes", "more nodes", "number of nodes"), factor(c.Time, "less time", "more time", "time"),
			report.Plural(c.BothSolved, "board"))))
	}
	return lines
}

// factor words a ratio of the first's effort to the other's. It claims a difference only if the interval does.
func factor(ratio stats.Estimate, less, more, noun string) string {
	switch {
	case ratio.Low > 1:
		return amount(ratio.Value) + " times " + less
	case ratio.High < 1:
		return amount(1/ratio.Value) + " times " + more
	}
	return "no clearly different " + noun
}
