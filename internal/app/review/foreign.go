package review

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taquin/data"
	"taquin/puzzle"
)

// sampled is how many numbers are enough to tell a form by.
const sampled = 200

var digits = regexp.MustCompile(`\d+`)

// foreignForm names a way of writing a solution that no notation reads, so that it is not taken for illegal moves.
func foreignForm(board puzzle.Board, text string) error {
	var numbers []int
	written := digits.FindAllString(text, sampled)
	for _, numeral := range written {
		number, _ := strconv.Atoi(numeral)
		numbers = append(numbers, number)
	}
	if len(numbers) < 2 {
		return nil
	}
	form := ""
	switch {
	case listsBoards(board, text, written):
		form = "boards"
	case namesCells(board, numbers), namesCells(board, numbers[1:]):
		form = "the places of cells, such as rows and columns"
	default:
		return nil
	}
	line := 1 + strings.Count(text[:digits.FindStringIndex(text)[0]], "\n")
	return fmt.Errorf("line %d of the moves begins a list of %s, which cannot be read: give the directions, or the tiles that move", line, form)
}

func listsBoards(board puzzle.Board, text string, numerals []string) bool {
	for record := range data.Read(strings.NewReader(text), data.Options{Goal: "last"}) {
		if record.Board.Size() == board.Size() {
			return true
		}
	}
	return strings.Count(text, "0") > 1 && len(numerals) >= 2*board.Size().Cells() && slices.Contains(numerals, "0")
}

// namesCells reports whether numbers are a walk of the blank: a number for each cell, or two in either order, from 0 or from 1.
func namesCells(board puzzle.Board, numbers []int) bool {
	size := board.Size()
	for _, from := range []int{0, 1} {
		var single, rowFirst, columnFirst []int
		for i, number := range numbers {
			single = append(single, number-from)
			if i%2 == 1 {
				a, b := numbers[i-1]-from, number-from
				rowFirst, columnFirst = append(rowFirst, a*size.Width+b), append(columnFirst, b*size.Width+a)
			}
		}
		if len(single) > 3 && isWalk(board, single) || len(numbers)%2 == 0 && len(numbers) > 2 && (isWalk(board, rowFirst) || isWalk(board, columnFirst)) {
			return true
		}
	}
	return false
}

// isWalk allows for a list that starts with the blank's own cell.
func isWalk(board puzzle.Board, cells []int) bool {
	size, at := board.Size(), board.Blank()
	for i, cell := range cells {
		if cell < 0 || cell >= size.Cells() || size.Distance(at, cell) != 1 && (i > 0 || cell != at) {
			return false
		}
		at = cell
	}
	return true
}
