package search

import (
	"taquin/internal/engine"
	"taquin/internal/grid"
	"taquin/puzzle"
)

func (t *task) problem() *engine.Problem {
	return engine.NewProblem(grid.New(t.board.Size()), t.board, t.game, t.options.Order)
}

// runEntry runs the algorithm as its entry says.
func (t *task) runEntry() error {
	job := t.engineTask()
	var found engine.Result
	err := t.request.Algorithm.Run(job, &found)
	t.takeResult(job.Problem, &found)
	return err
}

func (t *task) engineTask() *engine.Task {
	o := &t.options
	job := &engine.Task{
		Problem: t.problem(),
		Meter:   &t.meter, Spec: t.request.Heuristic, Estimator: t.estimator, Stores: &t.solver.stores,
		Weight: o.Weight, NoPruning: o.NoPruning, MaxSolutions: o.MaxSolutions, Width: o.Width,
	}
	job.Improved = func(found *engine.Result) { t.improve(job.Problem, found) }
	if t.request.Algorithm.Takes.Has(engine.Batch) {
		job.Batch = o.Batch
	}
	if o.Progress != nil {
		job.Progress = func(p engine.Progress) { o.Progress(Progress(p)) }
	}
	if o.Observe != nil {
		job.Observe = func(e engine.Expansion) { o.Observe(expansionOf(e)) }
	}
	return job
}

func (t *task) takeResult(p *engine.Problem, found *engine.Result) {
	r := &t.result
	r.Moves, r.Optimal, r.LowerBound, r.H0 = found.Moves, found.Optimal, found.LowerBound, found.H0
	r.Solutions, r.Message = found.Solutions, found.Message
	r.Generated, r.Expanded, r.PeakFrontier = found.Generated, found.Expanded, found.PeakFrontier
	for _, iteration := range found.Iterations {
		r.Iterations = append(r.Iterations, Iteration(iteration))
	}
	// An attempt with weaker tables may have had the better answer.
	if r.Improvements = t.improvements; !t.improves(p, r.Moves) && !r.Optimal && len(r.Improvements) > 0 {
		r.Moves = r.Improvements[len(r.Improvements)-1].Moves
	}
	t.spent += found.Generated
}

func (t *task) improves(p *engine.Problem, moves puzzle.Path) bool {
	earlier := t.improvements
	return moves != nil && (len(earlier) == 0 || p.PathCost(moves) < p.PathCost(earlier[len(earlier)-1].Moves))
}

func (t *task) improve(p *engine.Problem, found *engine.Result) {
	if !t.improves(p, found.Moves) {
		return
	}
	better := Improvement{Moves: found.Moves, LowerBound: max(found.LowerBound, t.proven), Generated: t.spent + found.Generated, Elapsed: t.elapsed()}
	if t.improvements = append(t.improvements, better); t.options.Improved != nil {
		t.options.Improved(better)
	}
}

func expansionOf(e engine.Expansion) Expansion {
	nodeOf := func(n engine.Node) Node { return Node{n.ID, n.Board, n.Move, n.G, n.H, Fate(n.Fate)} }
	expansion := Expansion{Node: nodeOf(e.Node), Iteration: e.Iteration}
	for _, child := range e.Children {
		expansion.Children = append(expansion.Children, nodeOf(child))
	}
	return expansion
}
