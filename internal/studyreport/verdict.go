package studyreport

import (
	"fmt"

	"taquin/internal/findings"
	"taquin/internal/report"
	"taquin/internal/stats"
)

// verdict sets each heuristic against the first, in a sentence.
type verdict struct {
	Name, Text string
}

func verdicts(f *findings.Findings) (list []verdict) {
	for _, c := range f.Comparisons {
		if c.A != f.Heuristics[0].Name || !c.Totals.Known() {
			continue
		}
		text := factor(c.Totals, "nodes", "fewer") + ", and " + factor(c.Time, "time", "less")
		if c.BothSolved < f.Boards {
			text += fmt.Sprintf(", on the %s that both solved", report.Plural(c.BothSolved, "board"))
		}
		list = append(list, verdict{report.Printable(c.B), text + "."})
	}
	return list
}

// factor words a ratio of the first's effort to the other's. It claims a difference only if the interval does.
func factor(ratio stats.Estimate, noun, less string) string {
	switch {
	case ratio.Low > 1:
		return fmt.Sprintf("%s times %s %s", amount(ratio.Value), less, noun)
	case ratio.High < 1:
		return fmt.Sprintf("%s times more %s", amount(1/ratio.Value), noun)
	}
	return "no clear difference in " + noun
}
