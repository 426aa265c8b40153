package render

import (
	"fmt"

	"taquin/internal/stats"
	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// conclusion sets each heuristic against the first, in a sentence.
type conclusion struct {
	Name, Text string
}

func conclusions(f *findings.Findings) (list []conclusion) {
	for _, c := range f.Comparisons {
		if c.A != f.Heuristics[0].Name || !c.Totals.Known() {
			continue
		}
		line := factor(c.Totals, "nodes", "fewer") + ", and " + factor(c.Time, "time", "less")
		if c.BothSolved < f.Boards {
			line += fmt.Sprintf(", on the %s that both solved", text.Plural(c.BothSolved, "board"))
		}
		list = append(list, conclusion{text.Printable(c.B), line + "."})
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
