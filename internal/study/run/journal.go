package run

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/batch"
	"taquin/internal/study/findings"
	"taquin/internal/version"
	"taquin/puzzle"
	"taquin/search"
)

const journalName = "unfinished.jsonl"

func openJournal(dir string) (*batch.Journal[search.Result], error) {
	return batch.OpenJournal[search.Result](filepath.Join(dir, journalName), readFormat1)
}

func readFormat1(text string) (key uint64, value string, ok bool) {
	var line struct {
		Setup  uint64
		Board  string
		Result json.RawMessage
	}
	err := json.Unmarshal([]byte(text), &line)
	return searchKey(line.Setup, line.Board), string(line.Result), err == nil && line.Board != "" && line.Result != nil
}

func searchKey(setup uint64, board string) uint64 { return setup ^ xxhash.Sum64String(board) }

// setupKey identifies all that decides a search's result, but for the board. So a search
// is never taken for another, and a study may be changed before it resumes.
func (r *runner) setupKey(setup findings.Setup) uint64 {
	return xxhash.Sum64String(fmt.Sprintf("%q %v%v %q %q %q", version.String(), r.game.Goal, r.game, setup.Name, setup.Settings, setup.Digests))
}

// solve returns the result of an earlier run, or else searches and keeps the result.
func (r *runner) solve(ctx context.Context, solver *search.Solver, setup uint64, board puzzle.Board, options search.Options) (search.Result, error) {
	if r.journal == nil {
		return solver.Solve(ctx, board, r.Goal, options)
	}
	key := searchKey(setup, board.String())
	if result, known := r.journal.Begin(key); known {
		r.resuming.Do(func() {
			r.Notify(fmt.Sprintf("resuming from %s; a search is taken over only if its board, settings and heuristic are the same", r.journal.Path()))
		})
		return result, nil
	}
	result, err := solver.Solve(ctx, board, r.Goal, options)
	if err != nil {
		return result, err
	}
	return result, r.journal.Keep(key, result)
}
