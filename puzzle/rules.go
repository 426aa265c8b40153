package puzzle

// Metric says what counts as one move.
type Metric string

// The metrics.
const (
	SingleTile Metric = "stm" // one tile goes one cell
	MultiTile  Metric = "mtm" // a slide of one or more tiles along a row or column
)

// Rules say what a solution must reach, and what it costs. The zero value is the
// usual rules: each move of a tile costs 1, and the goal is one whole board.
type Rules struct {
	// Metric defaults to [SingleTile].
	Metric Metric
	// Cost is what a move of a tile costs: "unit" (the default), "heavy" (the tile's
	// number), "inverse" (its reciprocal), or a list for the numbers from 1, such as
	// "3,1/2,0.25". Slides have no other cost than "unit".
	Cost string
	// Labels, if set, are the numbers written on tiles 1, 2 and so on. Tiles
	// with the same number are alike: any of them will do where the goal has one.
	Labels []int
	// Open lists the cells in which any tile will do. If the goal's blank
	// is in one of them, the blank may end in any of them.
	Open []int
	// Lock lists the tiles that may not move, and so are walls. It names them by the
	// numbers written on them: with Labels, a number locks every tile that bears it.
	Lock []int
}
