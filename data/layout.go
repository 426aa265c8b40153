package data

import (
	"fmt"
	"slices"
	"strings"
)

// Layout says which numbers stand beside the tiles on a line that holds a whole board.
type Layout int

// The layouts.
const (
	AutoLayout    Layout = iota // whichever of the others gives a board, if only one does
	TilesOnly                   // "tiles"
	IDTiles                     // "id,tiles"
	TilesLength                 // "tiles,length"
	IDTilesLength               // "id,tiles,length"
)

var layoutNames = [...]string{"auto", "tiles", "id,tiles", "tiles,length", "id,tiles,length"}

// ParseLayout reads "auto", "tiles", "id,tiles", "tiles,length" or "id,tiles,length".
func ParseLayout(text string) (Layout, error) {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(",-+ ", r) })
	if len(words) == 0 {
		return AutoLayout, nil
	}
	name := strings.Replace(strings.Join(words, ","), "board", "tiles", 1)
	if slices.Contains(layoutNames[:], name) {
		return Layout(slices.Index(layoutNames[:], name)), nil
	}
	return AutoLayout, fmt.Errorf(`unknown layout %q: the layouts are "%s"`, text, strings.Join(layoutNames[:], `", "`))
}

// String returns the name that [ParseLayout] reads.
func (l Layout) String() string {
	if l < 0 || int(l) >= len(layoutNames) {
		return fmt.Sprintf("Layout(%d)", int(l))
	}
	return layoutNames[l]
}

func (l Layout) hasID() bool     { return l == IDTiles || l == IDTilesLength }
func (l Layout) hasLength() bool { return l == TilesLength || l == IDTilesLength }
