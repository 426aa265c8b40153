package data

import "taquin/internal/boardtext"

// Layout says which numbers stand beside the tiles on a line that holds a whole board.
type Layout int

// The layouts.
const (
	AutoLayout    = Layout(boardtext.AutoLayout)    // whichever of the others gives a board, if only one does
	TilesOnly     = Layout(boardtext.TilesOnly)     // "tiles"
	IDTiles       = Layout(boardtext.IDTiles)       // "id,tiles"
	TilesLength   = Layout(boardtext.TilesLength)   // "tiles,length"
	IDTilesLength = Layout(boardtext.IDTilesLength) // "id,tiles,length"
)

// ParseLayout reads "auto", "tiles", "id,tiles", "tiles,length" or "id,tiles,length".
func ParseLayout(text string) (Layout, error) {
	layout, err := boardtext.ParseLayout(text)
	return Layout(layout), err
}

// String returns the name that [ParseLayout] reads.
func (l Layout) String() string { return boardtext.Layout(l).String() }
