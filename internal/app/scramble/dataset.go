package scramble

import (
	"context"
	"math/rand/v2"
	"slices"

	"taquin/puzzle"
	"taquin/search"
)

// Dataset asks for distinct boards of several optimal lengths, with their best moves.
// The boards depend only on Goal, Lengths, PerLength and Seed.
type Dataset struct {
	// Goal must pass [grid.Check].
	Goal puzzle.Board
	// Lengths ascend, and there is at least one.
	Lengths   []int
	PerLength int
	Seed      uint64

	Solver *search.Solver
	// Options give the searches their tables.
	Options search.Options
	Threads int
	// Progress is told of each step. Calls never overlap.
	Progress func(stage string, done, total int)
}

// Sampling is the way in which the boards of a length are chosen.
type Sampling string

// A length gets the first of these that is cheap for it.
const (
	// Listed boards are drawn from a list of all that have the length.
	Listed Sampling = "listed"
	// Uniform boards are those of the length among uniformly random ones.
	Uniform Sampling = "uniform"
	// Walked boards are the ends of random walks, so they are not equally likely.
	Walked Sampling = "walk"
)

// Group is the boards of one length, which are fewer than were asked for if no more exist or were found.
type Group struct {
	Length   int
	Sampling Sampling
	Boards   []Labelled
}

// Labelled is a board, and for each move whether it begins an optimal solution.
type Labelled struct {
	// ID is empty for a board that was drawn.
	ID    string
	Board puzzle.Board
	Best  [4]bool
}

// BestMoves lists the moves that begin an optimal solution.
func (l Labelled) BestMoves() (moves []puzzle.Move) {
	for m, best := range l.Best {
		if best {
			moves = append(moves, puzzle.Move(m))
		}
	}
	return moves
}

// Make returns a group for each length, or a [*LengthError].
func (d *Dataset) Make(ctx context.Context) ([]Group, error) {
	size, longest := d.Goal.Size(), slices.Max(d.Lengths)
	most := maxLength(size)
	if size.Cells() > ListedCells && longest > most {
		return nil, &LengthError{Size: size, Length: longest, Max: most}
	}
	known, complete, err := d.list(ctx, longest)
	if err != nil {
		return nil, err
	}
	if complete && d.Lengths[0] >= len(known) {
		return nil, &LengthError{size, d.Lengths[0], len(known) - 1, true}
	}
	groups, listed := make([]Group, len(d.Lengths)), 0
	for i, length := range d.Lengths {
		groups[i].Length = length
		if complete || length < len(known) {
			groups[i].Sampling, listed = Listed, i+1
			groups[i].Boards, err = d.drawListed(ctx, known, length)
			if err != nil {
				return nil, err
			}
		}
	}
	if listed == len(groups) {
		return groups, nil
	}
	return groups, d.search(ctx, groups[listed:])
}

// listedLayer is the size of the layer at which listing takes longer than searching.
const listedLayer = 50_000

// list returns the layers that are worth listing, and whether they hold every board.
func (d *Dataset) list(ctx context.Context, longest int) (known layers, complete bool, err error) {
	size := d.Goal.Size()
	known = layers{{pack(d.Goal)}}
	// A length that is not listed has boards to spare, so that few are drawn twice.
	for len(known) <= longest && (size.Cells() <= ListedCells || len(known[len(known)-1]) < max(listedLayer, d.PerLength)) {
		layer := known.next(size)
		if len(layer) == 0 || ctx.Err() != nil {
			return known, true, ctx.Err()
		}
		known = append(known, layer)
	}
	return known, false, nil
}

func (d *Dataset) drawListed(ctx context.Context, known layers, length int) ([]Labelled, error) {
	if length >= len(known) {
		return nil, nil
	}
	size, layer := d.Goal.Size(), known[length]
	boards, tiles := make([]Labelled, min(d.PerLength, len(layer))), make([]int, size.Cells())
	for i, place := range d.random(length, 0).Perm(len(layer))[:len(boards)] {
		for cell := range tiles {
			tiles[cell] = layer[place].field(cell)
		}
		board, err := puzzle.NewBoard(size, tiles)
		if err != nil {
			return nil, err
		}
		boards[i].Board = board
		for m := range boards[i].Best {
			next, legal := layer[place].move(size, puzzle.Move(m))
			boards[i].Best[m] = legal && length > 0 && known.has(length-1, next)
		}
	}
	return boards, ctx.Err()
}

// random gives each draw its own numbers, so that the threads cannot change a board.
func (d *Dataset) random(length, draw int) *rand.Rand {
	return rand.New(rand.NewPCG(d.Seed, uint64(length+1)<<48|uint64(draw)))
}
