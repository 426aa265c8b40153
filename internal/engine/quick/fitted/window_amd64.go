//go:build !purego

package fitted

// sumWindow is sumWindowPortable in five instructions a cell.
//
//go:noescape
func sumWindow(window []windowCell, b *board, columns *[maxCodes]uint8, changes *sheet) int16
