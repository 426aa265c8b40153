// Package pattern builds and indexes one pattern database.
//
// A table tracks k tiles, and counts only their moves, so the values of tables
// with disjoint tiles add up to a lower bound (Korf & Felner, 2002). A zero-aware
// table (Clausecker & Reinefeld, 2019) has an entry for each placing of the tiles
// and each connected region of the other cells that can hold the blank. A classic
// table keeps the least value over those regions.
//
// An entry is addressed by a cohort, which is the set of cells that the tiles
// occupy together with the blank's region (index.go), and by the rank of the
// order in which the tiles lie on those cells (rank.go).
package pattern

import (
	"cmp"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// MaxTiles is the size of the largest pattern.
const MaxTiles = 10

// ID determines a table's contents, and names it wherever it is kept. The pattern's
// tiles are numbered from 0 in the order of their goal cells.
type ID struct {
	Size puzzle.Size
	// Cells are the goal cells of the tiles.
	Cells grid.Set
	// Region is the region that holds the blank in the goal.
	Region  grid.Set
	Classic bool
}

// Identify returns the table that serves the tiles whose goal is cells, and the
// symmetry that turns the board into the table's frame. Patterns that are turns
// or mirror images of each other get the same table. Its frame is never wider
// than tall, so a move carries a tile past at most [MaxPassed] others.
func Identify(size puzzle.Size, cells grid.Set, goalBlank int, classic bool) (ID, grid.Symmetry) {
	region := grid.New(size).Region(cells, goalBlank)
	var best ID
	var frame grid.Symmetry
	for i, s := range grid.Symmetries(size) {
		id := ID{Size: s.Image, Cells: s.Apply(cells), Region: s.Apply(region), Classic: classic}
		order := cmp.Or(cmp.Compare(id.Size.Width, best.Size.Width), cmp.Compare(id.Cells, best.Cells), cmp.Compare(id.Region, best.Region))
		if i == 0 || order < 0 {
			best, frame = id, s
		}
	}
	return best, frame
}

// isValid reports whether [Identify] could have returned an ID.
func (id ID) isValid() bool {
	if grid.Check(id.Size) != nil || (id.Cells|id.Region)&^grid.New(id.Size).All() != 0 {
		return false
	}
	if id.Cells == 0 || id.Region == 0 || id.Cells&id.Region != 0 || id.Tiles() > MaxTiles {
		return false
	}
	canonical, _ := Identify(id.Size, id.Cells, id.Region.First(), id.Classic)
	return canonical == id
}

// Tiles returns the number of tiles in the pattern.
func (id ID) Tiles() int { return id.Cells.Len() }

// Placings returns the number of ways to place the tiles. A classic table has
// that many entries, and a zero-aware one has more.
func (id ID) Placings() uint64 {
	return uint64(binomial(id.Size.Cells(), id.Tiles())) * uint64(factorial(id.Tiles()))
}

func factorial(n int) int {
	return [MaxTiles + 1]int{1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800}[n]
}

func binomial(n, k int) int {
	result := 1
	for i := range k {
		result = result * (n - i) / (i + 1)
	}
	return result
}
