package picture

import (
	"fmt"

	"taquin/internal/app/report"
	"taquin/internal/app/trace"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

const (
	stripWidth = 1200.0 // a longer strip wraps
	arrowWidth = 34.0
)

// PathSVG draws the boards of a path in rows, with the moves between them.
func PathSVG(path []search.Node, goal puzzle.Board, weight float64) ([]byte, error) {
	if err := checkSize(len(path), goal.Size()); err != nil {
		return nil, err
	}
	c := &canvas{goal: goal}
	width, height := c.boardSize()
	pitchX, pitchY := max(width+arrowWidth, 104), height+2*lineHeight+22
	columns := min(len(path), max(int(stripWidth/pitchX), 2))
	rows := (len(path) + columns - 1) / columns
	heading := []string{"A solution in " + text.Plural(len(path)-1, "move"), tileKey}
	top := headingHeight(heading)
	c.begin(float64(columns)*pitchX+2*margin, top+float64(rows)*pitchY, heading)

	for i, node := range path {
		x, y := margin+float64(i%columns)*pitchX+max(width, pitchX-arrowWidth)/2, top+float64(i/columns)*pitchY+lineHeight
		title, moved := "start", -1
		if i > 0 {
			title, moved = fmt.Sprintf("step %d", i), path[i-1].Board.Blank()
		}
		c.text(x, y-5, `font-weight="bold"`, title)
		c.board(x, y, node.Board, moved)
		c.text(x, y+height+lineHeight, `font-size="11"`, report.Costs(node, trace.F(node, weight)))
		if i+1 < len(path) {
			c.arrow(x+pitchX/2, y+height/2, path[i+1].Move)
		}
	}
	return c.end(), nil
}

func (c *canvas) arrow(x, y float64, m puzzle.Move) {
	c.printf(`<path d="M%.1f %.1fh20m-5 -4l5 4l-5 4" fill="none" stroke="%s" stroke-width="1.5"/>`, x-10, y+4, pathColour)
	c.text(x, y-3, `font-weight="bold" fill="`+pathColour+`"`, m.String())
}
