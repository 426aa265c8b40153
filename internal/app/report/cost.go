package report

import (
	"cmp"
	"fmt"

	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
)

// Goal writes a game's goal, with its name if it has one.
func Goal(game *rules.Game) string {
	if game.Has(rules.OpenCells | rules.AlikeTiles) {
		return game.ShowGoal()
	}
	return text.Goal(game.Goal)
}

// Amount words a number of units: "31 moves", "20 slides", "cost 63" or "cost 43/12 (3.58333)".
func Amount(game *rules.Game, units int) string {
	switch {
	case game.Has(rules.Slides):
		return text.Plural(units, "slide")
	case !game.Has(rules.Costs):
		return text.Plural(units, "move")
	case units%game.Scale == 0:
		return "cost " + rules.Exact(units, game.Scale)
	}
	return fmt.Sprintf("cost %s (%s)", rules.Exact(units, game.Scale), rules.Rounded(units, game.Scale))
}

// Extent words a path's cost, and its length where that is another number.
func Extent(game *rules.Game, board puzzle.Board, path puzzle.Path) string {
	amount := Amount(game, game.PathCost(board, path))
	if game.Has(rules.Slides | rules.Costs) {
		return amount + " in " + text.Plural(len(path), "move")
	}
	return amount
}

// Moves words a path's extent and a remark, and then its moves if it has any.
func Moves(game *rules.Game, notation puzzle.Notation, board puzzle.Board, path puzzle.Path, remark string) string {
	words := Extent(game, board, path) + remark
	if len(path) == 0 {
		return words
	}
	return words + ": " + game.Notate(cmp.Or(notation, puzzle.NotationBlank), board, path)
}
