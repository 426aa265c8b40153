package text

import (
	"strconv"
	"strings"
)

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
