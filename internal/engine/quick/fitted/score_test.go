package fitted

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/puzzle"
)

// randomProblem has a goal whose blank may be anywhere.
func randomProblem(t testing.TB, width, height int, rng *rand.Rand) (p Problem, board, goal puzzle.Board) {
	goal = puzzle.Random(testutil.Goal(t, "last", width, height), rng)
	board = puzzle.Random(goal, rng)
	return NewProblem(board, goal), board, goal
}

func randomWeights(rng *rand.Rand) Weights {
	w := make(Weights, len(Terms()))
	for i := 1; i < len(w); i++ {
		w[i] = rng.Int32N(601) - 300
	}
	return w
}

// plainScore adds up a board's terms as their kinds describe them.
func plainScore(l *layout, b *board, blank int) (sum int32) {
	add := func(t Term, times int) { sum += int32(times) * l.weights[l.of(t)] }
	at := func(cell int) Offset { return l.cells[cell].at }
	add(Term{Kind: Zone, A: l.zone(at(blank))}, 1)
	add(Term{Kind: Return, A: l.blankHome.minus(at(blank))}, 1)
	for i := range l.cells {
		if i == blank {
			continue
		}
		way := wayOf(b[i])
		add(Term{Kind: Way, A: way}, 1)
		add(Term{Kind: Urgency, A: at(i).plus(way).minus(l.blankHome)}, way.Steps())
		add(Term{Kind: Home, A: l.zone(at(i).plus(way)), B: way}, 1)
		if apart := at(i).minus(at(blank)); inReach(apart) {
			add(Term{Kind: Blank, A: apart, B: way}, 1)
		}
		for j := range i {
			if apart := at(j).minus(at(i)); j != blank && inReach(apart) {
				add(Term{Pair, apart, way, wayOf(b[j])}, 1)
			}
		}
	}
	return sum
}

func TestScoresMoveByMoveAndGradientsAgreeWithThePlainSum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	score := NewScore(randomWeights(rng))
	for _, sides := range [][2]int{{2, 2}, {5, 5}, {3, 6}, {7, 7}, {11, 9}, {4, MaxSide}, {MaxSide, MaxSide}} {
		p, _, _ := randomProblem(t, sides[0], sides[1], rng)
		l := newLayout(score, p)
		b, blank := l.board(p)
		first, firstBlank := l.board(p)
		n, last, sum := newNode(l.distance(b, blank), blank), noMove, plainScore(l, b, blank)
		for step := range 100 {
			var children [4]node
			var scores [4]int32
			s := l.cells[blank].slides[last][rng.IntN(l.expand(b, n, sum, last, 1<<20, &children, &scores))]
			columns, changes := &l.columns[s.move], l.effects[s.move][b[s.from]].sheet
			if got, want := sumWindow(s.window, b, columns, changes), sumWindowPortable(s.window, b, columns, changes); got != want {
				t.Fatalf("%v, step %d: the kernel gives %d, and its twin %d", sides, step, got, want)
			}
			last, n, sum, blank = s.move, children[s.move], scores[s.move], int(s.from)
			l.play(b, blank, last)
			if plain := plainScore(l, b, blank); sum != plain || n.distance() != l.distance(b, blank) || n.blank() != blank {
				t.Fatalf("%v, step %d: score %d, not %d; node %x", sides, step, sum, plain, n)
			}
		}
		g := make(Gradient, len(Terms()))
		newContrast(l, g).add(b, blank, first, firstBlank)
		change := sum - plainScore(l, first, firstBlank)
		for i, slope := range g {
			change -= int32(slope) * l.weights[i]
		}
		if change != 0 {
			t.Errorf("%v: the gradient is off by %d", sides, change)
		}
	}
}

func TestWeightsSurviveEncodingAndDamageIsRefused(t *testing.T) {
	w := randomWeights(rand.New(rand.NewPCG(2, 2)))
	data := w.Encode()
	if back, err := Decode(data); err != nil || !slices.Equal(back, w) {
		t.Errorf("they came back changed, with error %v", err)
	}
	huge, first := slices.Clone(w), slices.Clone(w)
	huge[9], first[0] = math.MaxInt32, 1
	for i, bad := range [][]byte{nil, data[:len(data)-1], append(slices.Clip(data), 0), append(slices.Clip(data), 0x80), huge.Encode(), first.Encode()} {
		if _, err := Decode(bad); err == nil {
			t.Errorf("case %d was accepted", i)
		}
	}
}
