package review

import (
	"bufio"
	"fmt"
	"strconv"

	"taquin/internal/app/report"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
)

func (r Report) writeText(out *bufio.Writer) {
	out.WriteString(report.Heading("", r.Question))
	how := "given"
	if r.Detected {
		how = "detected"
	}
	fmt.Fprintf(out, "notation: %s, as %s: %s\n", r.Notation, how, report.Key(r.Notation))

	o, v, end := r.object(), r.Verdict, r.Game.Show(r.End)
	moves := report.Extent(r.Game, r.Board, r.Moves)
	if r.Game.Has(rules.Costs) {
		moves = text.Plural(len(r.Moves), "move") + " of " + report.Amount(r.Game, r.cost())
	}
	switch {
	case r.Illegal != nil:
		fmt.Fprintf(out, "%v\nthe board is then %v\n", r.Illegal, end)
		return
	case r.Verdict == nil:
		fmt.Fprintf(out, "%s: %s\n", o.Status, o.Message)
		return
	case o.ReachesGoal:
		fmt.Fprintf(out, "the goal is reached in %s\n", moves)
	case o.Remaining != nil:
		fmt.Fprintf(out, "the goal is not reached: after %s the board is %v, which needs %s more\n", moves, end, r.units(v.Left))
	default:
		fmt.Fprintf(out, "the goal is not reached: after %s the board is %v\n", moves, end)
	}
	switch {
	case o.Optimal:
		fmt.Fprintln(out, "that is optimal")
	case o.Wasted != nil:
		fmt.Fprintf(out, "the optimum is %s, and %s were wasted\n", report.Amount(r.Game, v.Optimum), r.units(r.cost()+v.Left-v.Optimum))
	case o.OptimalCost != nil:
		fmt.Fprintf(out, "the optimum is %s\n", report.Amount(r.Game, v.Optimum))
	default:
		fmt.Fprintf(out, "the optimum is unknown, but at least %s\n", report.Amount(r.Game, v.LowerBound))
	}
	if v.Stages != nil {
		r.writeStages(out)
	} else {
		r.writeMistakes(out)
	}
}

func (r Report) units(n int) string { return rules.Exact(n, r.Game.Scale) }

func (r Report) writeMistakes(out *bufio.Writer) {
	if r.Verdict.Unjudged > 0 {
		fmt.Fprintf(out, "not judged up to move %d: %s\n", r.Verdict.Unjudged, r.Verdict.Reason)
	}
	name := func(step puzzle.Path, tile int) string {
		if r.Notation == puzzle.NotationNumbers {
			return "tile " + strconv.Itoa(tile)
		}
		return fmt.Sprintf("%s (tile %d)", r.Notation.Format(r.Board, step), tile)
	}
	for _, m := range r.Verdict.Mistakes {
		fmt.Fprintf(out, "move %d, %s, wasted %s: ", m.Index+1, name(m.Made, m.Tile), r.units(m.Wasted))
		if m.Distance == 0 {
			fmt.Fprintln(out, "the board was already solved")
		} else {
			fmt.Fprintf(out, "%s would have left %s to go, not %s\n", name(m.Better, m.BetterTile), r.units(m.AfterBetter), r.units(m.After))
		}
	}
}
