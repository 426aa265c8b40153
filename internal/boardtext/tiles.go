package boardtext

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// OpenCell is the label of a goal's cell that may hold any tile.
const OpenCell = -1

// noTile is the value of a cell that can only be the blank.
const noTile = -2

// values appends what each cell stands for. Letters count from A as 1, or, beside digits, from A as 10.
func values(tiles []int, cells []token, alike bool) []int {
	c := tally(cells)
	digits := slices.ContainsFunc(cells, func(t token) bool { return t.kind == number && t.value > 0 })
	for i := range cells {
		tile := int(cells[i].value)
		switch k := cells[i].kind; {
		case k == number:
		case k == letter && !digits && (tile < len(cells) || alike && c.blanks > 0):
		case k == letter && digits && c.letters > 1 && tile+9 < len(cells):
			tile += 9
		default:
			tile = noTile
		}
		tiles = append(tiles, tile)
	}
	return tiles
}

// tilesOf turns cells into tiles, with 0 as the blank. It is the only place that does. The one cell that
// is no tile is the blank; that may be a number only if the count of cells is trusted.
func (r *Reader) tilesOf(cells []token, goal, countTrusted bool) (found reading, err error) {
	tiles, n := values(make([]int, 0, len(cells)), cells, r.Alike), len(cells)
	stars := 0
	for i := 0; goal && r.OpenCells && i < n; i++ {
		if cells[i].text == "*" {
			tiles[i], stars = OpenCell, stars+1
		}
	}
	if stars == 1 {
		tiles[slices.Index(tiles, OpenCell)] = noTile
	}
	odd, hasZero, greatest := slices.Index(tiles, noTile), slices.Contains(tiles, 0), slices.Max(tiles)
	top := slices.Index(tiles, greatest)
	isInside := top > 0 && top < n-1 || cells[0].gap == gapLine // at the end of a line, it is more likely an id or a length
	isSpare := greatest == n || greatest > n && !r.Alike && isInside
	if odd >= 0 && hasZero && !cells[odd].isWord() && greatest == n-2 && stars < 2 {
		for i := range tiles { // they count from 0
			if tiles[i] != noTile {
				tiles[i]++
			}
		}
		hasZero, found.unusual = false, true
	} else if odd < 0 && !hasZero && stars < 2 && countTrusted && isSpare {
		tiles[top], found.unusual = 0, true
	}
	for i, tile := range tiles {
		if tile == math.MaxInt32 || tile == noTile && cells[i].kind != symbol && (hasZero || i != odd) {
			return found, fmt.Errorf("%.40q is not a tile", cells[i].text)
		} else if tile == noTile {
			tiles[i] = 0
		}
	}
	seen, labelled := make([]bool, n), stars > 1
	for _, tile := range tiles {
		if tile == OpenCell {
			continue
		} else if tile < n && !seen[tile] {
			seen[tile] = true
		} else if labelled = true; !r.Alike || tile == 0 {
			missing := 0
			for slices.Contains(tiles, missing) {
				missing++
			}
			if tile >= n {
				return found, fmt.Errorf("tile %d is outside 1 to %d, and %s is missing", tile, n-1, tileName(missing))
			}
			return found, &RepeatedTileError{tile, missing}
		}
	}
	if !seen[0] && stars < 2 {
		return found, errBlankMissing
	}
	if found.tiles = tiles; labelled {
		found.labels, found.tiles = tiles, numbered(tiles)
	}
	return found, nil
}

// numbered gives each cell a tile of its own, in the order of the labels and
// then of the cells. Open cells come last, and the last of them is the blank if no other is.
func numbered(labels []int) []int {
	order, tiles := make([]int, len(labels)), make([]int, len(labels))
	for cell := range order {
		order[cell] = cell
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(uint(labels[a]), uint(labels[b])) })
	for rank, cell := range order {
		if tiles[cell] = rank; labels[order[0]] != 0 {
			tiles[cell] = (rank + 1) % len(labels)
		}
	}
	return tiles
}
