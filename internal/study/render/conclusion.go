package render

import (
	"fmt"
	"math"
	"slices"

	"taquin/internal/stats"
	"taquin/internal/study/findings"
	"taquin/internal/text"
)

// conclusion names the best row, and sets it against each of the others. It
// claims a difference only where an interval does.
type conclusion struct {
	// Reservation is empty unless the best row pays with longer answers.
	Headline, Reservation string
	Against               []string
}

func conclude(f *findings.Findings) (c conclusion) {
	ranking := f.Ranking()
	best, others := ranking[0], ranking[1:]
	name, fewest, highest := text.Printable(best.Name), true, true
	for _, other := range others {
		pair := f.Compare(other.Name, best.Name)
		fewest, highest = fewest && pair.Totals.Low > 1, highest && pair.Gain.Low > 0
		c.Against = append(c.Against, fmt.Sprintf("Against %s: %s.", text.Printable(other.Name), difference(best, other, pair)))
	}
	switch {
	case len(others) == 0 && best.Solved == 0:
		c.Headline = name + " solved no board within the limits."
	case len(others) == 0:
		c.Headline = fmt.Sprintf("%s solved %s, with a mean of %v nodes.", name, solvedOf(best), estimate(best.Generated, amount))
	case best.Solved == 0 && highest:
		c.Headline = "No board was solved within the limits. By its mean h, " + name + " is best."
	case best.Solved == 0:
		c.Headline = "No board was solved within the limits, and no mean h is clearly the highest. " + name + " comes first."
	case best.Solved*others[0].Searched > others[0].Solved*best.Searched:
		c.Headline = fmt.Sprintf("%s is best: it solved the most within the limits, %s.", name, solvedOf(best))
	case fewest:
		c.Headline = name + " is best: it needs the fewest nodes."
	default:
		c.Headline = name + " comes first by its nodes, but these boards do not show it to be the best."
	}
	if best.Longer > 0 {
		c.Reservation = fmt.Sprintf(" Its answers exceed the optimum by a mean of %v moves.", estimate(best.Excess, decimals(2)))
		if i := slices.IndexFunc(others, func(h findings.Summary) bool { return h.Longer == 0 && h.Ratio.Known() }); i >= 0 {
			c.Reservation += fmt.Sprintf(" Of those that gave only optimal answers, %s comes first.", text.Printable(others[i].Name))
		}
	}
	return c
}

func solvedOf(h findings.Summary) string {
	return fmt.Sprintf("%d of %s", h.Solved, text.Plural(h.Searched, "board"))
}

// difference words a comparison of other to best.
func difference(best, other findings.Summary, c findings.Comparison) (line string) {
	boards := "on " + text.Plural(c.BothSolved, "board")
	if best.Limited+other.Limited > 0 {
		line, boards = fmt.Sprintf("solved %s, where that solved %d; ", solvedOf(best), other.Solved), boards+" that both solved"
	}
	if c.Totals.Known() {
		line += factor(c.Totals, "nodes", "fewer") + " and " + factor(c.Time, "time", "less") + ", " + boards
	}
	switch valued := c.AGreater + c.Equal + c.BGreater; {
	case c.BothSolved > 1:
		return line
	case valued == 0:
		return line + "they have no board in common"
	case c.BothSolved == 1:
		line += "; "
		fallthrough
	default:
		return line + fmt.Sprintf("a gain in mean h of %v, on %s", estimate(c.Gain, decimals(2)), text.Plural(valued, "board"))
	}
}

// factor words a ratio of the other's effort to the best's.
func factor(ratio stats.Estimate, noun, less string) string {
	switch {
	case math.IsNaN(ratio.Low):
		return fmt.Sprintf("a ratio of %v in %s", estimate(ratio, amount), noun)
	case ratio.Low > 1:
		return fmt.Sprintf("%v times %s %s", estimate(ratio, amount), less, noun)
	case ratio.High < 1:
		return fmt.Sprintf("%v times more %s", estimate(stats.Estimate{Value: 1 / ratio.Value, Low: 1 / ratio.High, High: 1 / ratio.Low}, amount), noun)
	}
	return fmt.Sprintf("no clear difference in %s (a ratio of %v)", noun, estimate(ratio, amount))
}
