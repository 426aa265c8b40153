package walled

import (
	"math/rand/v2"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// The score of a tile that is n steps from home is n*(stepScore+n), so that far tiles come first.
const stepScore = 8

// Mates are two tiles whose homes are neighbours. While they are neighbours too, they add one of these.
const (
	togetherScore = -3
	reversedScore = 13
	swappedScore  = 21 // each is in the other's home
)

// spare stands for the blank, and for the tiles whose place does not matter.
const spare = MaxCells

// term is what a tile in a cell adds to a board's hash, score and distance.
type term struct {
	key   uint64
	score int32
	steps int16
}

// course is the way from one board to another, as a beam sees it.
type course struct {
	maze  *grid.Maze
	board puzzle.Board
	start node
	// blankHome is -1 if the blank may end anywhere.
	blankHome int
	free      int                          // the cells that the blank can reach
	terms     [MaxCells + 1][MaxCells]term // by tile and cell
	blankKeys [MaxCells]uint64
	// mates has, for each tile, a bit for each tile whose home is next to its own.
	mates [MaxCells + 1]uint64
}

func newCourse(maze *grid.Maze, board, goal puzzle.Board, isWanted func(cell int) bool) *course {
	c := &course{maze: maze, board: board, blankHome: -1}
	if isWanted(goal.Blank()) {
		c.blankHome = goal.Blank()
	}
	c.start.blank, c.start.move = uint8(board.Blank()), noMove
	rng, homes, fromBlank := rand.New(rand.NewPCG(1, 1)), goal.Positions(), maze.Distances(goal.Blank())
	for cell, tile := range board.Tiles() {
		c.start.tiles[cell], c.blankKeys[cell] = spare, rng.Uint64()
		if fromBlank[cell] == grid.Unreachable {
			continue
		}
		c.free++
		home := homes[tile]
		if tile == 0 || !isWanted(home) {
			continue
		}
		for other, steps := range maze.Distances(home) {
			c.terms[home][other] = term{rng.Uint64(), int32(steps * (stepScore + steps)), int16(steps)}
		}
		for _, exit := range maze.Exits[home] {
			if exit.To != goal.Blank() && isWanted(exit.To) {
				c.mates[home] |= 1 << exit.To
			}
		}
		t := c.terms[home][cell]
		c.start.tiles[cell], c.start.hash, c.start.score, c.start.distance = uint8(home), c.start.hash^t.key, c.start.score+t.score, c.start.distance+t.steps
	}
	return c
}

func (c *course) isGoal(n candidate) bool {
	return n.distance == 0 && (c.blankHome < 0 || c.blankHome == int(n.blank))
}

// matesScore returns what a tile in a cell adds with its neighbours on a board.
func (c *course) matesScore(n *node, tile uint8, cell int) (score int32) {
	for _, exit := range c.maze.Exits[cell] {
		switch other := int(n.tiles[exit.To]); {
		case c.mates[tile]>>other&1 == 0:
		case other-int(tile) != cell-exit.To:
			score += togetherScore
		case other == cell:
			score += swappedScore
		default:
			score += reversedScore
		}
	}
	return score
}
