package findings

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/search"
)

// FromResults sums up the files that solve wrote as JSON or CSV, each as one row.
func FromResults(paths []string) (*Study, error) {
	if len(paths) == 0 || len(paths) > MaxRows {
		return nil, fmt.Errorf("a study takes 1 to %d files of results, not %d", MaxRows, len(paths))
	}
	s := &Study{Source: "saved results"}
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			return nil, fmt.Errorf("%s is given twice", path)
		}
		name := filepath.Base(path)
		if slices.ContainsFunc(paths, func(other string) bool { return other != path && filepath.Base(other) == name }) {
			name = path
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if err := s.readResults(name, file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	// Only now are all boards and their lengths known.
	for _, row := range s.Rows {
		row.Runs = append(row.Runs, make([]Run, len(s.Boards)-len(row.Runs))...)
		bounds := make([]Violations, len(s.Boards))
		for i, board := range s.Boards {
			bounds[i].CheckBound(board.Board, row.Runs[i].H0, board.Proven)
			bounds[i].EndBoard()
		}
		row.Admissibility = s.Merge(bounds)
	}
	s.Summarize()
	return s, nil
}

// readResults adds a row whose runs are those of one file.
// Its boards are matched with those of earlier rows by their tiles.
func (s *Study) readResults(name string, r io.Reader) error {
	row := &Row{Setup: Setup{Heuristic: name, Name: name}, Runs: make([]Run, len(s.Boards))}
	unmatched := map[string][]int{}
	for i, board := range s.Boards {
		unmatched[board.String()] = append(unmatched[board.String()], i)
	}
	var partitions []string
	used, leftOut := 0, 0
	err := scanResults(r, func(res result) error {
		if res.Status == search.StatusUnsolvable || res.Status == "invalid" { // the commands write that for a board that they could not read
			leftOut++
			return nil
		}
		used++
		if res.Partition != "" && !slices.Contains(partitions, res.Partition) && len(partitions) < 8 {
			partitions = append(partitions, res.Partition)
		}
		return s.addResult(row, res, unmatched)
	})
	if err != nil {
		return err
	}
	if used == 0 {
		return errors.New("it holds no result of a search")
	}
	row.Settings = "read from a file"
	if len(partitions) > 0 {
		row.Settings += ", tables " + strings.Join(partitions, " and ")
	}
	if len(partitions) > 1 {
		s.Note("%s mixes several partitions; give solve a --partition to keep to one.", name)
	}
	if leftOut > 0 {
		s.Note("%s: left out %s.", name, text.Plural(leftOut, "unsolvable or invalid board"))
	}
	s.Rows = append(s.Rows, row)
	return nil
}

func (s *Study) addResult(row *Row, res result, unmatched map[string][]int) error {
	board, goal, err := res.boards()
	if err != nil {
		return err
	}
	if len(s.Boards) == 0 {
		s.Game = rules.Usual(goal)
	} else if !goal.Equal(s.Game.Goal) {
		return fmt.Errorf("the goal is %v, but that of the results before it is %v; a study has one goal", goal, s.Game.Goal)
	}
	i := len(s.Boards)
	same := unmatched[board.String()]
	if len(same) > 0 {
		i, unmatched[board.String()] = same[0], same[1:]
	} else {
		s.Boards, row.Runs = append(s.Boards, Board{ID: res.ID, Board: board}), append(row.Runs, Run{})
	}
	row.Runs[i] = res.Run
	row.Runs[i].Generated, row.Runs[i].Seconds = *res.Generated, *res.Seconds
	// Where files disagree, the shorter length stands, and the other answer shows as too long.
	known := &s.Boards[i]
	if res.Optimal && !res.Length.Exceeds(known.Proven) {
		known.Proven = res.Length.Or(known.Proven)
	}
	known.Claimed = known.Claimed.Or(res.KnownLength)
	return nil
}
