package run

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/batch"
	"taquin/internal/grid/rules"
	"taquin/internal/study/findings"
	"taquin/internal/version"
	"taquin/puzzle"
	"taquin/search"
)

const journalName = "unfinished.jsonl"

// journal keeps each finished search of a study that has a folder. A key stands for its whole
// setup and its board, so it is never taken for another, and a study may be changed before it resumes.
type journal struct {
	searches *batch.Journal[search.Result] // nil if nothing is kept
	notify   func(message string)
	resuming sync.Once
}

func openJournal(dir string, notify func(string)) (j *journal, err error) {
	j = &journal{notify: notify}
	if notify == nil {
		j.notify = func(string) {}
	}
	if dir != "" {
		j.searches, err = batch.OpenJournal[search.Result](filepath.Join(dir, journalName), readFormat1)
	}
	return j, err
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

// key identifies all that decides a search's result, but for the board.
func (*journal) key(game *rules.Game, setup findings.Setup) uint64 {
	return xxhash.Sum64String(fmt.Sprintf("%q %v%v %q %q %q", version.String(), game.Goal, game, setup.Name, setup.Settings, setup.Digests))
}

// solve returns the result of an earlier run, or else searches and keeps the result.
func (j *journal) solve(setup uint64, board puzzle.Board, run func() (search.Result, error)) (search.Result, error) {
	if j.searches == nil {
		return run()
	}
	key := searchKey(setup, board.String())
	if result, known := j.searches.Begin(key); known {
		j.resuming.Do(func() {
			j.notify(fmt.Sprintf("resuming from %s; a search is taken over only if its board, settings and heuristic are the same", j.searches.Path()))
		})
		return result, nil
	}
	result, err := run()
	if err != nil {
		return result, err
	}
	return result, j.searches.Keep(key, result)
}

// resumed returns the number of searches that came from an earlier run.
func (j *journal) resumed() int {
	if j.searches == nil {
		return 0
	}
	return j.searches.Resumed()
}

// close ends the journal. A finished study removes it, unless it holds another's searches.
func (j *journal) close(finished bool) error {
	if j.searches == nil {
		return nil
	}
	shared, err := j.searches.Close(finished)
	if shared {
		j.notify(j.searches.Path() + " is kept: it holds searches of another study, or of a heuristic whose values have changed")
	}
	j.searches = nil
	return err
}
