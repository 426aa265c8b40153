package findings

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"taquin/internal/text"
	"taquin/internal/version"
	"taquin/search"
)

// maxResultFiles keeps the pairs of a report few enough to read.
const maxResultFiles = 32

// FromResults sums up the files that solve wrote as JSON or CSV, each as one row.
func FromResults(paths []string) (*Findings, error) {
	if len(paths) == 0 || len(paths) > maxResultFiles {
		return nil, fmt.Errorf("a study takes 1 to %d files of results, not %d", maxResultFiles, len(paths))
	}
	s := &Study{Version: version.String(), Source: "saved results"}
	sharing := map[string]int{}
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			return nil, fmt.Errorf("%s is given twice", path)
		}
		sharing[filepath.Base(path)]++
	}
	for _, path := range paths {
		name := filepath.Base(path)
		if sharing[name] > 1 {
			name = path
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		err = s.readResults(name, file)
		_ = file.Close() // it was only read
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return s.Summarize(), nil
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
		if res.Status == search.StatusUnsolvable || res.Status == statusInvalid {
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
		s.Notes = append(s.Notes, name+" mixes several partitions; give solve a --partition to keep to one.")
	}
	if leftOut > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("%s: left out %s.", name, text.Plural(leftOut, "unsolvable or invalid board")))
	}
	s.Rows = append(s.Rows, row)
	s.alignResults()
	return nil
}

func (s *Study) addResult(row *Row, res result, unmatched map[string][]int) error {
	board, goal, err := res.boards()
	if err != nil {
		return err
	}
	if len(s.Boards) == 0 {
		s.Goal = goal
	} else if !goal.Equal(s.Goal) {
		return fmt.Errorf("the goal is %v, but that of the results before it is %v; a study has one goal", goal, s.Goal)
	}
	i := len(s.Boards)
	if same := unmatched[board.String()]; len(same) > 0 {
		i, unmatched[board.String()] = same[0], same[1:]
	} else {
		s.Boards, row.Runs = append(s.Boards, Board{ID: res.ID, Board: board}), append(row.Runs, Run{})
	}
	run := Run{
		Status: res.Status, H0: moves(res.H0), Length: moves(res.Length), LowerBound: moves(res.LowerBound),
		Generated: *res.Generated, Expanded: res.Expanded, Seconds: *res.Seconds, Passes: passesOf(res.Iterations, 1),
	}
	row.Runs[i] = run
	// Where files disagree, the shorter length stands, and the other answer shows as too long.
	known := &s.Boards[i]
	if res.Optimal && !run.Length.Exceeds(known.Proven) {
		known.Proven = run.Length.Or(known.Proven)
	}
	known.Claimed = known.Claimed.Or(moves(res.KnownLength))
	return nil
}

func moves(count *int) Cost {
	if count == nil {
		return Cost{}
	}
	return CostOf(*count, 1)
}

// alignResults gives every row a run for each board, and checks it against the lengths now known.
func (s *Study) alignResults() {
	for _, row := range s.Rows {
		row.Runs = append(row.Runs, make([]Run, len(s.Boards)-len(row.Runs))...)
		row.Admissibility = new(Violations)
		for i, run := range row.Runs {
			var v Violations
			v.CheckBound(s.Boards[i].Board, run.H0, s.Boards[i].Proven)
			v.EndBoard()
			row.Admissibility.Add(v)
		}
	}
}

// statusInvalid is what the commands write for a board that they could not read.
const statusInvalid search.Status = "invalid"
