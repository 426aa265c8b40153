package ida

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"taquin/internal/engine"
	"taquin/internal/engine/classic"
	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
)

// Entry runs IDA* on tables alone, under the usual rules.
var Entry = engine.Algorithm{Name: classic.IDA.Name, Optimal: true, Tuned: true, OwnMoves: true, Takes: classic.IDA.Takes | engine.Checkpoint | engine.Memory, Run: runTask}

// EngineOf returns the engine of some tables, which is made once.
func EngineOf(tables *tableset.Loaded, settings Settings) *Engine {
	if tables.Companions != nil {
		settings.Library = tableset.Derive(tables, "library", func() *Library {
			l := NewLibrary(tables.Patterns, func() ([]*pattern.Table, error) { return tables.Companions(false) })
			l.larger = NewLibrary(tables.Patterns, func() ([]*pattern.Table, error) { return tables.Companions(true) })
			return l
		})
	}
	return tableset.Derive(tables, settings, func() *Engine { return New(tables.Patterns, settings) })
}

func runTask(t *engine.Task, r *engine.Result) error {
	e, job := newJob(t, t.NoPruning)
	job.MaxDepth, job.Proven, job.Poll = t.Limits.MaxDepth, t.Proven, t.Poll
	// An answer that a limit cuts short gives the proven bound.
	_, hasDeadline := t.Context.Deadline()
	job.Leap = !hasDeadline && t.Limits.Timeout == 0 && t.Limits.MaxNodes == 0 && t.Quota == 0 && t.Forecast == nil
	// The meter would stop the threads at a place that differs from run to run.
	if t.Quota > 0 {
		job.Quota, t.Quota = t.Quota+t.Repeated, 0
	}
	var s *Search
	job.Pause = func() error {
		t.Report(s.standing(nil))
		return nil
	}
	s, err := e.Start(job)
	if err != nil {
		return err
	}
	defer s.Close()
	if t.Saved != nil {
		err = s.resume(t)
	}
	if t.Forecast != nil {
		err = s.forecast(t, t.Forecast)
	} else if err == nil {
		err = s.Run()
	}
	r.H0, r.LowerBound, r.PeakFrontier = s.H0(), s.Bound(), s.Peak()
	r.Generated, r.Expanded = s.Total().Generated, s.Total().Expanded
	for _, done := range s.Iterations() {
		r.Iterations = append(r.Iterations, engine.Iteration{Bound: done.Bound, Generated: done.Generated, Expanded: done.Expanded})
	}
	if errors.Is(err, ErrTooDeep) {
		return engine.DepthLimit(job.MaxDepth)
	}
	if err != nil {
		t.Report(s.standing(err))
		return err
	}
	if t.Forecast != nil {
		return nil
	}
	r.Moves, r.Optimal = s.Solutions()[0], true
	if t.MaxSolutions > 0 {
		return listAll(t, r)
	}
	return nil
}

func newJob(t *engine.Task, noPruning bool) (e *Engine, job Job) {
	t.OffClock(func() { e = EngineOf(t.Tables, Settings{NoPruning: noPruning, Order: [4]puzzle.Move(t.Order())}) })
	job = Job{Tiles: grid.Tiles(t.Start), Cores: t.Cores, PollEvery: engine.PollEvery, OpeningNodes: t.OpeningNodes}
	job.Load = func(wait func(context.Context) error) (err error) {
		t.OffClock(func() { err = wait(t.Context) })
		if err == nil || t.Context.Err() != nil || errors.Is(err, errNoLibrary) {
			return err
		}
		t.Notify(fmt.Sprintf("going on without some tables that make long searches faster: %v", err))
		return errNoLibrary
	}
	if t.Limits.MaxNodes > 0 {
		job.PollEvery = min(engine.PollEvery, t.Limits.MaxNodes/256+1)
	}
	if t.Limits.MaxMemory > 0 {
		job.GuessMemory = t.Limits.MaxMemory/2 + 1
		job.ArenaNodes = int(min(DefaultArenaNodes, t.Limits.MaxMemory/int64(2*e.NodeSize())+1))
	}
	return e, job
}

func (s *Search) standing(stopped error) engine.Standing {
	state := func() any {
		if snapshot, opened := s.Snapshot(); opened {
			return snapshot
		}
		return nil
	}
	return engine.Standing{Bound: s.Bound(), Generated: s.Total().Generated, Remaining: s.Remaining, RemainingInAll: s.remainingInAll, State: state, Stopped: stopped}
}

// resume repeats the opening, which is not saved, and goes on from the task's snapshot.
func (s *Search) resume(t *engine.Task) error {
	solved, err := s.Open()
	if solved || err != nil {
		return err
	}
	var snapshot Snapshot
	err = json.Unmarshal(t.Saved, &snapshot)
	if err == nil {
		err = s.Restore(snapshot)
	}
	if errors.Is(err, ErrMismatch) {
		t.Notify(fmt.Sprintf("the saved search was ordered in another way, so that of bound %d begins again", t.Proven))
		err = nil
	}
	t.Repeated = s.Total().Generated
	return err
}
