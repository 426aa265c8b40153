package scramble

import (
	"cmp"
	"context"
	"math"
	"slices"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// ListedCells is the size up to which all boards are listed: 1.8 million of them.
const ListedCells = 10

// listedBoards is that number, which walls may keep a larger board within.
const listedBoards = 1_814_400

// packed is a board of up to 25 cells in five bits for each, and then the blank's cell.
type packed [3]uint64

const (
	fieldsInWord = 12
	blankField   = grid.MaxCells
)

func (p *packed) field(i int) int { return int(p[i/fieldsInWord] >> (i % fieldsInWord * 5) & 31) }

func (p *packed) flip(i, bits int) { p[i/fieldsInWord] ^= uint64(bits) << (i % fieldsInWord * 5) }

func (p packed) compare(q packed) int {
	for i := len(p) - 1; i > 0; i-- {
		if p[i] != q[i] {
			return cmp.Compare(p[i], q[i])
		}
	}
	return cmp.Compare(p[0], q[0])
}

func pack(board puzzle.Board) (p packed) {
	p.flip(blankField, board.Blank())
	for cell, tile := range board.Tiles() {
		p.flip(cell, tile)
	}
	return p
}

// geometry is a [puzzle.Size], or a [grid.Maze].
type geometry interface {
	Neighbour(cell int, m puzzle.Move) (int, bool)
}

func (p packed) move(size geometry, m puzzle.Move) (packed, bool) {
	blank := p.field(blankField)
	cell, ok := size.Neighbour(blank, m)
	if !ok {
		return p, false
	}
	tile := p.field(cell)
	p.flip(cell, tile)
	p.flip(blank, tile)
	p.flip(blankField, blank^cell)
	return p, true
}

// layers holds the boards at each distance from the goal, sorted.
type layers [][]packed

func (l layers) has(depth int, p packed) bool {
	_, found := slices.BinarySearchFunc(l[depth], p, packed.compare)
	return found
}

// next returns the layer after the last. Every move changes the distance by
// one, so a neighbour lies either there or in the layer before the last.
func (l layers) next(size geometry) []packed {
	last := len(l) - 1
	var layer []packed
	for _, p := range l[last] {
		for m := puzzle.Up; m <= puzzle.Down; m++ {
			q, ok := p.move(size, m)
			if ok && (last == 0 || !l.has(last-1, q)) {
				layer = append(layer, q)
			}
		}
	}
	slices.SortFunc(layer, packed.compare)
	return slices.Compact(layer)
}

// pathTo returns a shortest path from the goal to a board of a layer.
func (l layers) pathTo(size geometry, p packed, depth int) puzzle.Path {
	path := make(puzzle.Path, depth)
	for m := puzzle.Up; depth > 0; m = (m + 1) % 4 {
		q, ok := p.move(size, m)
		if ok && l.has(depth-1, q) {
			p, depth = q, depth-1
			path[depth] = m.Opposite()
		}
	}
	return path
}

func (s *Source) fromLayers(ctx context.Context, length int) (Scramble, error) {
	size, depth := s.goal.Size(), length
	if length < 0 {
		depth = math.MaxInt // the refusal names the greatest length
	}
	if s.layers == nil {
		s.layers = layers{{pack(s.goal)}}
	}
	for len(s.layers) <= depth {
		if err := ctx.Err(); err != nil {
			return Scramble{}, err
		}
		layer := s.layers.next(s.maze)
		if len(layer) == 0 {
			return Scramble{}, &LengthError{size, length, len(s.layers) - 1, true}
		}
		s.layers = append(s.layers, layer)
	}
	layer := s.layers[depth]
	moves := s.layers.pathTo(s.maze, layer[s.rng.IntN(len(layer))], depth)
	board, err := s.goal.Apply(moves...)
	return Scramble{board, moves, true}, err
}
