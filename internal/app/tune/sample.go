package tune

import (
	"context"
	"fmt"
	"math/rand/v2"

	"taquin/internal/engine/ida"
	"taquin/internal/grid"
	"taquin/internal/text"
	"taquin/puzzle"
)

const (
	// The climb's sample is sized so that this many candidates could search all of it.
	wholeRaces = 100
	// It has between these numbers of boards.
	leastBoards, mostBoards = 256, 4096
	pilotBoards             = 32
	// Uniform boards are the real task, so they may cost this many times more.
	uniformPremium = 4
	// A search is given up at this many times the nodes that a board can be afforded.
	giveUpFactor = 100
	// longestWalk is far past the length at which a walk's end is as good as uniform.
	longestWalk = 4000
)

// source makes the boards on which candidates are measured.
type source struct {
	goal puzzle.Board
	// walk is the number of random moves from the goal, or 0 for uniform boards.
	walk int
	// maxNodes ends a search.
	maxNodes uint64
}

func (s source) String() string {
	if s.walk == 0 {
		return "uniform boards"
	}
	return fmt.Sprintf("boards scrambled by %d moves", s.walk)
}

func (s source) draw(count int, rng *rand.Rand) [][]uint8 {
	boards := make([][]uint8, count)
	for i := range boards {
		if s.walk == 0 {
			boards[i] = grid.Tiles(puzzle.Random(s.goal, rng))
		} else {
			// Both parities, so that the blank may end on any cell.
			boards[i] = grid.Tiles(grid.RandomWalk(s.goal, s.walk+i%2, rng))
		}
	}
	return boards
}

// chooseSample takes uniform boards if the time allows, and else the longest walks that it does.
func (t *tuner) chooseSample(ctx context.Context) error {
	engine, err := t.engine(ctx, t.start)
	if err != nil {
		return err
	}
	perRace := climbShare * t.Time.Seconds() * float64(t.Threads) * nodesPerSecond / wholeRaces
	perBoard := perRace / leastBoards
	t.source = source{goal: t.Goal, maxNodes: uint64(giveUpFactor * perBoard)}
	mean, err := t.pilot(ctx, engine, t.source, uniformPremium*perBoard)
	if mean <= uniformPremium*perBoard {
		t.source.maxNodes *= uniformPremium
	} else {
		t.source.walk, mean = 10, 1
		for longer := t.source; err == nil && longer.walk < longestWalk; {
			longer.walk += longer.walk/10 + 1
			var nodes float64
			nodes, err = t.pilot(ctx, engine, longer, perBoard)
			if nodes > perBoard {
				break
			}
			t.source, mean = longer, nodes
		}
	}
	if err != nil {
		return err
	}
	t.boards = t.source.draw(int(min(max(perRace/mean, leastBoards), mostBoards)), t.stream(climbStream))
	t.Notify(fmt.Sprintf("the climb measures on %s %v", text.Count(uint64(len(t.boards))), t.source))
	return nil
}

// pilot returns the mean nodes of a few boards. It stops once that must exceed most.
func (t *tuner) pilot(ctx context.Context, engine *ida.Engine, s source, most float64) (mean float64, err error) {
	for _, tiles := range s.draw(pilotBoards, t.stream(pilotStream)) {
		r, err := solve(ctx, engine, tiles, uint64((most-mean)*pilotBoards)+1)
		mean += r.nodes / pilotBoards
		if err != nil || mean > most {
			return mean, err
		}
	}
	return mean, nil
}
