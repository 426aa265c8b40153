package main

import (
	"fmt"
	"io"
	"iter"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/app/input"
	"taquin/internal/app/stages"
	"taquin/internal/batch"
	"taquin/internal/text"
	"taquin/internal/wholefile"
	"taquin/puzzle"
	"taquin/search"
)

// found is what a search gives for one board.
type found struct {
	Result    search.Result
	BestMoves []puzzle.Move
	// stages are not saved, since they have no checkpoints.
	stages []stages.Solved
}

// keptAnswers holds the answers of a batch with checkpoints until all its boards
// are solved, in a file beside the first board's checkpoint.
type keptAnswers struct {
	journal atomic.Pointer[batch.Journal[found]]
	// setup is all that decides an answer, but for the board and the goal.
	setup  string
	guard  *wholefile.Guard
	notify func(string)
	failed atomic.Bool
}

func newKeptAnswers(options search.Options, bestMoves bool, guard *wholefile.Guard, notify func(string)) *keptAnswers {
	options.Partition = "" // an answer holds whatever the tables, as a checkpoint's bound does
	return &keptAnswers{setup: fmt.Sprint(setupOf(options), bestMoves, options.Limits.MaxDepth), guard: guard, notify: notify}
}

// watch passes the boards on, and opens the file before the first that has a checkpoint.
func (k *keptAnswers) watch(boards iter.Seq2[input.Problem, error], checkpoint func(input.Problem) string) iter.Seq2[input.Problem, error] {
	return func(yield func(input.Problem, error) bool) {
		for p, err := range boards {
			if err == nil && p.Err == nil && k.journal.Load() == nil {
				err = k.open(checkpoint(p))
			}
			if !yield(p, err) {
				return
			}
		}
	}
}

func (k *keptAnswers) open(checkpoint string) error {
	if checkpoint == "" {
		return nil
	}
	path := checkpoint + ".answers"
	// The journal knows its own contents.
	if err := k.guard.Chosen(path, func(io.Reader) bool { return true }); err != nil {
		return err
	}
	journal, err := batch.OpenJournal[found](path, nil)
	if err != nil {
		return fmt.Errorf("the answers cannot be saved: %w", err)
	}
	k.journal.Store(journal)
	if journal.Len() > 0 {
		k.notify(fmt.Sprintf("resuming from %s, with %s", journal.Path(), text.Plural(journal.Len(), "answer")))
	}
	return nil
}

// solve returns the answer of an earlier run, or else searches and keeps the answer.
func (k *keptAnswers) solve(p input.Problem, run func() (found, error)) (found, error) {
	journal := k.journal.Load()
	if journal == nil {
		return run()
	}
	key := xxhash.Sum64String(fmt.Sprint(p.Board, "|", p.Goal, "|", k.setup, p.Game))
	if answer, kept := journal.Begin(key); kept {
		end, err := p.Game.Apply(p.Board, answer.Result.Moves...)
		if err == nil && p.Game.IsGoal(end) {
			return answer, nil
		}
	}
	answer, err := run()
	if err == nil && answer.Result.Status == search.StatusSolved {
		err := journal.Keep(key, answer)
		if err != nil && !k.failed.Swap(true) {
			k.notify(fmt.Sprintf("an answer could not be saved: %v", err))
		}
	}
	return answer, err
}

func (k *keptAnswers) close(finished bool) {
	journal := k.journal.Load()
	if journal == nil {
		return
	}
	shared, err := journal.Close(finished)
	if err != nil {
		k.notify(fmt.Sprintf("the file of saved answers remains: %v", err))
	} else if shared {
		k.notify(journal.Path() + " stays, since it holds the answers of another batch")
	}
}
