package search

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/checkpoint"
	"taquin/internal/engine/ida"
	"taquin/internal/tablepolicy"
	"taquin/pdb"
)

// readCheckpoint takes the bound and the work from the task's checkpoint, if it has one.
func (t *task) readCheckpoint() error {
	o := &t.options
	if o.Checkpoint == "" || !t.request.Takes().Has(engine.Checkpoint) {
		return nil
	}
	tables := t.request.Heuristic[0].Tables
	t.saved.Identity = checkpoint.Identity{
		Board: t.board.String(), Goal: t.goal.String(), Kind: tables.Kind.String(),
		Mirror: !tables.NoMirror, Pruning: !o.NoPruning, Order: o.Order.String(), Rules: t.game.String(),
	}
	saved, err := checkpoint.Read(o.Checkpoint, t.saved.Identity)
	if err != nil {
		return fmt.Errorf("checkpoint %s cannot be used: %w; remove it to start afresh", o.Checkpoint, err)
	}
	if saved != nil {
		t.saved, t.hasCheckpointFile = *saved, true
		t.proven, t.savedWork, t.savedTime = saved.Bound, saved.Work, saved.Elapsed
		t.solver.config.Notify(fmt.Sprintf("resuming from %s, at bound %d", o.Checkpoint, saved.Bound))
	}
	return nil
}

// strongerSavedTables returns the checkpoint's latest tables, if they are larger
// than the rung that the task would otherwise take and can be had.
func (t *task) strongerSavedTables(rung tablepolicy.Rung, kind pdb.Kind) *database {
	if t.savedWork == 0 || t.spent > 0 || len(t.saved.Places) == 0 {
		return nil
	}
	name := t.saved.Places[0].Partition
	partition, err := pdb.ParsePartition(name, t.goal)
	if err != nil || slices.Contains(t.ladder.names, name) {
		return nil
	}
	if saved := tablepolicy.Survey(t.solver.config.Tables, partition, kind); saved.Missing > 0 || saved.Bytes <= rung.Bytes {
		return nil
	}
	tables, err := t.solver.database(t.ctx, databaseKey{t.goal, name, kind}, false)
	if err != nil && t.ctx.Err() == nil {
		t.solver.config.Notify(fmt.Sprintf("going on with smaller tables: %v", err))
	}
	return tables
}

// savedPlace returns how far the checkpoint has come with the attempt's tables.
func (t *task) savedPlace() (checkpoint.Place, bool) {
	if len(t.saved.Places) == 0 {
		return checkpoint.Place{}, false
	}
	place, found := t.saved.PlaceWith(t.tables.name, t.tables.tables.Digests())
	if !found {
		t.solver.config.Notify(fmt.Sprintf("the tables are now %s, so the search of bound %d begins again", t.tables.name, t.proven))
	}
	return place, found
}

// resume repeats the opening, which is not saved, and goes on from the snapshot.
func (s *tunedSearch) resume(snapshot ida.Snapshot) error {
	if solved, err := s.search.Open(); solved || err != nil {
		return err
	}
	err := s.search.Restore(snapshot)
	if errors.Is(err, ida.ErrMismatch) {
		s.solver.config.Notify(fmt.Sprintf("the saved search was ordered in another way, so that of bound %d begins again", s.proven))
		err = nil
	}
	s.repeated = s.search.Total().Generated
	return err
}

// save writes the checkpoint, and reports whether it is up to date. After a failure the next save tries again.
func (s *tunedSearch) save() bool {
	if s.options.Checkpoint == "" || s.newWork() == 0 {
		return s.hasCheckpointFile
	}
	s.lastSave = time.Now()
	place := checkpoint.Place{Partition: s.tables.name, Digests: s.tables.tables.Digests(), Generated: s.search.Total().Generated}
	if snapshot, opened := s.search.Snapshot(); opened {
		place.Search = &snapshot
	}
	s.saved.Reach(place, s.search.Bound())
	s.saved.Work = s.savedWork + s.meter.Spent + s.newWork()
	return s.writeCheckpoint()
}

func (t *task) writeCheckpoint() bool {
	t.saved.Elapsed = t.elapsed()
	err := checkpoint.Write(t.options.Checkpoint, &t.saved)
	if err != nil && !t.saveFailed {
		t.solver.config.Notify(fmt.Sprintf("the checkpoint could not be saved, and will be tried again: %v", err))
	}
	t.saveFailed, t.hasCheckpointFile = err != nil, t.hasCheckpointFile || err == nil
	return err == nil
}

func (t *task) removeCheckpoint() {
	if !t.hasCheckpointFile {
		return
	}
	if err := os.Remove(t.options.Checkpoint); err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.solver.config.Notify(fmt.Sprintf("the board is solved, but its checkpoint remains: %v", err))
	}
}
