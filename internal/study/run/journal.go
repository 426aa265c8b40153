package run

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"

	"taquin/internal/grid/rules"
	"taquin/internal/study/findings"
	"taquin/internal/version"
	"taquin/puzzle"
	"taquin/search"
)

const journalName = "unfinished.jsonl"

// journal keeps each finished search as a line of a file, so that an interrupted
// study loses only those under way. A line names its whole setup and its board,
// so it is never taken for another, and a study may be changed before it resumes.
type journal struct {
	file    *os.File // nil if nothing is kept
	earlier map[journalKey]search.Result
	resumed atomic.Int64
}

type journalKey struct {
	Setup uint64
	Board string
}

type journalLine struct {
	journalKey
	Result search.Result
}

func openJournal(dir string) (*journal, error) {
	j := &journal{earlier: map[journalKey]search.Result{}}
	if dir == "" {
		return j, nil
	}
	file, err := os.OpenFile(filepath.Join(dir, journalName), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(file)
	if err == nil {
		// A crash may have cut the last line short. Such a search is simply run again.
		_, err = file.WriteString("\n")
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	for text := range bytes.Lines(text) {
		var line journalLine
		if json.Unmarshal(text, &line) == nil {
			j.earlier[line.journalKey] = line.Result
		}
	}
	j.file = file
	return j, nil
}

// key identifies all that decides a search's result, but for the board.
func (*journal) key(game *rules.Game, setup findings.Setup) uint64 {
	return xxhash.Sum64String(fmt.Sprintf("%q %v%v %q %q %q", version.String(), game.Goal, game, setup.Name, setup.Settings, setup.Digests))
}

// solve returns the result of an earlier run, or else searches and keeps the result.
func (j *journal) solve(setup uint64, board puzzle.Board, run func() (search.Result, error)) (search.Result, error) {
	if j.file == nil {
		return run()
	}
	key := journalKey{setup, board.String()}
	if result, known := j.earlier[key]; known {
		j.resumed.Add(1)
		return result, nil
	}
	result, err := run()
	if err != nil {
		return result, err
	}
	// The encoder writes a line in one call, and the file takes one call at a time.
	return result, json.NewEncoder(j.file).Encode(journalLine{key, result})
}

func (j *journal) close() {
	if j.file != nil {
		_ = j.file.Close() // every write has been checked
	}
}

func (j *journal) remove() error {
	j.close()
	return os.Remove(j.file.Name())
}
