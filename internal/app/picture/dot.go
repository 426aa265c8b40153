package picture

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"taquin/internal/app/report"
	"taquin/internal/app/trace"
	"taquin/puzzle"
)

// TreeDOT writes a search tree for Graphviz.
func TreeDOT(tree *trace.Tree, goal puzzle.Board) ([]byte, error) {
	if err := checkSize(countNodes(tree.Root), goal.Size()); err != nil {
		return nil, err
	}
	g := &graph{tree: tree, goal: goal}
	heading := strings.ReplaceAll(strings.Join(treeHeading(tree), `\l`), "Circled numbers give", "# gives")
	fmt.Fprintf(g, `digraph search {
  graph [ordering=out, nodesep=0.2, ranksep=0.3, pad=0.2, fontname=Helvetica, fontsize=11, labelloc=t, labeljust=l, label="%s\l "];
  node [shape=plain, fontname=Helvetica, fontsize=10];
  edge [fontname=Helvetica, fontsize=10, color=%q, fontcolor=%q, arrowsize=0.6];
`, heading, lineColour, faintInk)
	g.add(tree.Root, -1)
	g.WriteString("}\n")
	return g.Bytes(), nil
}

type graph struct {
	bytes.Buffer
	tree  *trace.Tree
	goal  puzzle.Board
	nodes int
}

// add writes a subtree and returns its root's number.
func (g *graph) add(node *trace.Node, moved int) int {
	id := g.nodes
	g.nodes++
	fmt.Fprintf(g, "  v%d [label=<%s>];\n", id, g.label(node, moved))
	for _, child := range node.Children {
		style := ""
		if child.OnPath {
			style = fmt.Sprintf(", color=%q, fontcolor=%[1]q, penwidth=2.5", pathColour)
		}
		if child.Added {
			style += ", style=dashed"
		}
		childID := g.add(child, node.Board.Blank())
		fmt.Fprintf(g, "  v%d -> v%d [label=\" %v\"%s];\n", id, childID, child.Move, style)
	}
	return id
}

func (g *graph) label(node *trace.Node, moved int) string {
	frame, textColour, outline := frameColour, ink, 0
	if node.OnPath {
		outline = 3
	} else if dropped(node) {
		frame, textColour = lineColour, faintInk
	}
	var board strings.Builder
	columns := node.Board.Size().Width
	for cell, tile := range node.Board.Tiles() {
		if cell > 0 && cell%columns == 0 {
			board.WriteString("</TR><TR>")
		}
		if tile == 0 {
			board.WriteString("<TD></TD>")
			continue
		}
		fmt.Fprintf(&board, `<TD WIDTH="18" HEIGHT="18" BGCOLOR="%s">%d</TD>`, colourOf(node.Board, g.goal, cell, moved), tile)
	}
	caption := report.Costs(node.Node, g.tree.F(node))
	if node.Turn > 0 {
		caption += fmt.Sprintf("<BR/>#%d", node.Turn)
	} else {
		caption += "<BR/>" + cmp.Or(remark(node, g.goal), " ") // a space keeps the boards of a row level
	}
	// The empty cells at the sides keep the board square under a wider caption.
	return fmt.Sprintf(`<FONT COLOR="%s"><TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1"><TR><TD></TD><TD>`+
		`<TABLE BORDER="%d" COLOR="%s" CELLBORDER="0" CELLSPACING="2" BGCOLOR="%s"><TR>%s</TR></TABLE></TD><TD></TD></TR><TR><TD COLSPAN="3">%s</TD></TR></TABLE></FONT>`,
		textColour, outline, pathColour, frame, &board, caption)
}
