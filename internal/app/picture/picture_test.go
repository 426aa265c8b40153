package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"math/rand/v2"
	"os/exec"
	"testing"

	"taquin/internal/app/trace"
	"taquin/internal/dev/testutil"
	"taquin/search"
)

func TestLayoutKeepsNodesApartAndInOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		nodes := []*trace.Node{{}}
		for range rng.IntN(150) {
			parent, child := nodes[len(nodes)-1-rng.IntN(min(len(nodes), 12))], &trace.Node{}
			parent.Children, nodes = append(parent.Children, child), append(nodes, child)
		}
		root, last, whole := place(nodes[0]), map[int]float64{}, extent{}
		var visit func(p *placed, depth int, x float64)
		visit = func(p *placed, depth int, x float64) {
			if before, any := last[depth]; any && x < before+1-1e-9 {
				t.Fatalf("at depth %d a node at %g follows one at %g", depth, x, before)
			}
			last[depth], whole = x, extent{min(whole.left, x), max(whole.right, x)}
			for _, child := range p.children {
				visit(child, depth+1, x+child.offset)
			}
		}
		visit(root, 0, 0)
		if root.span() != whole || len(root.outline) != len(last) {
			t.Fatalf("the span is %v over %d levels, want %v over %d", root.span(), len(root.outline), whole, len(last))
		}
	}
}

func TestPicturesHoldEveryBoard(t *testing.T) {
	board, goal := testutil.Square(t, 2, 8, 3, 1, 6, 4, 7, 0, 5), testutil.Goal(t, "snail", 3, 3)
	options := search.Options{Algorithm: search.AStar, Heuristic: search.Misplaced}
	recorder, solver := trace.NewRecorder(options, 100), search.NewSolver(search.Config{})
	options.Observe = recorder.Observe
	result, err := solver.Solve(t.Context(), board, goal, options)
	path, pathErr := trace.Path(t.Context(), solver, board, goal, options, result)
	if err := errors.Join(err, pathErr); err != nil {
		t.Fatal(err)
	}
	check := func(name string, boards uint64, svg []byte, err error) {
		t.Helper()
		if err := errors.Join(err, xml.Unmarshal(svg, new(struct{}))); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := bytes.Count(svg, []byte(">g=")); uint64(got) != boards {
			t.Errorf("%s has %d boards, want %d", name, got, boards)
		}
	}
	svg, err := PathSVG(path, goal, 0)
	check("the strip", 6, svg, err)
	svg, err = TreeSVG(recorder.Tree(path), goal)
	check("the tree", result.Generated, svg, err)

	dot, err := TreeDOT(recorder.Tree(path), goal)
	if err != nil || uint64(bytes.Count(dot, []byte(" -> "))) != result.Generated-1 || bytes.Count(dot, []byte("penwidth")) != 5 {
		t.Errorf("got error %v and\n%s", err, dot)
	}
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("skipped: Graphviz is not installed")
	}
	graphviz := exec.Command("dot", "-Tsvg")
	graphviz.Stdin = bytes.NewReader(dot)
	svg, err = graphviz.Output()
	check("Graphviz's tree", result.Generated, svg, err)
}

func TestAHugePictureIsRefused(t *testing.T) {
	if _, err := PathSVG(make([]search.Node, 1000), testutil.Goal(t, "last", 20, 20), 0); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got error %v", err)
	}
}
