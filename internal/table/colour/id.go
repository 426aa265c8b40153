// Package colour builds and reads the tables for rules other than the usual ones.
//
// A table paints the tiles in a few colours, and holds the cost of solving each
// painted board, blank included. Tiles of one colour are alike to it, and each colour
// has its own cost. That one kind serves every rule:
//
//   - Under slides no tables can be added, since one slide moves tiles of several groups.
//     So each group is a colour, and every slide counts (Rokicki's method).
//   - Under costs a few tiles have a colour each, and the others share one that costs
//     nothing. Such tables add up, as the usual ones do.
//   - Alike tiles share a colour, and so do those that end in open cells.
//   - Locked tiles have no colour, and their cells are no part of a painted board.
//
// Where every move costs 1, an entry is two bits: the value modulo 3, which is enough to
// follow it from board to board. Otherwise it is the whole value.
package colour

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

const (
	// MaxColours counts the blank, which is colour 0.
	MaxColours = 12
	// open is the colour that an open cell wants, and wall that of a cell with a locked tile.
	open, wall = MaxColours, MaxColours + 1
	// digits writes the colours, and then open and wall.
	digits = "0123456789abxw"
	// maxEntries keeps ranks within 32 bits.
	maxEntries = math.MaxUint32
)

// ID determines a table's contents, and names it wherever it is kept.
type ID struct {
	Size   puzzle.Size
	Slides bool
	// Goal gives the colour that each cell wants.
	Goal [grid.MaxCells]uint8
	// Counts and Costs are by colour. The blank's count is 1, and its cost 0.
	Counts, Costs [MaxColours]int
}

// Colours returns the number of colours.
func (id ID) Colours() int {
	unused := slices.Index(id.Counts[:], 0)
	if unused >= 0 {
		return unused
	}
	return MaxColours
}

// free returns the cells that are no walls.
func (id ID) free() (cells grid.Set) {
	for cell, colour := range id.Goal[:id.Size.Cells()] {
		if colour != wall {
			cells |= 1 << cell
		}
	}
	return cells
}

// Entries returns the number of painted boards.
func (id ID) Entries() uint64 { return uint64(min(arrangements(id.Counts[:]), 1<<62)) }

func arrangements(counts []int) float64 {
	ways, placed := 1.0, 0.0
	for _, count := range counts {
		for i := range count {
			placed++
			ways = math.Round(ways * placed / float64(i+1))
		}
	}
	return ways
}

// fits reports whether an index can rank the boards of some counts, and they are no more than limit.
func fits(counts []int, cells int, limit uint64) bool {
	codes := math.Pow(float64(len(counts)), float64(chunkCells(cells, 0)))
	return len(counts) <= MaxColours && codes <= 1<<fieldBits && arrangements(counts) <= float64(limit)
}

// IsRelative reports whether entries are values modulo 3.
func (id ID) IsRelative() bool {
	return !slices.ContainsFunc(id.Costs[1:id.Colours()], func(cost int) bool { return cost != 1 })
}

// entryBits leaves room for 255 of the dearest moves. A greater value is cut to fit, and so is still a bound.
func (id ID) entryBits() uint64 {
	if id.IsRelative() {
		return 2
	}
	return uint64(bits.Len(uint(255*max(slices.Max(id.Costs[:]), 1)))+7) &^ 7
}

// Bytes returns the length of the data.
func (id ID) Bytes() int { return int((id.Entries()*id.entryBits() + 63) / 64 * 8) }

// BuildMemory returns about how many bytes [Build] needs.
func (id ID) BuildMemory() int64 {
	if id.IsRelative() {
		return int64(id.Bytes())
	}
	return int64(id.Bytes()) + 4*int64(id.Entries()) // up to half of the boards wait at once
}

// Metric returns the table's metric.
func (id ID) Metric() puzzle.Metric {
	if id.Slides {
		return puzzle.MultiTile
	}
	return puzzle.SingleTile
}

// Name gives the size, the metric, the painted goal, and each colour's count and cost,
// as in "3x3-mtm-111222330-3x1-3x1-2x1".
func (id ID) Name() string {
	name := fmt.Appendf(nil, "%v-%s-", id.Size, id.Metric())
	for _, colour := range id.Goal[:id.Size.Cells()] {
		name = append(name, digits[colour])
	}
	for colour := 1; colour < id.Colours(); colour++ {
		name = fmt.Appendf(name, "-%dx%d", id.Counts[colour], id.Costs[colour])
	}
	return string(name)
}

// ParseName undoes [ID.Name], and reports whether name is a valid table's.
func ParseName(name string) (id ID, ok bool) {
	parts := strings.Split(name, "-")
	if len(parts) < 4 || len(parts) > 2+MaxColours {
		return id, false
	}
	id.Size, _ = puzzle.ParseSize(parts[0])
	if grid.Check(id.Size) != nil || len(parts[2]) != id.Size.Cells() || strings.Trim(parts[2], digits) != "" {
		return id, false
	}
	id.Slides, id.Counts[0] = parts[1] == string(puzzle.MultiTile), 1
	for cell := range parts[2] {
		id.Goal[cell] = uint8(strings.IndexByte(digits, parts[2][cell]))
	}
	for i, part := range parts[3:] {
		_, _ = fmt.Sscanf(part, "%dx%d", &id.Counts[i+1], &id.Costs[i+1]) // the names would then differ
	}
	return id, id.validate() == nil && id.Name() == name
}

func (id ID) validate() error {
	cells := 0
	for colour, spare := range id.spares() {
		cells += id.Counts[colour]
		if spare < 0 || id.Counts[colour] > grid.MaxCells || id.Costs[colour] < 0 || id.Costs[colour] > rules.MaxCost {
			return errors.New("its colours make no sense")
		}
	}
	if cells != id.free().Len() || id.Slides && !id.IsRelative() {
		return errors.New("its colours make no sense")
	}
	if !fits(id.Counts[:id.Colours()], cells, maxEntries) {
		return fmt.Errorf("a table of %d colours and %.3g entries is too large", id.Colours()-1, arrangements(id.Counts[:]))
	}
	return nil
}

// spares returns how many tiles of each colour end in open cells.
func (id ID) spares() [MaxColours]int {
	spares := id.Counts
	for _, colour := range id.Goal[:id.Size.Cells()] {
		if colour < open {
			spares[colour]--
		}
	}
	return spares
}
