package report

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"taquin/puzzle"
	"taquin/search"
)

// StatusInvalid marks a board that could not be read, or that the options do not fit.
const StatusInvalid search.Status = "invalid"

// Record is all that is reported of one board. It marshals to the JSON object of the commands.
type Record struct {
	ID string
	// Board and Goal are zero if they could not be read.
	Board, Goal puzzle.Board
	search.Result

	// KnownLength is the length that the input gave, if any.
	KnownLength *int
	// BestMoves are the moves that begin an optimal solution, if they were asked for.
	BestMoves []puzzle.Move
	// Notation, if set, is a further way in which to write the moves.
	Notation puzzle.Notation
}

// Invalid returns the record of a board that could not be read or searched.
func Invalid(id string, board, goal puzzle.Board, cause error) Record {
	return Record{ID: id, Board: board, Goal: goal, Result: search.Result{Status: StatusInvalid, Message: cause.Error()}}
}

type object struct {
	ID           string        `json:"id"`
	Size         string        `json:"size,omitempty"`
	Board        []int         `json:"board,omitempty"`
	Goal         []int         `json:"goal,omitempty"`
	Status       search.Status `json:"status"`
	Message      string        `json:"message,omitempty"`
	Moves        *string       `json:"moves,omitempty"`
	Length       *int          `json:"length,omitempty"`
	Optimal      bool          `json:"optimal"`
	LowerBound   int           `json:"lower_bound"`
	Partition    string        `json:"partition"`
	H0           int           `json:"h0"`
	Generated    uint64        `json:"generated"`
	Expanded     uint64        `json:"expanded"`
	Seconds      float64       `json:"seconds"`
	KnownLength  *int          `json:"known_length,omitempty"`
	NotatedMoves *string       `json:"notated_moves,omitempty"`
	Solutions    []string      `json:"solutions,omitzero"`
	BestMoves    []string      `json:"best_moves,omitzero"`
}

// MarshalJSON returns the record as one object.
func (r Record) MarshalJSON() ([]byte, error) { return json.Marshal(r.object()) }

func (r Record) object() object {
	o := object{
		ID: Printable(r.ID), Board: r.Board.Tiles(), Goal: r.Goal.Tiles(),
		Status: r.Status, Message: Printable(r.Message),
		Optimal: r.Optimal, LowerBound: r.LowerBound, Partition: r.Partition, H0: r.H0,
		Generated: r.Generated, Expanded: r.Expanded, Seconds: float64(r.Elapsed) / 1e9,
		KnownLength: r.KnownLength, Solutions: letters(r.Solutions), BestMoves: letters(r.BestMoves),
	}
	if len(o.Board) > 0 {
		o.Size = r.Board.Size().String()
	}
	if r.Moves != nil {
		o.Moves, o.Length = new(r.Moves.String()), new(len(r.Moves))
		if r.Notation != "" {
			o.NotatedMoves = new(r.Notation.Format(r.Board, r.Moves))
		}
	}
	return o
}

func letters[T fmt.Stringer](list []T) []string {
	if list == nil {
		return nil
	}
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = item.String()
	}
	return texts
}

func csvHeader() []string {
	return []string{
		"id", "size", "board", "goal", "status", "message", "moves", "length", "optimal", "lower_bound",
		"partition", "h0", "generated", "expanded", "seconds", "known_length", "notated_moves", "solutions", "best_moves",
	}
}

func (r Record) csvRow() []string {
	o := r.object()
	same := func(text string) string { return text }
	return []string{
		Cell(o.ID), o.Size, r.Board.String(), r.Goal.String(), string(o.Status), Cell(o.Message),
		optional(o.Moves, same), optional(o.Length, strconv.Itoa), strconv.FormatBool(o.Optimal), strconv.Itoa(o.LowerBound),
		Cell(o.Partition), strconv.Itoa(o.H0), strconv.FormatUint(o.Generated, 10), strconv.FormatUint(o.Expanded, 10),
		strconv.FormatFloat(o.Seconds, 'f', -1, 64), optional(o.KnownLength, strconv.Itoa), optional(o.NotatedMoves, same),
		strings.Join(o.Solutions, " "), strings.Join(o.BestMoves, " "),
	}
}

func optional[T any](value *T, format func(T) string) string {
	if value == nil {
		return ""
	}
	return format(*value)
}
