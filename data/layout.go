package data

import "taquin/internal/boardtext"

// Layout says which numbers stand beside the tiles on a line that holds a whole board.
type Layout = boardtext.Layout

// The layouts.
const (
	AutoLayout    = boardtext.AutoLayout    // whichever of the others gives a board, if only one does
	TilesOnly     = boardtext.TilesOnly     // "tiles"
	IDTiles       = boardtext.IDTiles       // "id,tiles"
	TilesLength   = boardtext.TilesLength   // "tiles,length"
	IDTilesLength = boardtext.IDTilesLength // "id,tiles,length"
)

// ParseLayout reads "auto", "tiles", "id,tiles", "tiles,length" or "id,tiles,length".
func ParseLayout(text string) (Layout, error) { return boardtext.ParseLayout(text) }
