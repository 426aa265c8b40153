package main

import (
	"taquin/internal/text"
	"taquin/puzzle"
)

// boardFields begin a row of a listing, in the form that solve reads back.
type boardFields struct {
	ID    string `json:"id"`
	Size  string `json:"size,omitempty"`
	Board []int  `json:"board,omitempty"`
	Goal  []int  `json:"goal,omitempty"`

	board, goal puzzle.Board
}

// identify returns the fields of a board, which is zero if it could not be read.
func identify(id string, board, goal puzzle.Board) boardFields {
	f := boardFields{ID: text.Printable(id), Board: board.Tiles(), Goal: goal.Tiles(), board: board, goal: goal}
	if len(f.Board) > 0 {
		f.Size = board.Size().String()
	}
	return f
}

func (f boardFields) cells() []string {
	return []string{text.Cell(f.ID), f.Size, f.board.String(), f.goal.String()}
}
