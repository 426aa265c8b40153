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

// direction is the way from one board to another, as a beam sees it.
type direction struct {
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

func newDirection(maze *grid.Maze, board, goal puzzle.Board, isWanted func(cell int) bool) *direction {
	d := &direction{maze: maze, board: board, blankHome: -1}
	if isWanted(goal.Blank()) {
		d.blankHome = goal.Blank()
	}
	d.start.blank, d.start.move = uint8(board.Blank()), noMove
	rng := rand.New(rand.NewPCG(1, 1))
	homes := goal.Positions()
	fromBlank := maze.Distances(goal.Blank())
	for cell, tile := range board.Tiles() {
		d.start.tiles[cell], d.blankKeys[cell] = spare, rng.Uint64()
		if fromBlank[cell] == grid.Unreachable {
			continue
		}
		d.free++
		home := homes[tile]
		if tile == 0 || !isWanted(home) {
			continue
		}
		for other, steps := range maze.Distances(home) {
			d.terms[home][other] = term{rng.Uint64(), int32(steps * (stepScore + steps)), int16(steps)}
		}
		for _, exit := range maze.Exits[home] {
			if exit.To != goal.Blank() && isWanted(exit.To) {
				d.mates[home] |= 1 << exit.To
			}
		}
		t := d.terms[home][cell]
		d.start.tiles[cell] = uint8(home)
		d.start.hash ^= t.key
		d.start.score += t.score
		d.start.distance += t.steps
	}
	return d
}

func (d *direction) isGoal(n candidate) bool {
	return n.distance == 0 && (d.blankHome < 0 || d.blankHome == int(n.blank))
}

// matesScore returns what a tile in a cell adds with its neighbours on a board.
func (d *direction) matesScore(n *node, tile uint8, cell int) (score int32) {
	for _, exit := range d.maze.Exits[cell] {
		other := int(n.tiles[exit.To])
		switch {
		case d.mates[tile]>>other&1 == 0:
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
