package rules

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/text"
	"taquin/puzzle"
)

// Once the blank is home, each part of a maze is a puzzle of its own. A lone cell keeps its
// tile, a ring can only turn, and any other part has just the even permutations, since a
// grid is bipartite (Wilson, "Graph puzzles, homotopy, and the alternating group", 1974).

// Maze returns the walls of a board.
func (g *Game) Maze(board puzzle.Board) *grid.Maze {
	return grid.NewMaze(board.Size(), func(cell int) bool { return g.IsLocked(board.Tile(cell)) })
}

// goalWithinWalls returns a goal that a board can reach, or says why there is none.
func (g *Game) goalWithinWalls(board puzzle.Board) (goal puzzle.Board, reason string) {
	if board.Size() != g.Goal.Size() {
		return g.Goal, puzzle.WhyUnsolvable(board, g.Goal)
	}
	maze := g.Maze(board)
	steps := maze.Distances(board.Blank())
	var ends []int
	for cell, tile := range board.Tiles() {
		switch {
		case g.IsLocked(tile) && !g.Accepts(cell, tile):
			return g.Goal, fmt.Sprintf("tile %d is locked in %s, where the goal does not have it", g.Label(tile), place(board.Size(), cell))
		case steps[cell] != grid.Unreachable && g.Wants(cell) == g.Wants(g.Goal.Blank()):
			ends = append(ends, cell)
		}
	}
	if len(ends) == 0 {
		return g.Goal, "locked tiles keep the blank from where the goal has it"
	}
	for cell, tile := range board.Tiles() {
		if steps[cell] == grid.Unreachable && !g.Accepts(cell, tile) {
			return g.Goal, fmt.Sprintf("locked tiles keep the blank from tile %d, in %s, where the goal does not have it", g.Label(tile), place(board.Size(), cell))
		}
	}
	for _, end := range ends {
		home, _ := board.Apply(maze.Route(board.Blank(), end)...)
		tiles, why := home.Tiles(), ""
		for _, part := range maze.Parts(end) {
			why = cmp.Or(why, g.arrange(tiles, part))
		}
		if why == "" {
			goal, _ = puzzle.NewBoard(board.Size(), tiles)
			return goal, ""
		}
		reason = cmp.Or(reason, why)
	}
	return g.Goal, reason
}

func place(size puzzle.Size, cell int) string {
	return fmt.Sprintf("row %d, column %d", cell/size.Width+1, cell%size.Width+1)
}

// arrange brings the tiles of a part into an order that they can reach and that the goal accepts, or says why none is both.
func (g *Game) arrange(tiles []int, part grid.Part) (reason string) {
	held := each(part.Cells, func(cell int) int { return tiles[cell] })
	from, missing := match(each(held, g.Label), each(part.Cells, g.Wants))
	switch {
	case missing >= 0:
		return fmt.Sprintf("locked tiles leave tile %d no way to %s", g.Wants(part.Cells[missing]), place(g.Goal.Size(), part.Cells[missing]))
	case part.Ring:
		from = g.turn(held, part.Cells)
		if from == nil {
			return fmt.Sprintf("locked tiles leave tiles %s a ring, round which they cannot pass each other, and their order is not the goal's", text.Ranges(g.distinctLabels(held)))
		}
	case isOdd(from) && !g.trade(from, held, part.Cells):
		return fmt.Sprintf("with the blank home, tiles %s are an odd number of swaps from the goal, and between the locked tiles moves can make only an even number", text.Ranges(g.distinctLabels(held)))
	}
	for i, cell := range part.Cells {
		tiles[cell] = held[from[i]]
	}
	return ""
}

// turn is [match] for a ring. It returns nil if no turn will do.
func (g *Game) turn(held, cells []int) []int {
	for by := range held {
		var from []int
		for i := 0; i < len(cells) && g.Accepts(cells[i], held[(i+by)%len(held)]); i++ {
			from = append(from, (i+by)%len(held))
		}
		if len(from) == len(cells) {
			return from
		}
	}
	return nil
}

// trade swaps the tiles of two cells that accept each other's, if there are such.
func (g *Game) trade(from, held, cells []int) bool {
	for a := range from {
		for b := range a {
			if g.Accepts(cells[a], held[from[b]]) && g.Accepts(cells[b], held[from[a]]) {
				from[a], from[b] = from[b], from[a]
				return true
			}
		}
	}
	return false
}

func isOdd(permutation []int) (odd bool) {
	p := slices.Clone(permutation)
	for i := range p {
		for p[i] != i {
			p[i], p[p[i]], odd = p[p[i]], p[i], !odd
		}
	}
	return odd
}

// randomWithinWalls draws a goal with the walls of Goal, and then uniformly one of the boards that can reach it.
func (g *Game) randomWithinWalls(rng *rand.Rand) puzzle.Board {
	tiles := g.Goal.Tiles()
	earlier := map[int][]int{} // the cells so far that want each label
	for cell := range tiles {
		if !g.IsWall(cell) {
			peers := append(earlier[g.Wants(cell)], cell)
			other := peers[rng.IntN(len(peers))]
			tiles[cell], tiles[other], earlier[g.Wants(cell)] = tiles[other], tiles[cell], peers
		}
	}
	maze, blank := g.Maze(g.Goal), slices.Index(tiles, 0)
	goal, reachable := slices.Clone(tiles), []int{blank}
	for _, part := range maze.Parts(blank) {
		from := rng.Perm(len(part.Cells))
		if part.Ring {
			for i, by := 0, from[0]; i < len(from); i++ {
				from[i] = (i + by) % len(from)
			}
		} else if isOdd(from) {
			from[0], from[1] = from[1], from[0]
		}
		for i, cell := range part.Cells {
			tiles[cell] = goal[part.Cells[from[i]]]
		}
		reachable = append(reachable, part.Cells...)
	}
	board, _ := puzzle.NewBoard(g.Goal.Size(), tiles)
	board, _ = board.Apply(maze.Route(blank, reachable[rng.IntN(len(reachable))])...)
	return board
}
