package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"taquin/data"
	"taquin/internal/grid/rules"
	"taquin/pdb"
	"taquin/puzzle"
)

// These keep a job within Temporal's limits of 2 MB for a payload, and of 50 MB and
// 51,200 events for a history. A job's history has each board twice, and its answer.
const (
	maxBoards   = 200_000
	maxGoals    = 16
	maxJobBytes = 16 << 20 // of compressed pages
	maxPages    = 500
	// A hard board adds up to 17 events to its page's history.
	pageBoards = 2000
	pageBytes  = 1 << 20 // before compression
)

// Submission is a job that has not been submitted.
type Submission struct {
	partition string
	kind      pdb.Kind
	manifest  manifest
	pages     []page

	// The last page takes lastBytes, and the others compress to closedBytes.
	lastBytes, closedBytes int
}

// NewSubmission begins a job. An empty partition stands for the recommended one of each goal.
func NewSubmission(partition string, kind pdb.Kind, settings Settings) *Submission {
	return &Submission{partition: partition, kind: kind, manifest: manifest{Settings: settings}}
}

// Add appends a record, whose Goal is set unless its Err is. A bad board stays in
// the job, to be reported in its place, and invalid says what is wrong with it.
// An error means that the job has passed a limit.
func (s *Submission) Add(record data.Record) (invalid, err error) {
	if s.manifest.Boards == maxBoards {
		return nil, fmt.Errorf("a job takes at most %d boards; divide the file", maxBoards)
	}
	e := entry{ID: record.ID, Board: board{record.Board}}
	if record.Length >= 0 {
		e.KnownLength = &record.Length
	}
	invalid = record.Err
	if invalid == nil {
		invalid = s.pose(&e, record.Question)
	}
	if invalid != nil {
		e.Refusal = &refusal{Goal: board{record.Goal}, Message: invalid.Error()}
	}
	if len(s.manifest.Tables) > maxGoals {
		return nil, fmt.Errorf("a job takes at most %d different goals; divide the file", maxGoals)
	}
	return invalid, s.append(e)
}

// pose gives an entry its tables, or the reason why it is unsolvable.
func (s *Submission) pose(e *entry, q puzzle.Question) (err error) {
	kind := rules.KindOf(q.Rules)
	if kind != 0 {
		return fmt.Errorf("board %s: %w", e.ID, kind.Refusal("a cluster"))
	}
	reason := puzzle.WhyUnsolvable(q.Board, q.Goal)
	if reason != "" {
		e.Refusal = &refusal{Goal: board{q.Goal}, Unsolvable: true, Message: reason}
		return nil
	}
	e.Tables, err = s.tablesFor(q.Goal)
	if err != nil {
		return fmt.Errorf("board %s: %w", e.ID, err)
	}
	return nil
}

// tablesFor returns the index of a goal's tables.
func (s *Submission) tablesFor(goal puzzle.Board) (int, error) {
	known := slices.IndexFunc(s.manifest.Tables, func(set tableSet) bool { return set.Goal.Equal(goal) })
	if known >= 0 {
		return known, nil
	}
	set, err := newTableSet(goal, s.partition, s.kind)
	if err != nil {
		return 0, err
	}
	s.manifest.Tables = append(s.manifest.Tables, set)
	return len(s.manifest.Tables) - 1, nil
}

func (s *Submission) append(e entry) error {
	text, err := json.Marshal(e)
	if err != nil {
		return err
	}
	if len(text) > pageBytes {
		return fmt.Errorf("board %d takes %d bytes, and the limit is %d", s.manifest.Boards+1, len(text), pageBytes)
	}
	if len(s.pages) == 0 || len(s.pages[len(s.pages)-1].Entries) == pageBoards || s.lastBytes+len(text) > pageBytes {
		if err := s.turnPage(); err != nil {
			return err
		}
	}
	last := &s.pages[len(s.pages)-1]
	last.Entries = append(last.Entries, e)
	s.lastBytes += len(text)
	s.manifest.Boards++
	return nil
}

func (s *Submission) turnPage() error {
	if len(s.pages) > 0 {
		payload, err := newConverter().ToPayload(s.pages[len(s.pages)-1])
		if err != nil {
			return err
		}
		s.closedBytes += payload.Size()
		if s.closedBytes > maxJobBytes || len(s.pages) == maxPages {
			return errors.New("the boards and their ids take more room than a job has; divide the file")
		}
	}
	s.pages = append(s.pages, page{First: s.manifest.Boards})
	s.lastBytes = 0
	return nil
}
