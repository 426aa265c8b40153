package ida

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// openEachCourse calls check on searches whose opening is over and has not found the solution.
func openEachCourse(t *testing.T, settings Settings, job Job, sample int, check func(start func() *Search, board puzzle.Board, length int)) {
	rng, opened := rand.New(rand.NewPCG(27, 28)), 0
	eachSmallBoard(t, settings, sample, func(e *Engine, board puzzle.Board, length int) {
		job.Tiles, job.OpeningNodes, job.ArenaNodes = grid.Tiles(board), 8, MinArenaNodes
		for _, views := range courseKinds {
			first, seed, solved := side(rng.IntN(2)), rng.Uint64(), false
			start := func() *Search {
				s := startOn(t, e, first, views, job, rand.New(rand.NewPCG(seed, 0)))
				t.Cleanup(s.Close)
				var err error
				solved, err = s.Open()
				must(t, err)
				return s
			}
			if start(); !solved {
				opened++
				check(start, board, length)
			}
		}
	})
	if opened < sample {
		t.Errorf("only %d searches got past their opening", opened)
	}
}

// A leap that finds nothing proves the bound that it has skipped.
func TestASweepFindsTheSolutionsThatAreTwoShorter(t *testing.T) {
	for _, settings := range []Settings{{}, {NoPruning: true}} {
		openEachCourse(t, settings, Job{Solutions: 1e6}, 60, func(start func() *Search, board puzzle.Board, length int) {
			s := start()
			found := func(bound int) []string {
				sweep := &Sweep{Bound: bound, End: len(s.roots)}
				must(t, s.RunSweep(sweep, nil, s.job.Poll, nil))
				return slices.Compact(sorted(slices.DeleteFunc(sweep.Solutions(), func(path puzzle.Path) bool { return len(path) > length })))
			}
			// Which of them the automaton keeps depends on the middle.
			got, want := found(length+2), found(length)
			if len(got) == 0 || settings.NoPruning && !slices.Equal(got, want) {
				t.Fatalf("%v from the sides %v: got %v, want %v", board, s.engine.sides, got, want)
			}
		})
	}
}

// The searches stop at every poll and go on from a snapshot, so leaps are saved too.
func TestALeapGivesTheOptimumWhateverTheGuess(t *testing.T) {
	stop, leaps := errors.New("stop"), map[int]int{}
	openEachCourse(t, Settings{}, Job{Leap: true, PollEvery: 500}, 6, func(start func() *Search, board puzzle.Board, length int) {
		s := start()
		must(t, s.Run())
		guess := s.Solutions()[0]
		for excess := 0; excess <= 4; excess += 2 {
			var saved Snapshot
			for err := stop; err != nil; {
				s = start()
				if saved.Sweep != nil {
					must(t, s.Restore(saved))
				}
				// No search is now large enough to guess for itself.
				s.guessed, s.job.OpeningNodes = guess, 1e12
				s.job.Poll = func(uint64) error { return stop }
				err = s.Run()
				if s.Bound() > length {
					t.Fatalf("%v: the bound %d is taken as proven, but the length is %d", board, s.Bound(), length)
				}
				if s.aim() > s.bound {
					leaps[excess]++
				}
				guess, saved = s.guessed, throughJSON(t, s)
			}
			checkSolutions(t, s, board, length)
			guess = append(puzzle.Path{}, s.Solutions()[0]...)
			for range excess/2 + 1 {
				guess = slices.Insert(guess, 0, guess[0], guess[0].Opposite())
			}
		}
	})
	if len(leaps) < 3 {
		t.Errorf("the leaps that were stopped, by the guess's excess: %v", leaps)
	}
}

func throughJSON(t *testing.T, s *Search) (decoded Snapshot) {
	snapshot, _ := s.Snapshot()
	text, err := json.Marshal(snapshot)
	must(t, err)
	must(t, json.Unmarshal(text, &decoded))
	return decoded
}
