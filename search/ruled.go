package search

import (
	"errors"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/checkpoint"
	"taquin/internal/engine/classic"
	"taquin/internal/engine/colourida"
)

// runRuled runs the fast search for other rules. Its checkpoint holds the bound that is proven.
func (t *task) runRuled() error {
	o := &t.options
	progressed, saved := t.started, t.started
	save := func(bound int, generated uint64) bool {
		if saved = time.Now(); o.Checkpoint == "" {
			return false
		}
		t.saved.Reach(checkpoint.Place{Partition: t.colours.Name}, bound)
		t.saved.Work = t.savedWork + t.spent + generated
		return t.writeCheckpoint()
	}
	job := &colourida.Job{Problem: t.problem(), Meter: &t.meter, Tables: t.colours, Cores: t.solver.cores, NoPruning: o.NoPruning, Proven: t.proven}
	job.Report = func(bound int, generated uint64) {
		if o.Progress != nil && time.Since(progressed) >= progressEvery {
			progressed = time.Now()
			o.Progress(Progress{Bound: bound, Generated: generated, Elapsed: t.elapsed()})
		}
		if o.Checkpoint != "" && time.Since(saved) >= t.solver.saveEvery {
			save(bound, generated)
		}
	}
	var found engine.Result
	err := colourida.Run(job, &found)
	if errors.Is(err, engine.ErrCircling) {
		err = classic.FinishCircling(t.engineTask(), &found)
	}
	if err == nil {
		t.removeCheckpoint()
	} else if (engine.IsLimit(err) || t.ctx.Err() != nil) && save(found.LowerBound, found.Generated) {
		t.solver.config.Notify("the bound is saved in " + o.Checkpoint + ", and the search goes on from it when it is run again")
	}
	t.takeResult(job.Problem, &found)
	return err
}
