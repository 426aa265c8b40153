package data

import (
	"fmt"
	"slices"
	"strings"
)

// Layout says which numbers stand beside the tiles on a line that holds a whole board.
type Layout string

// The layouts.
const (
	AutoLayout    Layout = "" // whichever of the others gives a board, if only one does
	TilesOnly     Layout = "tiles"
	IDTiles       Layout = "id,tiles"
	TilesLength   Layout = "tiles,length"
	IDTilesLength Layout = "id,tiles,length"
)

var layouts = []Layout{TilesOnly, IDTiles, TilesLength, IDTilesLength}

// ParseLayout reads "auto", "tiles", "id,tiles", "tiles,length" or "id,tiles,length".
func ParseLayout(text string) (Layout, error) {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(",-+ ", r) })
	layout := Layout(strings.Replace(strings.TrimPrefix(strings.Join(words, ","), "auto"), "board", "tiles", 1))
	if layout == AutoLayout || slices.Contains(layouts, layout) {
		return layout, nil
	}
	return AutoLayout, fmt.Errorf(`unknown layout %q: the layouts are "auto", "tiles", "id,tiles", "tiles,length" and "id,tiles,length"`, text)
}

func (l Layout) hasID() bool     { return l == IDTiles || l == IDTilesLength }
func (l Layout) hasLength() bool { return l == TilesLength || l == IDTilesLength }
