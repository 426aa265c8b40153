package text

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ParseRanges reads tiles as [Ranges] writes them, in the order given. Spaces may part them too, and 1-4 is 1..4.
func ParseRanges(list string, greatest int) (tiles []int, err error) {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		words := strings.Split(strings.Replace(item, "..", "-", 1), "-")
		ends := make([]int, len(words))
		for i, word := range words {
			ends[i], err = strconv.Atoi(word)
			switch {
			case err != nil || len(words) > 2:
				return nil, fmt.Errorf("%q is neither a tile nor a range such as 1..7", item)
			case ends[i] == 0:
				return nil, errors.New("tile 0 is the blank, which belongs to no list of tiles")
			case ends[i] > greatest:
				return nil, fmt.Errorf("there is no tile %d: the tiles are 1 to %d", ends[i], greatest)
			}
		}
		for tile := slices.Min(ends); tile <= slices.Max(ends); tile++ {
			if slices.Contains(tiles, tile) {
				return nil, fmt.Errorf("tile %d occurs more than once", tile)
			}
			tiles = append(tiles, tile)
		}
	}
	return tiles, nil
}

// Ranges writes ascending tiles, with runs of three or more as ranges.
func Ranges(tiles []int) string {
	var items []string
	for len(tiles) > 0 {
		run := 1
		for run < len(tiles) && tiles[run] == tiles[0]+run {
			run++
		}
		item := strconv.Itoa(tiles[0])
		if run >= 3 {
			item += ".." + strconv.Itoa(tiles[run-1])
		} else {
			run = 1
		}
		items, tiles = append(items, item), tiles[run:]
	}
	return strings.Join(items, ",")
}
