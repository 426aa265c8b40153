// Package picture draws a solution and a search tree, as SVG and as Graphviz DOT.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"strconv"

	"taquin/puzzle"
)

// maxTiles bounds the tiles in one picture, which is then about 40 MB.
const maxTiles = 250_000

// ErrTooLarge marks a picture that has too many tiles to draw.
var ErrTooLarge = errors.New("the picture is too large")

func checkSize(boards int, size puzzle.Size) error {
	tiles := boards * size.Cells()
	if tiles > maxTiles {
		return fmt.Errorf("%w: it would have %d tiles, and the limit is %d", ErrTooLarge, tiles, maxTiles)
	}
	return nil
}

const (
	ink, faintInk = "#1f2933", "#6b7683"
	lineColour    = "#9aa5b1"
	pathColour    = "#1668dc"
	frameColour   = "#52606d"
	tileColour    = "#f5f7fa"
	homeColour    = "#bfe8cd"
	movedColour   = "#ffd27f"

	margin     = 20.0
	lineHeight = 15.0
	// letterWidth is a generous mean for 12-pixel text.
	letterWidth = 6.8
)

// canvas is an SVG picture being drawn. It uses attributes rather than a style
// sheet, so that a page can hold it inline.
type canvas struct {
	bytes.Buffer
	goal puzzle.Board
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

// begin opens the picture, and widens it if the lines of its heading need that.
func (c *canvas) begin(width, height float64, heading []string) {
	for _, line := range heading {
		width = max(width, 2*margin+letterWidth*float64(len(line)))
	}
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" role="img" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle" fill="%s">`, width, height, ink)
	c.printf(`<title>%s</title><rect width="100%%" height="100%%" fill="white"/>`, html.EscapeString(heading[0]))
	for i, line := range heading {
		style := `text-anchor="start" font-weight="bold"`
		if i > 0 {
			style = `text-anchor="start" fill="` + faintInk + `"`
		}
		c.text(margin, margin+10+float64(i)*(lineHeight+2), style, line)
	}
}

func headingHeight(heading []string) float64 {
	return margin + float64(len(heading))*(lineHeight+2) + 14
}

func (c *canvas) end() []byte {
	c.printf(`</svg>`)
	return c.Bytes()
}

func (c *canvas) text(x, y float64, style, text string) {
	c.printf(`<text x="%.1f" y="%.1f" %s>%s</text>`, x, y, style, html.EscapeString(text))
}

// tileSide is the distance from one tile to the next.
func (c *canvas) tileSide() float64 {
	return 16 + 5*float64(max(len(strconv.Itoa(c.goal.Size().Cells()-1)), 1))
}

const framePadding = 2.0

func (c *canvas) boardSize() (width, height float64) {
	size := c.goal.Size()
	return float64(size.Width)*c.tileSide() + 2*framePadding, float64(size.Height)*c.tileSide() + 2*framePadding
}

// board draws a board below a point.
func (c *canvas) board(centre, top float64, board puzzle.Board, moved int) {
	width, height := c.boardSize()
	side, columns := c.tileSide(), board.Size().Width
	c.printf(`<g transform="translate(%.1f %.1f)"><rect width="%g" height="%g" rx="4" fill="%s"/>`, centre-width/2, top, width, height, frameColour)
	for cell, tile := range board.Tiles() {
		if tile == 0 {
			continue
		}
		x, y := framePadding+float64(cell%columns)*side, framePadding+float64(cell/columns)*side
		c.printf(`<rect x="%g" y="%g" width="%g" height="%[3]g" rx="2" fill="%s"/><text x="%g" y="%g">%d</text>`,
			x+0.5, y+0.5, side-1, colourOf(board, c.goal, cell, moved), x+side/2, y+side/2+4, tile)
	}
	c.printf(`</g>`)
}

func colourOf(board, goal puzzle.Board, cell, moved int) string {
	switch {
	case cell == moved:
		return movedColour
	case board.Tile(cell) == goal.Tile(cell):
		return homeColour
	}
	return tileColour
}

const tileKey = "Letters say where the blank goes. The amber tile has just moved, and green tiles are home."
