package review

import (
	"bufio"
	"fmt"
	"strconv"

	"taquin/internal/app/report"
	"taquin/internal/text"
	"taquin/puzzle"
)

func (r Report) writeText(out *bufio.Writer) {
	fmt.Fprintf(out, "board: %v\ngoal: %s\n", r.Board, text.Goal(r.Goal))
	how := "given"
	if r.Detected {
		how = "detected"
	}
	fmt.Fprintf(out, "notation: %s, as %s: %s\n", r.Notation, how, report.Key(r.Notation))

	o, moves := r.object(), text.Plural(len(r.Moves), "move")
	switch {
	case r.Illegal != nil:
		fmt.Fprintf(out, "%v\nthe board is then %v\n", r.Illegal, r.End)
		return
	case r.Verdict == nil:
		fmt.Fprintf(out, "%s: %s\n", o.Status, o.Message)
		return
	case o.ReachesGoal:
		fmt.Fprintf(out, "the goal is reached in %s\n", moves)
	case o.Remaining != nil:
		fmt.Fprintf(out, "the goal is not reached: after %s the board is %v, which needs %d more\n", moves, r.End, *o.Remaining)
	default:
		fmt.Fprintf(out, "the goal is not reached: after %s the board is %v\n", moves, r.End)
	}
	switch {
	case o.Optimal:
		fmt.Fprintln(out, "that is optimal")
	case o.Wasted != nil:
		fmt.Fprintf(out, "the optimum is %s, and %d were wasted\n", text.Plural(*o.OptimalLength, "move"), *o.Wasted)
	case o.OptimalLength != nil:
		fmt.Fprintf(out, "the optimum is %s\n", text.Plural(*o.OptimalLength, "move"))
	default:
		fmt.Fprintf(out, "the optimum is unknown, but at least %s\n", text.Plural(*o.LowerBound, "move"))
	}
	r.writeMistakes(out)
}

func (r Report) writeMistakes(out *bufio.Writer) {
	if v := r.Verdict; v.Unjudged > 0 {
		fmt.Fprintf(out, "not judged up to move %d: %s\n", v.Unjudged, v.Reason)
	}
	name := func(m puzzle.Move, tile int) string {
		if r.Notation == puzzle.NotationNumbers {
			return "tile " + strconv.Itoa(tile)
		}
		return fmt.Sprintf("%s (tile %d)", r.Notation.Format(r.Board, puzzle.Path{m}), tile)
	}
	for _, m := range r.Verdict.Mistakes {
		fmt.Fprintf(out, "move %d, %s, wasted %d: ", m.Index+1, name(r.Moves[m.Index], m.Tile), MoveCost)
		if m.Distance == 0 {
			fmt.Fprintln(out, "the board was already solved")
		} else {
			fmt.Fprintf(out, "%s would have left %d to go, not %d\n", name(m.Better, m.BetterTile), m.Distance-1, m.Distance+1)
		}
	}
}
