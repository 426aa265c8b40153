package report

import (
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
)

// Asked holds the fields by which every output carries its question, in the form that package data reads back.
type Asked struct {
	ID    string       `json:"id,omitempty"`
	Size  string       `json:"size,omitempty"`
	Board Tiles        `json:"board,omitempty"`
	Goal  Tiles        `json:"goal,omitempty"`
	Rules rules.Stated `json:"rules,omitzero"`
	Lock  []int        `json:"lock,omitempty"`

	size puzzle.Size
}

// Tiles are the numbers on a board. In a row that embeds [Asked], CSV parts their rows with slashes.
type Tiles []int

func (a Asked) boardSize() puzzle.Size { return a.size }

// gameOf returns a question's rules, or the usual ones if its own do not fit its goal.
func gameOf(q puzzle.Question) *rules.Game {
	if rules.KindOf(q.Rules) != 0 && q.Goal.Size() == q.Board.Size() {
		game, err := rules.New(q.Rules, q.Goal)
		if err == nil {
			return game
		}
	}
	return rules.Usual(q.Goal)
}

// Ask returns the fields of a question, which is zero if it could not be read.
func Ask(id string, q puzzle.Question) Asked {
	game := gameOf(q)
	a := Asked{ID: text.Printable(id), Board: game.Labels(q.Board), Goal: game.GoalLabels(), Rules: rules.StatedOf(q.Rules), Lock: q.Rules.Lock, size: q.Board.Size()}
	if len(a.Board) > 0 {
		a.Size = a.size.String()
	}
	return a
}

// Header names the columns of a row that embeds [Asked]: a command's own stand between the goal and the rules.
func Header(own ...string) []string {
	return append(append([]string{"id", "size", "board", "goal"}, own...), "rules")
}

// Line writes the question on one line. The usual goal and rules add nothing to the board.
func (a Asked) Line() string {
	line := rules.Format(a.size, a.Board)
	for cell, tile := range a.Goal {
		if tile != (cell+1)%len(a.Goal) {
			line += " -> " + rules.Format(a.size, a.Goal)
			break
		}
	}
	if a.Rules.String() != "" {
		line += "; rules: " + a.Rules.String()
	}
	return line
}

// Heading writes a question as a line for the board, one for any other rules, and one for the goal.
func Heading(id string, q puzzle.Question) string {
	game := gameOf(q)
	return heading(id, q, game, Goal(game))
}

func heading(id string, q puzzle.Question, game *rules.Game, goal string) string {
	if id != "" {
		id = " " + text.Printable(id)
	}
	stated := rules.StatedOf(q.Rules).String()
	if stated != "" {
		stated = "rules: " + stated + "\n"
	}
	return "board" + id + ": " + game.Show(q.Board) + "\n" + stated + "goal: " + goal + "\n"
}
