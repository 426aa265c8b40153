package search

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"taquin/internal/engine/checkpoint"
)

// subject says which search the task's checkpoint belongs to.
func (t *task) subject() checkpoint.Subject {
	o := &t.options
	return checkpoint.Subject{
		Board: t.board.String(), Goal: t.goal.String(), Kind: o.Kind.String(),
		Mirror: !o.NoMirror, Pruning: !o.NoPruning, Order: o.Order.String(),
	}
}

func (t *task) refuseCheckpoint(cause error) error {
	return fmt.Errorf("checkpoint %s cannot be used: %w; remove it to start afresh", t.options.Checkpoint, cause)
}

// readCheckpoint returns nil if there is none.
func (t *task) readCheckpoint() (*checkpoint.State, error) {
	if t.options.Checkpoint == "" {
		return nil, nil
	}
	saved, err := checkpoint.Read(t.options.Checkpoint, t.subject())
	if err != nil {
		return nil, t.refuseCheckpoint(err)
	}
	return saved, nil
}

// resume repeats the opening, which is not saved, and goes on from the checkpoint.
func (s *tunedSearch) resume() error {
	if !slices.Equal(s.saved.Digests, s.tables.tables.Digests()) {
		return s.refuseCheckpoint(fmt.Errorf("it was made with other tables (%s)", s.saved.Partition))
	}
	if solved, err := s.search.Open(); solved || err != nil {
		return err
	}
	opening := s.search.Total().Generated
	if err := s.search.Restore(s.saved.Search); err != nil {
		return s.refuseCheckpoint(err)
	}
	s.resumed = s.search.Total().Generated - min(opening, s.search.Total().Generated)
	s.result.Elapsed = s.saved.Elapsed - time.Since(s.started)
	s.solver.config.Notify(fmt.Sprintf("resuming from %s, at bound %d", s.options.Checkpoint, s.search.Bound()))
	return nil
}

// save writes the checkpoint, and reports whether it did. A failure costs only the checkpoint.
func (s *tunedSearch) save() bool {
	if s.options.Checkpoint == "" {
		return false
	}
	snapshot, worthSaving := s.search.Snapshot()
	if !worthSaving {
		return false
	}
	s.lastSave = time.Now()
	state := &checkpoint.State{
		Subject: s.subject(), Partition: s.tables.name, Digests: s.tables.tables.Digests(),
		Elapsed: s.elapsed(), Search: snapshot,
	}
	if err := checkpoint.Write(s.options.Checkpoint, state); err != nil {
		s.solver.config.Notify(fmt.Sprintf("going on without a checkpoint: %v", err))
		s.options.Checkpoint = ""
		return false
	}
	s.wroteCheckpoint = true
	return true
}

func (t *task) removeCheckpoint() {
	if t.options.Checkpoint == "" || t.saved == nil && !t.wroteCheckpoint {
		return
	}
	if err := os.Remove(t.options.Checkpoint); err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.solver.config.Notify(fmt.Sprintf("the board is solved, but its checkpoint remains: %v", err))
	}
}
