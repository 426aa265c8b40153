package search

import (
	"taquin/internal/engine"
	"taquin/internal/grid"
)

// runEntry runs the algorithm as its entry says.
func (t *task) runEntry() error {
	o := &t.options
	job := &engine.Task{
		Problem: engine.NewProblem(grid.New(t.board.Size()), t.board, t.goal, o.Order, nil),
		Meter:   &t.meter, Spec: t.request.Heuristic, Estimator: t.estimator, Stores: &t.solver.stores,
		Weight: o.Weight, NoPruning: o.NoPruning, MaxSolutions: o.MaxSolutions,
	}
	if o.Progress != nil {
		job.Progress = func(p engine.Progress) { o.Progress(Progress(p)) }
	}
	if o.Observe != nil {
		job.Observe = func(e engine.Expansion) { o.Observe(expansionOf(e)) }
	}
	var found engine.Result
	err := t.request.Algorithm.Run(job, &found)

	r := &t.result
	r.Moves, r.Optimal, r.LowerBound, r.H0 = found.Moves, found.Optimal, found.LowerBound, found.H0
	r.Solutions, r.Message = found.Solutions, found.Message
	r.Generated, r.Expanded, r.PeakFrontier = found.Generated, found.Expanded, found.PeakFrontier
	for _, iteration := range found.Iterations {
		r.Iterations = append(r.Iterations, Iteration(iteration))
	}
	t.spent += found.Generated
	return err
}

func expansionOf(e engine.Expansion) Expansion {
	nodeOf := func(n engine.Node) Node { return Node{n.ID, n.Board, n.Move, n.G, n.H, Fate(n.Fate)} }
	expansion := Expansion{Node: nodeOf(e.Node), Iteration: e.Iteration}
	for _, child := range e.Children {
		expansion.Children = append(expansion.Children, nodeOf(child))
	}
	return expansion
}
