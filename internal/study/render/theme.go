package render

import "image/color"

// theme is the colours of a plot. Those of the series are Okabe and Ito's, which
// colour-blind readers can tell apart.
type theme struct {
	paper, ink, grid color.Color
	series           [7]color.Color
}

func rgb(hex uint32) color.Color {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// The papers are those of report.html.
var (
	light = theme{rgb(0xffffff), rgb(0x1c2127), rgb(0xdddddd),
		[...]color.Color{rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00), rgb(0x56b4e9), rgb(0x333333)}}
	dark = theme{rgb(0x14181f), rgb(0xe6e9ee), rgb(0x343b47),
		[...]color.Color{rgb(0x56b4e9), rgb(0xf0803a), rgb(0x1fbf91), rgb(0xcc79a7), rgb(0xf0e442), rgb(0x5f86ff), rgb(0xdddddd)}}
)
