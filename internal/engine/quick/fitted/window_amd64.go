//go:build !purego

package fitted

// sumWindow is sumWindowPortable in half the instructions.
//
//go:noescape
func sumWindow(window []windowCell, b *board, columns *[maxCodes]uint8, changes *sheet) int16
