package search

import (
	"errors"
	"slices"
	"sync"
	"time"

	"taquin/internal/engine"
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
	// repeated is the work that a checkpoint has done already, which counts towards no limit.
	repeated             uint64
	caughtUp             sync.Once
	progressed, lastSave time.Time
}

func (t *task) runTuned() error {
	s := &tunedSearch{task: t, progressed: t.started, lastSave: t.started}
	tuned, job := s.newJob(t.options.NoPruning)
	job.MaxDepth, job.Proven, job.Poll, job.Pause = t.options.Limits.MaxDepth, t.proven, s.poll, s.pause
	// The meter would stop the threads at a place that differs from run to run.
	job.Quota, t.meter.Quota = t.meter.Quota, 0
	place, resumes := t.savedPlace()
	if s.repeated = place.Generated; job.Quota > 0 {
		job.Quota += s.repeated
	}
	var err error
	if s.search, err = tuned.Start(job); err != nil {
		return err
	}
	defer s.search.Close()
	if resumes && place.Search != nil {
		err = s.resume(*place.Search)
	}
	if err == nil {
		err = s.search.Run()
	}
	s.fillResult()
	t.spent += s.newWork()
	switch {
	case errors.Is(err, ida.ErrTooDeep):
		return engine.DepthLimit(job.MaxDepth)
	case errors.Is(err, engine.ErrQuota):
		t.foreseen = s.search.Expected() - s.search.Total().Generated
		if t.hasCheckpointFile {
			s.save() // building the next tables takes a while
		}
		return err
	case engine.IsLimit(err) || err != nil && t.ctx.Err() != nil:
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

// poll holds the work that is new to the limits.
func (s *tunedSearch) poll(generated uint64) error {
	if generated <= s.repeated {
		return s.ctx.Err()
	}
	if s.repeated > 0 {
		s.caughtUp.Do(func() { s.meter.Started = time.Now() })
	}
	return s.meter.Poll(generated - s.repeated)
}

func (s *tunedSearch) newWork() uint64 {
	return max(s.search.Total().Generated, s.repeated) - s.repeated
}

func (t *task) tunedEngine(noPruning bool) *ida.Engine {
	return t.tables.engine(t.request.Heuristic[0].Tables.NoMirror, ida.Settings{NoPruning: noPruning, Order: [4]puzzle.Move(t.options.Order)})
}

func (s *tunedSearch) newJob(noPruning bool) (*ida.Engine, ida.Job) {
	o, tuned := &s.options, s.tunedEngine(noPruning)
	job := ida.Job{Tiles: grid.Tiles(s.board), Cores: s.solver.cores, PollEvery: engine.PollEvery, OpeningNodes: s.solver.openingNodes}
	if o.Limits.MaxNodes > 0 {
		job.PollEvery = min(engine.PollEvery, o.Limits.MaxNodes/256+1)
	}
	if o.Limits.MaxMemory > 0 {
		job.ArenaNodes = int(min(ida.DefaultArenaNodes, o.Limits.MaxMemory/int64(2*tuned.NodeSize())+1))
	}
	return tuned, job
}

func (s *tunedSearch) fillResult() {
	r, total := &s.result, s.search.Total()
	r.H0, r.LowerBound, r.PeakFrontier = s.search.H0(), s.search.Bound(), s.search.Peak()
	r.Generated, r.Expanded = total.Generated, total.Expanded
	for _, iteration := range s.search.Iterations() {
		r.Iterations = append(r.Iterations, Iteration{iteration.Bound, iteration.Generated, iteration.Expanded})
	}
}

func (s *tunedSearch) pause() error {
	if s.options.Progress != nil && time.Since(s.progressed) >= progressEvery {
		s.progressed = time.Now()
		p := Progress{Bound: s.search.Bound(), Generated: s.search.Total().Generated, Elapsed: s.elapsed()}
		p.Remaining = time.Duration(float64(p.Elapsed) * float64(s.search.Remaining()) / float64(p.Generated))
		s.options.Progress(p)
	}
	if time.Since(s.lastSave) >= s.solver.saveEvery {
		s.save()
	}
	return nil
}

// listAll searches the last iteration again, whole and without the automaton,
// which would drop solutions.
func (s *tunedSearch) listAll() error {
	r, limit := &s.result, s.options.MaxSolutions
	tuned, job := s.newJob(true)
	job.Length, job.Solutions = len(r.Moves), max(limit, limit+1)
	before := r.Generated
	job.Poll = func(generated uint64) error { return s.poll(before + generated) }
	all, err := tuned.Start(job)
	if err != nil {
		return err
	}
	defer all.Close()
	err = all.Run()
	r.Generated, r.Expanded = r.Generated+all.Total().Generated, r.Expanded+all.Total().Expanded
	if engine.IsLimit(err) {
		return engine.UnfinishedList(err)
	}
	r.Solutions = all.Solutions()
	if len(r.Solutions) > limit {
		r.Solutions, r.Message = r.Solutions[:limit], engine.ListCut(limit)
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
