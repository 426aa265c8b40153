package cluster

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"taquin/data"
	"taquin/internal/dev/testutil"
	"taquin/internal/engine/ida"
	"taquin/pdb"
	"taquin/puzzle"
)

// Temporal's default limits.
const (
	payloadLimit = 2 << 20
	historyBytes = 50 << 20
)

func payloadSize(t *testing.T, value any) int {
	t.Helper()
	payload, err := newConverter().ToPayload(value)
	if err != nil {
		t.Fatal(err)
	}
	if payload.Size() > payloadLimit/2 {
		t.Errorf("a %T takes %d bytes", value, payload.Size())
	}
	return payload.Size()
}

// The largest job has 24-puzzles with long solutions, and ids that fill its room.
func TestLargestJobFitsAHistory(t *testing.T) {
	rng, goal := rand.New(rand.NewPCG(1, 1)), testutil.Goal(t, "last", 5, 5)
	var input pageInput
	var answers outcome
	for i := range pageBoards {
		moves := make(puzzle.Path, 130)
		for m := range moves {
			moves[m] = puzzle.Move(rng.IntN(4))
		}
		count := ida.Count{Generated: rng.Uint64N(1e13), Expanded: rng.Uint64N(1e13)}
		input.Tasks = append(input.Tasks, task{maxBoards - i, rng.IntN(maxGoals), board{puzzle.Random(goal, rng)}})
		answers.Answers = append(answers.Answers, answer{maxBoards - i, moves, 80 + rng.IntN(30), 130, count, time.Duration(rng.Int64N(1e13)), ""})
	}
	total := maxJobBytes + pageBytes + maxBoards/pageBoards*(payloadSize(t, input)+payloadSize(t, answers))
	if t.Logf("the history takes %d MiB", total>>20); total > historyBytes*9/10 {
		t.Fail()
	}
}

func TestSubmissionRefusesWhatNoJobHolds(t *testing.T) {
	rng, goal := rand.New(rand.NewPCG(1, 1)), testutil.Goal(t, "last", 3, 3)
	for message, next := range map[string]func(i int) data.Record{
		"at most 200000 boards": func(i int) data.Record {
			return data.Record{ID: strconv.Itoa(i), Question: puzzle.Question{Board: goal, Goal: goal}}
		},
		"16 different goals": func(int) data.Record {
			own := puzzle.Random(goal, rng)
			return data.Record{Question: puzzle.Question{Board: own, Goal: own}}
		},
		"board 1 takes": func(int) data.Record {
			return data.Record{ID: strings.Repeat("x", pageBytes), Question: puzzle.Question{Board: goal, Goal: goal}}
		},
	} {
		d := NewSubmission(weak, pdb.ZeroAware, Settings{})
		var err error
		for i := 0; i <= maxBoards && err == nil; i++ {
			_, err = d.Add(next(i))
		}
		if err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("want %q, got %v", message, err)
		}
	}
}
