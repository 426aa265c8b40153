package picture

import (
	"fmt"
	"strconv"
	"strings"

	"taquin/internal/app/report"
	"taquin/internal/app/trace"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

const edgeHeight = 40.0

// TreeSVG draws a search tree from the top down.
func TreeSVG(tree *trace.Tree, goal puzzle.Board) ([]byte, error) {
	if err := checkSize(countNodes(tree.Root), goal.Size()); err != nil {
		return nil, err
	}
	d := &treeDrawing{canvas: canvas{goal: goal}, tree: tree}
	width, height := d.boardSize()
	d.pitchX, d.pitchY = max(width+26, 104), height+2*lineHeight+edgeHeight
	root := place(tree.Root)
	span, heading := root.span(), treeHeading(tree)
	top := headingHeight(heading)
	d.begin((span.right-span.left+1)*d.pitchX+2*margin, top+float64(len(root.outline))*d.pitchY-edgeHeight+margin, heading)
	d.draw(root, margin+(0.5-span.left)*d.pitchX, top, -1)
	d.printf("%s", strings.Join(d.overlay, "\n"))
	return d.end(), nil
}

func countNodes(node *trace.Node) int {
	count := 1
	for _, child := range node.Children {
		count += countNodes(child)
	}
	return count
}

func treeHeading(tree *trace.Tree) []string {
	title := "The search tree"
	if !tree.KeepsClosed() {
		title += fmt.Sprintf(" of iteration %d, the last", tree.Iteration+1)
	}
	if tree.Omitted == 0 {
		title += ": " + text.Plural(len(tree.Expanded), "expansion")
	} else {
		title += fmt.Sprintf(": the first %d of %s expansions", len(tree.Expanded), text.Count(tree.Omitted+uint64(len(tree.Expanded))))
	}
	key := "Circled numbers give the order of expansion."
	if tree.Root.OnPath {
		key += " The solution is in blue."
	}
	if tree.Root.OnPath && tree.Omitted > 0 {
		key += " It is dashed past the cut."
	}
	return []string{title, key, tileKey}
}

// remark says what became of a node that was not expanded, if there is anything to say.
func remark(node *trace.Node, goal puzzle.Board) string {
	switch {
	case node.OnPath && node.Board.Equal(goal):
		return "goal"
	case node.OnPath || node.Fate == search.FateOpen:
		return ""
	}
	return string(node.Fate)
}

func dropped(node *trace.Node) bool { return !node.OnPath && node.Fate != search.FateOpen }

type treeDrawing struct {
	canvas
	tree           *trace.Tree
	pitchX, pitchY float64
	overlay        []string // the solution's edges, which go over the others
}

func (d *treeDrawing) draw(p *placed, x, y float64, moved int) {
	width, height := d.boardSize()
	for _, child := range p.children {
		childX := x + child.offset*d.pitchX
		d.edge(child.Node, x, y+height+lineHeight+5, childX, y+d.pitchY)
		d.draw(child, childX, y+d.pitchY, p.Board.Blank())
	}
	frame, opacity := frameColour, 1.0
	if p.OnPath {
		frame = pathColour
		d.printf(`<rect x="%.1f" y="%.1f" width="%g" height="%g" rx="7" fill="%s"/>`, x-width/2-3, y-3, width+6, height+6, pathColour)
	} else if dropped(p.Node) {
		opacity = 0.45
	}
	d.printf(`<g opacity="%g">`, opacity)
	d.board(x, y, p.Board, moved)
	d.printf(`</g>`)
	d.text(x, y+height+lineHeight, `font-size="11"`, report.Costs(p.Node.Node, d.tree.F(p.Node)))
	text := remark(p.Node, d.goal)
	if text != "" {
		d.text(x, y+height+2*lineHeight-1, `font-size="11" font-style="italic" fill="`+frame+`"`, text)
	}
	if p.Turn > 0 {
		turn := strconv.Itoa(p.Turn)
		badge := max(18, 6+6*float64(len(turn)))
		d.printf(`<rect x="%.1f" y="%.1f" width="%g" height="18" rx="9" fill="white" stroke="%s"/>`, x-width/2-badge/2-3, y-12, badge, frame)
		d.text(x-width/2-3, y+0.5, `font-size="10" font-weight="bold"`, turn)
	}
}

// edge draws a fork, which stays legible however far a child is from its parent.
func (d *treeDrawing) edge(child *trace.Node, fromX, fromY, toX, toY float64) {
	colour, letterColour, width, dashes := lineColour, faintInk, 1.2, "none"
	if child.OnPath {
		colour, letterColour, width = pathColour, pathColour, 3
	}
	if child.Added {
		dashes = "6 4"
	}
	forkY := toY - 28
	line := fmt.Sprintf(`<path d="M%.1f %.1fV%.1fH%.1fV%.1f" fill="none" stroke="%s" stroke-width="%g" stroke-linejoin="round" stroke-dasharray="%s"/>`,
		fromX, fromY, forkY, toX, toY, colour, width, dashes)
	if child.OnPath {
		d.overlay = append(d.overlay, line)
	} else {
		d.printf("%s", line)
	}
	d.text(toX+10, toY-9, `font-weight="bold" fill="`+letterColour+`"`, child.Move.String())
}
