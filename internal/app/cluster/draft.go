package cluster

import (
	"encoding/json"
	"errors"
	"fmt"

	"taquin/data"
	"taquin/internal/grid"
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

// Draft is a job that has not been submitted.
type Draft struct {
	partition string
	kind      pdb.Kind
	manifest  manifest
	pages     []page

	// tablesOf has the index of each goal's tables.
	tablesOf map[string]int
	// The last page takes lastBytes, and the others compress to closedBytes.
	lastBytes, closedBytes int
}

// NewDraft begins a job. An empty partition stands for the recommended one of each goal.
func NewDraft(partition string, kind pdb.Kind, settings Settings) *Draft {
	return &Draft{partition: partition, kind: kind, manifest: manifest{Settings: settings}, tablesOf: map[string]int{}}
}

// Boards returns the number of boards added.
func (d *Draft) Boards() int { return d.manifest.Boards }

// Add appends a record, whose Goal is set unless its Err is. A bad board stays in
// the job, to be reported in its place, and invalid says what is wrong with it.
// An error means that the job has passed a limit.
func (d *Draft) Add(record data.Record) (invalid, err error) {
	if d.manifest.Boards == maxBoards {
		return nil, fmt.Errorf("a job takes at most %d boards; divide the file", maxBoards)
	}
	e := entry{ID: record.ID, Board: board{record.Board}}
	if record.Length >= 0 {
		e.KnownLength = &record.Length
	}
	if invalid = record.Err; invalid == nil {
		if reason := puzzle.WhyUnsolvable(record.Board, record.Goal); reason != "" {
			e.Refusal = &refusal{Goal: board{record.Goal}, Unsolvable: true, Message: reason}
		} else if e.Tables, invalid = d.tablesFor(record.Goal); invalid != nil {
			invalid = fmt.Errorf("board %s: %w", record.ID, invalid)
		}
	}
	if invalid != nil {
		e.Refusal = &refusal{Goal: board{record.Goal}, Message: invalid.Error()}
	}
	if len(d.manifest.Tables) > maxGoals {
		return nil, fmt.Errorf("a job takes at most %d different goals; divide the file", maxGoals)
	}
	return invalid, d.append(e)
}

func (d *Draft) tablesFor(goal puzzle.Board) (int, error) {
	key := goal.String()
	if index, known := d.tablesOf[key]; known {
		return index, nil
	}
	if err := grid.Check(goal.Size()); err != nil {
		return 0, err
	}
	// The name is resolved here, so that no worker has a choice.
	partition, err := pdb.ParsePartition(d.partition, goal)
	if err != nil {
		return 0, err
	}
	d.tablesOf[key] = len(d.manifest.Tables)
	d.manifest.Tables = append(d.manifest.Tables, tableSet{Goal: board{goal}, Partition: partition.String(), Kind: d.kind})
	return d.tablesOf[key], nil
}

func (d *Draft) append(e entry) error {
	text, err := json.Marshal(e)
	if err != nil {
		return err
	}
	if len(text) > pageBytes {
		return fmt.Errorf("board %d takes %d bytes, and the limit is %d", d.manifest.Boards+1, len(text), pageBytes)
	}
	if last := len(d.pages) - 1; last < 0 || len(d.pages[last].Entries) == pageBoards || d.lastBytes+len(text) > pageBytes {
		if err := d.turnPage(); err != nil {
			return err
		}
	}
	last := &d.pages[len(d.pages)-1]
	last.Entries = append(last.Entries, e)
	d.lastBytes += len(text)
	d.manifest.Boards++
	return nil
}

func (d *Draft) turnPage() error {
	if len(d.pages) > 0 {
		payload, err := newConverter().ToPayload(d.pages[len(d.pages)-1])
		if err != nil {
			return err
		}
		if d.closedBytes += payload.Size(); d.closedBytes > maxJobBytes || len(d.pages) == maxPages {
			return errors.New("the boards and their ids take more room than a job has; divide the file")
		}
	}
	d.pages = append(d.pages, page{Number: len(d.pages), First: d.manifest.Boards})
	d.manifest.Pages, d.lastBytes = len(d.pages), 0
	return nil
}
