// Package review replays someone's solution and finds the moves that wasted time.
package review

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// Reading is a text of moves as one notation reads it.
type Reading struct {
	Notation puzzle.Notation
	// Moves are the legal moves before the first illegal one; End is where they lead.
	Moves puzzle.Path
	End   puzzle.Board
	// Illegal names the first illegal move, if there is one.
	Illegal error
}

// ErrAmbiguous marks moves whose notation cannot be told.
var ErrAmbiguous = errors.New("the notation is unclear")

// Read reads moves in a notation, after their number if that is given. If the notation is "", it takes
// the only one in which the text is well formed, or else the only one in which it solves the
// board, or else the only one in which it is legal.
func Read(board puzzle.Board, game *rules.Game, text string, notation puzzle.Notation) (Reading, error) {
	whole, err := detect(board, game, text, notation)
	if err == nil && whole.Illegal == nil && game.IsGoal(whole.End) {
		return whole, nil
	}
	moves, isNumbered := withoutNumbering(text)
	if isNumbered {
		listed, listedErr := detect(board, game, moves, notation)
		if listedErr == nil {
			return listed, nil
		}
	}
	parts := countFirst.FindStringSubmatch(text)
	if parts != nil {
		count, _ := strconv.Atoi(parts[1])
		moves := text[len(parts[0]):]
		rest, restErr := detect(board, game, moves, notation)
		isLegal := restErr == nil && rest.Illegal == nil
		switch {
		case isLegal && (count == len(rest.Moves) || count == len(game.Steps(rest.Moves))):
			return rest, nil
		case err == nil || startsWithTile.MatchString(moves):
		case isLegal:
			return Reading{}, fmt.Errorf("line 1 of the moves counts %d of them, but %d follow", count, len(rest.Moves))
		case !strings.ContainsAny(moves, "0123456789"):
			return rest, restErr
		}
	}
	if err != nil || whole.Illegal != nil {
		err = cmp.Or(foreignForm(board, text), err)
	}
	return whole, err
}

var numberedMove = regexp.MustCompile(`(?i)^\s*(?:step |move )?(\d+)[.):\s]+`)

// withoutNumbering reports whether each line is a move after its number, from 1.
func withoutNumbering(text string) (moves string, isNumbered bool) {
	var rest strings.Builder
	count := 0
	for line := range strings.Lines(strings.TrimSpace(text)) {
		count++
		parts := numberedMove.FindStringSubmatch(line)
		if parts == nil || parts[1] != strconv.Itoa(count) {
			return "", false
		}
		rest.WriteString(line[len(parts[0]):])
	}
	return rest.String(), count > 1
}

var countFirst = regexp.MustCompile(`(?i)^[\s\x{feff}]*(\d{1,8})(?: moves?| steps?)?(?:[\s:,]+|$)`)

func detect(board puzzle.Board, game *rules.Game, text string, notation puzzle.Notation) (Reading, error) {
	if notation != "" {
		return Play(board, game, text, notation)
	}
	// Directions have letters or arrows before any digit; tile numbers never do.
	numbers, numbersErr := Play(board, game, text, puzzle.NotationNumbers)
	blank, err := Play(board, game, text, puzzle.NotationBlank)
	if err != nil {
		if numbersErr == nil || startsWithTile.MatchString(text) {
			return numbers, numbersErr
		}
		return Reading{}, err
	}
	tiles, err := Play(board, game, text, puzzle.NotationTiles)
	if err != nil || blank.Illegal == nil && len(blank.Moves) == 0 {
		return blank, err
	}
	legal := slices.DeleteFunc([]Reading{blank, tiles}, func(r Reading) bool { return r.Illegal != nil })
	solving := slices.DeleteFunc(slices.Clone(legal), func(r Reading) bool { return !game.IsGoal(r.End) })
	switch {
	case len(solving) == 1:
		return solving[0], nil
	case len(legal) == 1:
		return legal[0], nil
	}
	return Reading{}, fmt.Errorf("%w: read as blank, %s; read as tiles, %s", ErrAmbiguous, blank.outcome(game), tiles.outcome(game))
}

var startsWithTile = regexp.MustCompile(`(?i)^(?:[^\pL↑←→↓]|move|slide|step|tile)*\d`)

// Play reads a text that holds only moves, in a known notation.
func Play(board puzzle.Board, game *rules.Game, text string, notation puzzle.Notation) (Reading, error) {
	if game.Has(rules.AlikeTiles) && notation == puzzle.NotationNumbers {
		return Reading{}, fmt.Errorf("%w, as a number may name several; give directions", rules.AlikeTiles.Refusal("the notation numbers"))
	}
	moves, fault := notation.Parse(board, text)
	_, illegal := errors.AsType[*puzzle.IllegalMoveError](fault)
	if fault != nil && !illegal {
		return Reading{}, fault
	}
	end, err := game.Apply(board, moves...)
	if locked, is := errors.AsType[*puzzle.IllegalMoveError](err); is {
		moves, fault = moves[:locked.Index], err
	}
	return Reading{notation, moves, end, fault}, nil
}

func (r Reading) outcome(game *rules.Game) string {
	switch {
	case r.Illegal != nil:
		return r.Illegal.Error()
	case game.IsGoal(r.End):
		return "the moves reach the goal"
	}
	return "the moves are legal but miss the goal"
}
