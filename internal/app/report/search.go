package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/app/trace"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

// maxListed is how many nodes of OPEN or CLOSED a trace lists.
const maxListed = 16

// Costs writes a node's g, h and f.
func Costs(node search.Node, f float64) string {
	return fmt.Sprintf("g=%d h=%d f=%.6g", node.G, node.H, f)
}

// Path writes every board on a path. In colour, the tile that has just moved is
// inverted, and tiles that are home are green.
func Path(path []search.Node, game *rules.Game, weight float64, colour bool) string {
	var out strings.Builder
	for i, node := range path {
		title, moved := "start", -1
		if i > 0 {
			moved = path[i-1].Board.Blank()
			title = fmt.Sprintf("blank %s (tile %d %s)", node.Move.Name(), game.Label(node.Board.Tile(moved)), node.Move.Opposite().Name())
		}
		g, h, f := rules.Rounded(node.G, game.Scale), rules.Rounded(node.H, game.Scale), trace.F(node, weight)/float64(game.Scale)
		fmt.Fprintf(&out, "\nstep %d: %s, g=%s h=%s f=%.6g\n", i, title, g, h, f)
		out.WriteString(picture(game, node.Board, moved, colour))
	}
	return out.String()
}

// picture writes a board a row to a line. moved is the cell of the tile that has just moved, or -1.
func picture(game *rules.Game, board puzzle.Board, moved int, colour bool) string {
	var out strings.Builder
	size, width := board.Size(), len(strconv.Itoa(slices.Max(game.Labels(board))))
	for cell, tile := range game.Labels(board) {
		label := fmt.Sprintf("%*d", width, tile)
		switch {
		case tile == 0:
			label = fmt.Sprintf("%*s", width, "_")
		case colour && cell == moved:
			label = "\x1b[1;7m" + label + "\x1b[0m"
		case colour && tile == game.Wants(cell):
			label = "\x1b[32m" + label + "\x1b[0m"
		}
		if cell%size.Width == 0 {
			out.WriteByte(' ')
		}
		out.WriteString(" " + label)
		if cell%size.Width == size.Width-1 {
			out.WriteByte('\n')
		}
	}
	return out.String()
}

// Trace writes each recorded expansion with its children, and OPEN and CLOSED after it.
func Trace(recorder *trace.Recorder, iterations []search.Iteration) string {
	trees, omitted := recorder.Opening()
	var out strings.Builder
	count := 0
	for _, tree := range trees {
		if tree.Iteration < len(iterations) {
			fmt.Fprintf(&out, "\niteration %d, bound %d\n", tree.Iteration+1, iterations[tree.Iteration].Bound)
		}
		describe := func(node *trace.Node) string {
			return fmt.Sprintf("%-4s %v  %s", nodeName(node), node.Board, Costs(node.Node, tree.F(node)))
		}
		withPriority := func(node *trace.Node) string {
			name, value := tree.Priority(node)
			return fmt.Sprintf("%s(%s=%.6g)", nodeName(node), name, value)
		}
		unreached := tree.MarkUnreached(iterations)
		for step := range tree.Steps() {
			count++
			fmt.Fprintf(&out, "\nexpansion %d\n  expand %s\n", count, describe(step.Node))
			for _, child := range step.Node.Children {
				fate := string(child.Fate)
				if child.Unreached {
					fate += ", never reached"
				}
				fmt.Fprintf(&out, "  %-6s %s  %s\n", child.Move.Name(), describe(child), fate)
			}
			open, closed := min(len(step.Open), maxListed), max(len(step.Closed)-maxListed, 0)
			fmt.Fprintf(&out, "  OPEN   %s\n", list(step.Open[:open], withPriority, 0, len(step.Open)-open))
			fmt.Fprintf(&out, "  CLOSED %s\n", list(step.Closed[closed:], nodeName, closed, 0))
		}
		if unreached > 0 {
			fmt.Fprintf(&out, "\nthe count of nodes generated leaves out the %s never reached: this search makes a child only when it is done with the one before\n", text.Plural(unreached, "node"))
		}
	}
	switch {
	case count == 0:
		out.WriteString("\nthe trace is empty: no expansion was seen\n")
	case omitted > 0:
		fmt.Fprintf(&out, "\nthe trace is cut after %s; %s more followed (see --trace-limit)\n", text.Plural(count, "expansion"), text.Count(omitted))
	}
	return out.String()
}

func nodeName(node *trace.Node) string { return "n" + strconv.Itoa(node.ID) }

// list writes nodes, and says how many are left out before and after them.
func list(nodes []*trace.Node, name func(*trace.Node) string, before, after int) string {
	if len(nodes) == 0 {
		return "empty"
	}
	var words []string
	if before > 0 {
		words = append(words, fmt.Sprintf("(%d earlier)", before))
	}
	for _, node := range nodes {
		words = append(words, name(node))
	}
	if after > 0 {
		words = append(words, fmt.Sprintf("(%d more)", after))
	}
	return strings.Join(words, " ")
}
