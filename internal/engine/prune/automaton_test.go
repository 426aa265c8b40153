package prune

import (
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid"
	"taquin/puzzle"
)

func TestEmbeddedAutomatonIsFresh(t *testing.T) {
	for length, have := range map[int]*Automaton{2: Parent(), 12: Duplicates()} {
		if length > 2 && !testutil.All() {
			continue
		}
		fresh, err := Build(length)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(have.Next, fresh.Next) {
			t.Errorf("length %d: %d states, unlike the %d of a fresh automaton; run go generate", length, len(have.Next), len(fresh.Next))
		}
	}
}

func TestBuildRefusesOtherLengths(t *testing.T) {
	for _, length := range []int{1, MaxLength + 1} {
		if _, err := Build(length); err == nil {
			t.Errorf("length %d was accepted", length)
		}
	}
}

// layers counts the boards at each distance that paths allowed by the automaton
// reach. Only shortest paths are followed, so a board that is late is missed.
func layers(a *Automaton, start puzzle.Board, depth int) (boards []int, paths int) {
	type node struct {
		tiles [grid.MaxCells]uint8
		blank uint8
		state uint16
	}
	g := grid.New(start.Size())
	root := node{blank: uint8(start.Blank())}
	copy(root.tiles[:], grid.Tiles(start))
	distance := map[[grid.MaxCells]uint8]int{root.tiles: 0}
	for layer := []node{root}; len(layer) > 0 && len(boards) < depth; {
		var next []node
		known := len(distance)
		for _, parent := range layer {
			for m, cell := range g.Next[parent.blank] {
				child := node{parent.tiles, cell, a.Next[parent.state][m]}
				if cell == grid.Off || child.state == Forbidden {
					continue
				}
				child.tiles[parent.blank], child.tiles[cell] = child.tiles[cell], 0
				if d, seen := distance[child.tiles]; !seen || d == len(boards)+1 {
					distance[child.tiles] = len(boards) + 1
					next = append(next, child)
				}
			}
		}
		boards, paths, layer = append(boards, len(distance)-known), paths+len(next), next
	}
	return boards, paths
}

func TestEveryBoardIsReachedAtItsTrueDepth(t *testing.T) {
	free := &Automaton{Next: make([][4]uint16, 1)}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct{ width, height, depth, starts int }{
		{2, 2, 99, 4}, {2, 3, 99, 8}, {3, 2, 99, 8}, {4, 2, 99, 4}, {2, 4, 99, 4}, {3, 3, 99, 2}, {4, 4, 14, 3}, {5, 5, 13, 2},
	} {
		for range testutil.Sample(1, c.starts) {
			start := puzzle.Random(testutil.Goal(t, "last", c.width, c.height), rng)
			want, all := layers(free, start, c.depth)
			got, kept := layers(Duplicates(), start, c.depth)
			if !slices.Equal(got, want) {
				t.Errorf("from %v: layers %v, want %v", start, got, want)
			}
			if kept >= all {
				t.Errorf("from %v: %d of %d shortest paths are kept", start, kept, all)
			}
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	for b.Loop() {
		decode([]byte(encodedDuplicates))
	}
}
