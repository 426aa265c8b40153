package stages

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/internal/text"
	"taquin/puzzle"
	"taquin/search"
)

// Solved is one stage of an answer.
type Solved struct {
	Tiles      []int
	Start, End puzzle.Board
	Moves      puzzle.Path
	// Optimal says that, with the earlier stages locked, no moves are cheaper. Otherwise they are a quick answer.
	Optimal bool

	game *rules.Game
}

// MarshalJSON writes the stage as docs/stages.md describes it.
func (s Solved) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Tiles   []int   `json:"tiles"`
		Moves   string  `json:"moves"`
		Length  int     `json:"length"`
		Cost    float64 `json:"cost"`
		Optimal bool    `json:"optimal"`
		End     []int   `json:"end"`
	}{s.Tiles, s.Moves.String(), len(s.Moves), rules.Value(s.game.PathCost(s.Start, s.Moves), s.game.Scale), s.Optimal, s.game.Labels(s.End)})
}

// Solve solves a board stage by stage, and returns the result of the whole with the stages that
// were solved. The plan gives the rules, and the options' limits hold for the whole. With Fallback
// a stage that meets one gets a quick answer. A stage that cannot be done makes the result unsolvable.
func (p *Plan) Solve(ctx context.Context, solver *search.Solver, board puzzle.Board, options search.Options) (search.Result, []Solved, error) {
	if options.MaxSolutions > 0 || options.Observe != nil || options.Partition != "" || options.Checkpoint != "" {
		return search.Result{}, nil, invalid.Errorf("stages take no list of solutions, trace, partition or checkpoint")
	}
	whole := search.Result{Status: search.StatusSolved, Scale: p.game.Scale}
	whole.Message = p.game.WhyUnsolvable(board)
	if whole.Message != "" {
		whole.Status = search.StatusUnsolvable
		return whole, nil, nil
	}
	bound, _, err := solver.Estimate(ctx, board, p.game.Goal, search.Options{Rules: p.rules, Heuristic: search.Manhattan})
	if err != nil {
		return whole, nil, err
	}
	whole.H0, whole.LowerBound = bound, bound

	work := Allowance{solver, options, &whole}
	moves, position := puzzle.Path{}, board
	var solved []Solved
	for stage, tiles := range p.tiles {
		result, err := p.search(ctx, work, position, stage, true)
		if err != nil {
			return whole, solved, fmt.Errorf("%s: %w", Title(stage, tiles), err)
		}
		if stage == 0 { // every solution brings those tiles home
			whole.LowerBound = max(whole.LowerBound, result.LowerBound)
		}
		if result.Status == search.StatusUnsolvable {
			whole.Status = result.Status
			whole.Message = fmt.Sprintf("%s is impossible with %s locked: %s", Title(stage, tiles), text.Ranges(p.before(stage)), result.Message)
		} else if result.Status == search.StatusLimit {
			whole.Status, whole.Message = result.Status, cmp.Or(whole.Message, "a limit was reached in "+Title(stage, tiles))
		}
		if result.Moves == nil {
			return whole, solved, nil
		}
		end, _ := position.Apply(result.Moves...) // the solver has replayed them
		solved = append(solved, Solved{tiles, position, end, result.Moves, result.Optimal, p.game})
		moves, position = append(moves, result.Moves...), end
	}
	cost := p.game.PathCost(board, moves)
	deepest := options.Limits.MaxDepth
	if deepest > 0 && (cost-1)/p.game.Scale >= deepest {
		whole.Status, whole.Message = search.StatusLimit, fmt.Sprintf("the stages come to %s, more than the depth limit of %d", rules.Exact(cost, p.game.Scale), deepest)
		return whole, nil, nil
	}
	whole.Moves, whole.Cost, whole.Optimal = moves, cost, cost == whole.LowerBound
	return whole, solved, nil
}

// search solves one stage. It leaves a quarter of what is left to those that follow, which are mostly easier.
func (p *Plan) search(ctx context.Context, work Allowance, board puzzle.Board, stage int, lockEarlier bool) (search.Result, error) {
	part := 0.75
	if stage == len(p.tiles)-1 {
		part = 1
	}
	work.Options.Rules, work.Options.Improved, work.Options.Limits.MaxDepth = p.rulesOf(stage, lockEarlier), nil, 0
	return work.Solve(ctx, board, p.game.Goal, part)
}

// Allowance holds several searches to the limits of its options on time and nodes, and sums their work in Spent.
type Allowance struct {
	Solver  *search.Solver
	Options search.Options
	Spent   *search.Result
}

// Solve runs a search that may use a part of what is left.
func (a Allowance) Solve(ctx context.Context, board, goal puzzle.Board, part float64) (search.Result, error) {
	limits, spent := &a.Options.Limits, a.Spent
	limits.Timeout, limits.MaxNodes = share(limits.Timeout, spent.Elapsed, part), share(limits.MaxNodes, spent.Generated, part)
	result, err := a.Solver.Solve(ctx, board, goal, a.Options)
	spent.Generated += result.Generated
	spent.Expanded += result.Expanded
	spent.Elapsed += result.Elapsed
	spent.PeakFrontier = max(spent.PeakFrontier, result.PeakFrontier)
	return result, err
}

func share[T ~int64 | ~uint64](limit, spent T, part float64) T {
	left := limit - min(spent, limit)
	left -= T(float64(left) * (1 - part))
	return min(max(left, 1), limit) // 0 stays no limit
}
