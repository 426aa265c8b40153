package search

import (
	"errors"
	"slices"
	"time"

	"taquin/internal/engine/checkpoint"
	"taquin/internal/engine/ida"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// progressEvery is the time between calls of Options.Progress by the tuned search.
const progressEvery = 200 * time.Millisecond

// tunedSearch is a task that package ida runs.
type tunedSearch struct {
	*task
	search *ida.Search
	// resumed is the work that a checkpoint brought, which counts towards no limit.
	resumed              uint64
	progressed, lastSave time.Time
}

func (t *task) runTuned() error {
	s := &tunedSearch{task: t, progressed: t.started, lastSave: t.started}
	engine, job := s.newJob(t.options.NoPruning)
	job.MaxDepth = t.options.Limits.MaxDepth
	job.Poll = func(generated uint64) error { return t.poll(generated - s.resumed) }
	job.Pause = s.pause
	var err error
	if s.search, err = engine.Start(job); err != nil {
		return err
	}
	defer s.search.Close()
	if t.saved != nil {
		err = s.resume()
	}
	if err == nil {
		err = s.search.Run()
	}
	s.fillResult()
	switch {
	case errors.Is(err, ida.ErrTooDeep):
		return t.depthLimit(job.MaxDepth)
	case isLimit(err) || err != nil && t.ctx.Err() != nil:
		if s.save() {
			t.solver.config.Notify("the search is saved in " + t.options.Checkpoint + ", and goes on from there when it is run again")
		}
		return err
	case err != nil:
		return err
	}
	t.result.Moves, t.result.Optimal = s.search.Solutions()[0], true
	if t.options.MaxSolutions > 0 {
		if err := s.listAll(); err != nil {
			return err
		}
	}
	s.removeCheckpoint()
	return nil
}

func (t *task) engine(noPruning bool) *ida.Engine {
	return t.tables.engine(t.options.NoMirror, ida.Settings{NoPruning: noPruning, Order: [4]puzzle.Move(t.options.Order)})
}

func (s *tunedSearch) newJob(noPruning bool) (*ida.Engine, ida.Job) {
	o, engine := &s.options, s.engine(noPruning)
	job := ida.Job{Tiles: grid.Tiles(s.board), Cores: s.solver.cores, PollEvery: pollEvery}
	if o.Limits.MaxNodes > 0 {
		job.PollEvery = min(pollEvery, o.Limits.MaxNodes/256+1)
	}
	if o.Limits.MaxMemory > 0 {
		job.ArenaNodes = int(min(ida.DefaultArenaNodes, o.Limits.MaxMemory/int64(2*engine.NodeSize())+1))
	}
	return engine, job
}

func (s *tunedSearch) fillResult() {
	r, total := &s.result, s.search.Total()
	r.H0, r.LowerBound, r.PeakFrontier = s.search.H0(), s.search.Bound(), s.search.Peak()
	r.Generated, r.Expanded = total.Generated, total.Expanded
	for _, iteration := range s.search.Iterations() {
		r.Iterations = append(r.Iterations, Iteration{iteration.Bound, iteration.Generated, iteration.Expanded})
	}
}

func (s *tunedSearch) elapsed() time.Duration { return s.result.Elapsed + time.Since(s.started) }

func (s *tunedSearch) pause() error {
	if s.options.Progress != nil && time.Since(s.progressed) >= progressEvery {
		s.progressed = time.Now()
		p := Progress{Bound: s.search.Bound(), Generated: s.search.Total().Generated, Elapsed: s.elapsed()}
		p.Remaining = time.Duration(float64(p.Elapsed) * float64(s.search.Remaining()) / float64(p.Generated))
		s.options.Progress(p)
	}
	if time.Since(s.lastSave) >= checkpoint.Interval {
		s.save()
	}
	return nil
}

// listAll searches the last iteration again, whole and without the automaton,
// which would drop solutions.
func (s *tunedSearch) listAll() error {
	r, limit := &s.result, s.options.MaxSolutions
	engine, job := s.newJob(true)
	job.Length, job.Solutions = len(r.Moves), max(limit, limit+1)
	before := r.Generated - s.resumed
	s.price = 0 // the optimum is known, so a restart would not pay
	job.Poll = func(generated uint64) error { return s.poll(before + generated) }
	all, err := engine.Start(job)
	if err != nil {
		return err
	}
	defer all.Close()
	err = all.Run()
	r.Generated, r.Expanded = r.Generated+all.Total().Generated, r.Expanded+all.Total().Expanded
	if isLimit(err) {
		return unfinishedList(err)
	}
	r.Solutions = all.Solutions()
	if len(r.Solutions) > limit {
		r.Solutions, r.Message = r.Solutions[:limit], listCut(limit)
	}
	slices.SortFunc(r.Solutions, func(a, b puzzle.Path) int {
		return slices.CompareFunc(a, b, func(x, y puzzle.Move) int {
			return slices.Index(s.options.Order, x) - slices.Index(s.options.Order, y)
		})
	})
	if err == nil {
		r.Moves = r.Solutions[0]
	}
	return err
}
