package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// numbered returns the name of a board's own file: from the second board on, it has the board's position.
func numbered(name string, position int) string {
	if position <= 1 {
		return name
	}
	end := filepath.Ext(name)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, end), position, end)
}
