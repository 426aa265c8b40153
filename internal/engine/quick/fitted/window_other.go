//go:build !amd64 || purego

package fitted

func sumWindow(window []windowCell, b *board, columns *[maxCodes]uint8, changes *sheet) int16 {
	return sumWindowPortable(window, b, columns, changes)
}
