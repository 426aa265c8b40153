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

func conclude(f *findings.Study) (c conclusion) {
	ranking := f.Ranking()
	best, others := ranking[0], ranking[1:]
	name := text.Printable(best.Name)
	// Each of these holds against every other row, on the boards that the two share.
	most, fewest, ahead, highest := true, true, true, best.IsBound()
	for _, other := range others {
		pair := f.Compare(other, best)
		more, fewer := pair.BSolved > pair.ASolved, pair.BSolved == pair.ASolved && pair.Totals.Low > 1
		most, fewest, ahead = most && more, fewest && fewer, ahead && (more || fewer)
		highest = highest && (pair.Gain.Low > 0 || !other.IsBound())
		c.Against = append(c.Against, fmt.Sprintf("Against %s: %s.", text.Printable(other.Name), difference(pair)))
	}
	unsolved := !slices.ContainsFunc(ranking, func(h row) bool { return h.Solved > 0 })
	switch {
	case len(others) == 0 && best.Solved == 0:
		c.Headline = name + " solved no board within the limits."
	case len(others) == 0:
		c.Headline = fmt.Sprintf("%s solved %s, with a mean of %v nodes.", name, solvedOf(best), estimate(best.Generated, amount))
	case unsolved && highest:
		c.Headline = "No board was solved within the limits. By its mean h, " + name + " is best."
		if slices.ContainsFunc(others, func(h row) bool { return !h.IsBound() }) {
			c.Headline += " An h that may overestimate does not count."
		}
	case unsolved:
		c.Headline = "No board was solved within the limits, and no lower bound is clearly the highest. " + name + " comes first."
	case most:
		c.Headline = fmt.Sprintf("%s is best: it solved the most within the limits, %s.", name, solvedOf(best))
	case fewest:
		c.Headline = name + " is best: it needs the fewest nodes."
	case ahead:
		c.Headline = name + " is best: it solved more than each other row, or needs fewer nodes."
	default:
		c.Headline = name + " comes first, but these boards do not show it to be the best."
	}
	if best.Longer > 0 {
		c.Reservation = fmt.Sprintf(" Its answers exceed the optimum by a mean of %v.", estimate(best.Excess, decimals(2)))
		i := slices.IndexFunc(others, func(h row) bool { return h.Longer == 0 && h.Ratio.Known() })
		if i >= 0 {
			c.Reservation += fmt.Sprintf(" Of those that gave only optimal answers, %s comes first.", text.Printable(others[i].Name))
		}
	}
	return c
}

func solvedOf(h row) string {
	return fmt.Sprintf("%d of %s", h.Solved, text.Plural(h.Searched, "board"))
}

// difference words how B does against A.
func difference(c findings.Comparison) (line string) {
	boards := "on " + text.Plural(c.BothSolved, "board")
	if c.BothSolved < c.BothSearched {
		line = fmt.Sprintf("solved %d of %s, where that solved %d; ", c.BSolved, text.Plural(c.BothSearched, "board"), c.ASolved)
		boards += " that both solved"
	}
	if c.Totals.Known() {
		line += factor(c.Totals, "nodes", "fewer") + " and " + factor(c.Time, "time", "less") + ", " + boards
	}
	valued := c.AGreater + c.Equal + c.BGreater
	switch {
	case c.BothSolved > 1:
		return line
	case valued == 0:
		return line + "they have no board in common"
	case c.BothSolved == 1:
		line += "; "
	}
	return line + fmt.Sprintf("a gain in mean h of %v, on %s", estimate(c.Gain, decimals(2)), text.Plural(valued, "board"))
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
