package report

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"taquin/internal/app/stages"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// Moves words a path's extent and a remark, and then its moves if it has any.
func Moves(game *rules.Game, notation puzzle.Notation, board puzzle.Board, path puzzle.Path, remark string) string {
	words := Extent(game, board, path) + remark
	if len(path) == 0 {
		return words
	}
	return words + ": " + game.Notate(cmp.Or(notation, puzzle.NotationBlank), board, path)
}

// writeStages writes each stage's moves, and the board after it.
func (r *Record) writeStages(out *bufio.Writer, game *rules.Game) {
	for i, s := range r.Stages {
		remark := ", the best for this stage"
		if !s.Optimal {
			remark = ", a quick answer that is not proven best"
		}
		fmt.Fprintf(out, "%s: %s\n%s", stages.Title(i, s.Tiles), Moves(game, r.Notation, s.Start, s.Moves, remark), picture(game, s.End, -1, false))
	}
	if len(r.Stages) > 0 && r.Moves != nil {
		out.WriteString("in all: ")
	}
}

// stagesCell has each stage's moves, with slashes between them.
func (r *Record) stagesCell() string {
	moves := make([]string, len(r.Stages))
	for i, s := range r.Stages {
		moves[i] = s.Moves.String()
	}
	return strings.Join(moves, "/")
}

func (w *Writer) withStages(row []string, cell string) []string {
	if w.Staged {
		return append(row, cell)
	}
	return row
}
