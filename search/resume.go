package search

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/checkpoint"
	"taquin/internal/grid/rules"
)

// saving is a task's checkpoint. It is zero without one.
type saving struct {
	path    string
	saved   checkpoint.State
	hasFile bool
	// savedTime is that of the checkpoint as it was found.
	savedTime  time.Duration
	lastSave   time.Time
	saveFailed bool
}

func (t *task) notify(format string, args ...any) {
	t.solver.config.Notify(fmt.Sprintf(format, args...))
}

// readCheckpoint takes the bound and the work from the task's checkpoint, if it has one.
func (t *task) readCheckpoint() error {
	o := &t.options
	if o.Checkpoint == "" || !t.entry.Takes.Has(engine.Checkpoint) {
		return nil
	}
	tables := t.request.Heuristic[0].Tables
	t.path = o.Checkpoint
	t.saved.Identity = checkpoint.Identity{
		Board: t.board.String(), Goal: t.goal.String(), Kind: tables.Kind.String(),
		Mirror: !tables.NoMirror, Pruning: !o.NoPruning, Order: o.Order.String(), Rules: t.game.String(),
	}
	saved, err := checkpoint.Read(t.path, t.saved.Identity)
	if err != nil {
		return fmt.Errorf("checkpoint %s cannot be used: %w; name another file, or remove this one to start afresh", t.path, err)
	}
	if saved == nil {
		return nil
	}
	t.saved, t.hasFile, t.proven, t.savedTime = *saved, true, saved.Bound, saved.Elapsed
	if saved.Work > 0 && len(saved.Places) > 0 {
		t.climb.Resume(saved.Work, saved.Places[0].Partition)
	}
	t.notify("resuming from %s, at bound %s", t.path, rules.Rounded(saved.Bound, t.game.Scale))
	return nil
}

// resume tells the attempt how far the checkpoint has come with its tables.
func (t *task) resume() {
	if len(t.saved.Places) == 0 {
		return
	}
	tables := t.job.Tables
	place, found := t.saved.PlaceWith(tables.Name, tables.Digests())
	if !found && t.saved.Places[0].Generated > 0 {
		t.notify("the tables are now %s, so the search of bound %s begins again", tables.Name, rules.Rounded(t.proven, t.game.Scale))
	}
	t.job.Saved, t.job.Repeated = place.Search, place.Generated
}

func (t *task) saveIfDue(s engine.Standing) {
	switch {
	case t.path == "":
	case s.Stopped == nil:
		if time.Since(t.lastSave) >= t.solver.saveEvery {
			t.save(s)
		}
	case errors.Is(s.Stopped, engine.ErrQuota):
		if t.hasFile {
			t.save(s) // building the next tables takes a while
		}
	case engine.IsLimit(s.Stopped) || t.ctx.Err() != nil:
		if t.save(s) {
			t.notify("the search is saved in %s, and goes on from there when it is run again", t.path)
		}
	}
}

// save writes the checkpoint, and reports whether it is up to date. After a failure the next save tries again.
func (t *task) save(s engine.Standing) bool {
	fresh := t.job.Fresh(s.Generated)
	if fresh == 0 {
		return t.hasFile
	}
	t.lastSave = time.Now()
	place := checkpoint.Place{Partition: t.job.Tables.Name, Digests: t.job.Tables.Digests(), Generated: s.Generated}
	var err error
	if s.State != nil {
		state := s.State()
		if state != nil {
			place.Search, err = json.Marshal(state)
		}
	}
	t.saved.Reach(place, s.Bound)
	t.saved.Work, t.saved.Elapsed = t.climb.SavedWork()+t.spent+fresh, t.elapsed()
	if err == nil {
		err = checkpoint.Write(t.path, &t.saved)
	}
	if err != nil && !t.saveFailed {
		t.notify("the checkpoint could not be saved, and will be tried again: %v", err)
	}
	t.saveFailed, t.hasFile = err != nil, t.hasFile || err == nil
	return err == nil
}

func (t *task) removeCheckpoint() {
	if !t.hasFile {
		return
	}
	if err := os.Remove(t.path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.notify("the board is solved, but its checkpoint remains: %v", err)
	}
}
