package tune

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/table/partition"
	"taquin/internal/table/tableset"
	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// climbed runs a climb on a small sample, which the time does not end.
func climbed(t *testing.T, config Config) *tuner {
	t.Helper()
	config.Time, config.Threads, config.Seed = 2*time.Second, 2, 1
	config.Notify, config.Progress = func(string) {}, func(string, int, int) {}
	tu := newTuner(config)
	if err := errors.Join(tu.plan(), tu.climb(t.Context())); err != nil {
		t.Fatal(err)
	}
	return tu
}

// meanNodes measures a partition through the public solver.
func meanNodes(t *testing.T, goal puzzle.Board, partition string, boards [][]uint8) (mean float64) {
	t.Helper()
	solver := search.NewSolver(search.Config{Threads: 1, NoBuild: true, Tables: pdb.NewStore(pdb.Config{Dir: t.TempDir()})})
	for _, cells := range boards {
		tiles := make([]int, len(cells))
		for i, tile := range cells {
			tiles[i] = int(tile)
		}
		result := must(solver.Solve(t.Context(), must(puzzle.NewBoard(goal.Size(), tiles)), goal, search.Options{Partition: partition}))
		mean += float64(result.Generated) / float64(len(boards))
	}
	return mean
}

func TestTheClimbFindsTheBestOfAllEvenSplits(t *testing.T) {
	goal := testutil.Goal(t, "last", 3, 3)
	tu := climbed(t, Config{Goal: goal, Start: "1,3,5,7/2,4,6,8", Candidates: 12})
	boards := source{goal: goal}.draw(300, tu.stream(99))
	least := math.Inf(1)
	for part := grid.Set(1); part < 1<<8; part += 2 {
		if part.Len() == 4 {
			least = min(least, meanNodes(t, goal, tu.text(&candidate{divisions: []division{{part, 0xff &^ part}}}), boards))
		}
	}
	if found, start := meanNodes(t, goal, tu.text(tu.tried[0]), boards), meanNodes(t, goal, tu.Start, boards); found > 1.05*least || found > 0.8*start {
		t.Errorf("the best found takes %.0f nodes, the best of all %.0f, and the start %.0f", found, least, start)
	}
}

func TestTheRankingIsMeasuredOnOtherBoards(t *testing.T) {
	goal := testutil.Goal(t, "first", 3, 4)
	tu := climbed(t, Config{Goal: goal, Start: "1..4/5..8/9..11", Candidates: 3})
	tu.started = time.Now()
	result := must(tu.rank(t.Context()))
	boards := tu.source.draw(result.Boards+result.LeftOut, tu.stream(rankStream))
	for _, board := range boards[:leastRanked] {
		if slices.ContainsFunc(tu.boards, func(b []uint8) bool { return slices.Equal(b, board) }) {
			t.Fatalf("board %v is in both samples", board)
		}
	}
	if result.LeftOut > 0 || len(result.Ranking) < 2 {
		t.Fatalf("%d boards left out, %d finalists", result.LeftOut, len(result.Ranking))
	}
	previous := 0.0
	for _, f := range result.Ranking {
		if want := meanNodes(t, goal, f.Partition, boards); math.Abs(f.Generated.Value-want) > 1e-6*want || want < previous {
			t.Errorf("%s: ranked at %.1f nodes, after %.1f, but the solver takes %.1f", f.Partition, f.Generated.Value, previous, want)
		}
		previous = f.Generated.Value - 1e-6
	}
}

func TestEveryCandidateIsANewPartitionWithinTheBudget(t *testing.T) {
	withBlankAt := func(cell int) puzzle.Board {
		tiles := testutil.Goal(t, "first", 4, 4).Tiles()
		tiles[0], tiles[cell] = tiles[cell], 0
		return testutil.Square(t, tiles...)
	}
	for name, config := range map[string]Config{
		"edge":    {Goal: withBlankAt(1), Partitions: 2, Memory: 40_000},
		"centre":  {Goal: withBlankAt(5), Partitions: 3, Memory: 60_000, Cache: 1},
		"5x5":     {Goal: testutil.Goal(t, "last", 5, 5), Partitions: 1, Memory: 100_000},
		"wide":    {Goal: testutil.Goal(t, "snail", 6, 2), Memory: 20_000, MaxTiles: 3},
		"classic": {Goal: testutil.Goal(t, "snail", 3, 3), Kind: pdb.Classic, NoMirror: true, Partitions: 2, Memory: 8000},
	} {
		t.Run(name, func(t *testing.T) {
			config.Candidates = 8
			tu := climbed(t, config)
			store, seen, most := pdb.NewStore(pdb.Config{Dir: t.TempDir()}), map[string]bool{}, 0
			for _, c := range tu.tried {
				text := tu.text(c)
				partition := must(partition.Parse(text, config.Goal))
				database := must(tableset.Load(t.Context(), store, rules.Usual(config.Goal), tableset.Choice{Partition: text, Kind: config.Kind}, tableset.InMemory))
				if database.Bytes() > config.Memory || seen[text] {
					t.Errorf("%s takes %d bytes; tried before: %t", text, database.Bytes(), seen[text])
				}
				for _, patterns := range partition.Patterns() {
					if len(slices.Concat(patterns...)) != config.Goal.Size().Cells()-1 || mostTiles(c.divisions) > tu.MaxTiles {
						t.Errorf("%s lacks a tile, or has too large a pattern", text)
					}
				}
				seen[text], most = true, max(most, strings.Count(text, "+")+1)
			}
			var kept int64
			var all []division
			for _, c := range tu.tried {
				all = append(all, c.divisions...)
			}
			for _, id := range tu.ids(all) {
				if table, found := tu.kept.Find(id); found {
					kept += int64(len(table.Data))
				}
			}
			if len(seen) != 8 || most != tu.Partitions || kept > config.Memory+tu.Cache {
				t.Errorf("%d candidates, of up to %d partitions; %d bytes kept", len(seen), most, kept)
			}
		})
	}
}

func TestMirrorImagesAreOneCandidate(t *testing.T) {
	goal := testutil.Goal(t, "first", 3, 3)
	key := func(noMirror bool, text string) string {
		tu := newTuner(Config{Goal: goal, NoMirror: noMirror})
		return tu.key(tu.candidateOf(must(partition.Parse(text, goal))).divisions)
	}
	const a, mirrorOfA, b = "1,2,4,5/3,6,7,8", "3,4,6,7/1,2,5,8", "1,2,3,5/4,6,7,8"
	if key(false, a+"+"+b) != key(false, b+"+"+mirrorOfA) || key(true, a) != key(true, mirrorOfA) {
		t.Error("sets that search alike have different keys")
	}
	if key(false, a) == key(false, b) || key(true, a+"+"+b) == key(true, mirrorOfA+"+"+b) {
		t.Error("sets that search differently have one key")
	}
}

func TestAnEndedContextIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	config := Config{Goal: testutil.Goal(t, "last", 3, 3), Start: "1..4/5..8", Time: time.Hour, Threads: 1, Notify: func(string) {}, Progress: func(string, int, int) { cancel() }}
	if _, err := Run(ctx, config); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
