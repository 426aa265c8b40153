package review

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"taquin/internal/app/report"
	"taquin/internal/app/stages"
	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

// Report is all that is known of one solution.
type Report struct {
	puzzle.Question
	Game *rules.Game
	Reading
	// Detected reports whether the notation was found from the moves.
	Detected bool
	// Verdict is nil if a move is illegal or the board is unsolvable.
	Verdict *Verdict
}

// Judge gives the report its verdict, if it can have one. With a plan it judges each stage, and else each move.
// The options give the tables, the progress, and the limits on time, nodes and memory for the work as a whole.
func (r *Report) Judge(ctx context.Context, solver *search.Solver, plan *stages.Plan, o search.Options) error {
	if r.Illegal != nil || r.Game.WhyUnsolvable(r.Board) != "" {
		return nil
	}
	r.Verdict = &Verdict{Optimum: -1, Left: -1}
	options := search.Options{Rules: r.Rules, Partition: o.Partition, Kind: o.Kind, Limits: o.Limits, Progress: o.Progress}
	work := stages.Allowance{Solver: solver, Options: options, Spent: new(search.Result)}
	if plan != nil {
		return r.judgeStages(ctx, work, plan)
	}
	return r.judgeMoves(ctx, work)
}

// Status sums the report up, with a message unless there is nothing to add.
// Moves that are no solution are invalid.
func (r Report) Status() (search.Status, string) {
	switch {
	case r.Illegal != nil:
		return report.StatusInvalid, r.Illegal.Error()
	case r.Game.WhyUnsolvable(r.Board) != "":
		return search.StatusUnsolvable, r.Game.WhyUnsolvable(r.Board)
	case !r.Game.IsGoal(r.End):
		return report.StatusInvalid, "the moves are legal, but do not reach the goal"
	case r.Verdict.Unjudged > 0 && !r.Verdict.TooLarge:
		return search.StatusLimit, r.Verdict.Reason
	}
	return search.StatusSolved, r.Verdict.Reason
}

// Write writes the report. CSV has one row, as JSON has one object.
func (r Report) Write(w io.Writer, format text.Format) error {
	if format == text.Plain {
		out := bufio.NewWriter(w)
		r.writeText(out)
		return out.Flush()
	}
	o := r.object()
	columns := []string{
		"size", "board", "goal", "status", "message", "notation", "moves", "length", "illegal_move", "end",
		"reaches_goal", "optimal", "optimal_length", "lower_bound", "remaining", "wasted", "unjudged", "mistakes", "cost", "optimal_cost", "rules",
	}
	if o.Stages != nil {
		columns = append(columns, "stages", "optimal_stages")
	}
	return report.WriteAll(w, format, columns, o)
}

// MarshalJSON gives the object that Write does.
func (r Report) MarshalJSON() ([]byte, error) { return json.Marshal(r.object()) }

type object struct {
	report.Asked
	Status         search.Status   `json:"status"`
	Message        string          `json:"message,omitempty"`
	Notation       puzzle.Notation `json:"notation"`
	Moves          string          `json:"moves"`
	Length         int             `json:"length"`
	IllegalMove    *int            `json:"illegal_move,omitempty"`
	End            report.Tiles    `json:"end"`
	ReachesGoal    bool            `json:"reaches_goal"`
	Optimal        bool            `json:"optimal"`
	OptimalLength  *int            `json:"optimal_length,omitempty"`
	LowerBound     *float64        `json:"lower_bound,omitempty"`
	Remaining      *float64        `json:"remaining,omitempty"`
	Wasted         *float64        `json:"wasted,omitempty"`
	Unjudged       int             `json:"unjudged"`
	Mistakes       []mistakeObject `json:"mistakes"`
	Cost           float64         `json:"cost"`
	ExactCost      string          `json:"exact_cost,omitempty"`
	OptimalCost    *float64        `json:"optimal_cost,omitempty"`
	Stages         []stages.Judged `json:"stages,omitzero"`
	StageMoves     string          `json:"-" csv:"stages"`
	BestStageMoves string          `json:"-" csv:"optimal_stages"`
}

type mistakeObject struct {
	Number   int     `json:"number"`
	Move     string  `json:"move"`
	Tile     int     `json:"tile"`
	Wasted   float64 `json:"wasted"`
	Distance float64 `json:"distance"`
	Better   string  `json:"better,omitempty"`
}

// String gives what CSV has of a mistake.
func (m mistakeObject) String() string { return strconv.Itoa(m.Number) }

func (r Report) cost() int { return r.Game.PathCost(r.Board, r.Moves) }

func (r Report) object() object {
	game, cost := r.Game, r.cost()
	value := func(units int) float64 { return rules.Value(units, game.Scale) }
	o := object{
		Asked: report.Ask("", r.Question), Cost: value(cost),
		Notation: r.Notation, Moves: r.Moves.String(), Length: len(r.Moves), End: game.Labels(r.End),
		ReachesGoal: r.Illegal == nil && game.IsGoal(r.End), Unjudged: len(r.Moves), Mistakes: []mistakeObject{},
	}
	o.Status, o.Message = r.Status()
	if game.Scale > 1 {
		o.ExactCost = rules.Exact(cost, game.Scale)
	}
	if r.Illegal != nil {
		o.IllegalMove = new(len(r.Moves) + 1)
	}
	v := r.Verdict
	if v == nil {
		return o
	}
	o.LowerBound, o.Unjudged, o.Stages = new(value(v.LowerBound)), v.Unjudged, v.Stages
	o.Optimal = o.ReachesGoal && cost == v.LowerBound
	if v.Optimum >= 0 {
		o.OptimalCost = new(value(v.Optimum))
		if !game.Has(rules.Slides | rules.Costs) {
			o.OptimalLength = &v.Optimum
		}
	}
	if v.Left >= 0 {
		o.Remaining = new(value(v.Left))
	}
	if v.Optimum >= 0 && v.Left >= 0 {
		o.Wasted = new(value(cost + v.Left - v.Optimum))
	}
	for _, m := range v.Mistakes {
		o.Mistakes = append(o.Mistakes, mistakeObject{m.Index + 1, m.Made.String(), m.Tile, value(m.Wasted), value(m.Distance), m.Better.String()})
	}
	var made, best []string
	for _, s := range v.Stages {
		made, best = append(made, s.Moves.String()), append(best, s.Best.String())
	}
	o.StageMoves, o.BestStageMoves = strings.Join(made, "/"), strings.Join(best, "/")
	return o
}
