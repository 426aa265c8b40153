package report

import (
	"encoding/json"
	"fmt"
	"strings"

	"taquin/internal/app/stages"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// StatusInvalid marks a board that could not be read, or that the options do not fit.
const StatusInvalid search.Status = "invalid"

// Record is all that is reported of one board. It marshals to the JSON object of the commands.
type Record struct {
	ID string
	// Question is zero if it could not be read.
	puzzle.Question
	search.Result

	// KnownLength is the length that the input gave, if any.
	KnownLength *int
	// BestMoves are the moves that begin an optimal solution, if they were asked for.
	BestMoves []puzzle.Move
	// Stages are those that were solved, if the board was solved in stages.
	Stages []stages.Solved
	// Notation, if set, is a further way in which to write the moves.
	Notation puzzle.Notation
	// Details are lines, such as the boards on the path, that end the text.
	Details string
}

// Invalid returns the record of a board that could not be read or searched.
func Invalid(id string, q puzzle.Question, cause error) Record {
	return Record{ID: id, Question: q, Result: search.Result{Status: StatusInvalid, Message: cause.Error()}}
}

// Contradiction says how the result disproves the length that the input gave, if it does.
func (r Record) Contradiction() string {
	var finding string
	switch {
	case r.KnownLength == nil || rules.KindOf(r.Rules) != 0: // nothing says under which rules it is a length
		return ""
	case r.Status == search.StatusUnsolvable:
		finding = "it is unsolvable"
	case r.Optimal && len(r.Moves) != *r.KnownLength:
		finding = fmt.Sprintf("its optimal length is %d", len(r.Moves))
	case r.Moves != nil && len(r.Moves) < *r.KnownLength:
		finding = fmt.Sprintf("it has a solution of %d", len(r.Moves))
	case r.LowerBound > *r.KnownLength:
		finding = fmt.Sprintf("it needs at least %d", r.LowerBound)
	default:
		return ""
	}
	return fmt.Sprintf("the input gives board %s a length of %d, but %s", r.ID, *r.KnownLength, finding)
}

type object struct {
	Asked
	Outcome
	KnownLength  *int            `json:"known_length,omitempty"`
	NotatedMoves *string         `json:"notated_moves,omitempty"`
	Solutions    []string        `json:"solutions,omitzero"`
	BestMoves    []string        `json:"best_moves,omitzero"`
	Improvements []improvement   `json:"improvements,omitzero"`
	Iterations   []iteration     `json:"iterations,omitzero"`
	Stages       []stages.Solved `json:"stages,omitzero"`
	StageMoves   string          `json:"-" csv:"stages"`
}

// improvement is one answer of an anytime search.
type improvement struct {
	Moves      string  `json:"moves"`
	Length     int     `json:"length"`
	Cost       float64 `json:"cost"`
	LowerBound float64 `json:"lower_bound"`
	Generated  uint64  `json:"generated"`
	Seconds    float64 `json:"seconds"`
}

type iteration struct {
	Bound     float64 `json:"bound"`
	Generated uint64  `json:"generated"`
	Expanded  uint64  `json:"expanded"`
}

// MarshalJSON returns the record as one object.
func (r Record) MarshalJSON() ([]byte, error) { return json.Marshal(r.object()) }

func (r Record) object() object {
	game := gameOf(r.Question)
	o := object{
		Asked:       Ask(r.ID, r.Question),
		Outcome:     OutcomeOf(r.Result),
		KnownLength: r.KnownLength, Solutions: letters(r.Solutions), BestMoves: letters(r.BestMoves), Stages: r.Stages,
	}
	for _, done := range r.Iterations {
		o.Iterations = append(o.Iterations, iteration{rules.Value(done.Bound, r.Scale), done.Generated, done.Expanded})
	}
	for _, i := range r.Improvements {
		cost, bound := rules.Value(game.PathCost(r.Board, i.Moves), game.Scale), rules.Value(i.LowerBound, game.Scale)
		o.Improvements = append(o.Improvements, improvement{i.Moves.String(), len(i.Moves), cost, bound, i.Generated, i.Elapsed.Seconds()})
	}
	var stageMoves []string
	for _, s := range r.Stages {
		stageMoves = append(stageMoves, s.Moves.String())
	}
	o.StageMoves = strings.Join(stageMoves, "/")
	if r.Moves != nil && r.Notation != "" {
		o.NotatedMoves = new(game.Notate(r.Notation, r.Board, r.Moves))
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
