package api

import (
	"taquin/internal/app/trace"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/search"
)

const (
	// MaxTraced is the number of expansions that a trace keeps.
	MaxTraced = 400
	// MaxListed is where OPEN and CLOSED are cut. Whole, they would grow as the square of the steps.
	MaxListed = 10
)

// TracedTree is one iteration. Nodes are named by their place in Nodes.
type TracedTree struct {
	Nodes []tracedNode `json:"nodes"`
	Steps []tracedStep `json:"steps"`
	// Priority names what orders OPEN: g, h or f.
	Priority    string `json:"priority"`
	KeepsClosed bool   `json:"keeps_closed"`
}

type tracedNode struct {
	Board    []int       `json:"board"`
	G        float64     `json:"g"`
	H        float64     `json:"h"`
	Value    float64     `json:"value"`
	Fate     search.Fate `json:"fate"`
	OnPath   bool        `json:"on_path"`
	Children []int       `json:"children"`
	// Unreached marks a child that the search stopped before, and so did not count.
	Unreached bool `json:"unreached,omitempty"`
}

type tracedStep struct {
	Node        int   `json:"node"`
	Open        []int `json:"open"`
	OpenCount   int   `json:"open_count"`
	Closed      []int `json:"closed"`
	ClosedCount int   `json:"closed_count"`
	Replaced    []int `json:"replaced,omitempty"`
}

// trace gives the result of a search with its first expansions.
func (j *job) trace() (_ any, err error) {
	entry := catalog.Find(j.asked.Algorithm)
	if entry != nil && !entry.Takes.Has(engine.Trace) {
		return nil, Invalidf("algorithm: %s grows no tree to trace", entry.Name)
	}
	if err := j.start(); err != nil {
		return nil, err
	}
	a := j.newAnswer()
	recorder := trace.NewRecorder(j.options, MaxTraced)
	observed := j.options
	observed.Observe = recorder.Observe
	a.Result, err = j.solver.Solve(j.ctx, j.Board, j.Goal, observed)
	if err != nil {
		return nil, err
	}
	trees, omitted := recorder.Opening()
	if len(trees) > 0 && omitted == 0 && a.Moves != nil {
		path, err := trace.Path(j.ctx, j.solver, j.Board, j.Goal, j.options, a.Result)
		if err != nil {
			return nil, err
		}
		trees[len(trees)-1] = recorder.Tree(path)
	}
	iterations := make([]TracedTree, len(trees))
	for i, tree := range trees {
		tree.MarkUnreached(a.Iterations)
		iterations[i] = flatten(tree, j.game)
	}
	a.more["iterations"], a.more["omitted"] = iterations, omitted
	return a, nil
}

func flatten(tree *trace.Tree, game *rules.Game) (flat TracedTree) {
	flat.KeepsClosed = tree.KeepsClosed()
	nodes, places := []*trace.Node{tree.Root}, map[*trace.Node]int{tree.Root: 0}
	for i := 0; i < len(nodes); i++ {
		for _, child := range nodes[i].Children {
			places[child], nodes = len(nodes), append(nodes, child)
		}
	}
	placesOf := func(list []*trace.Node) []int {
		found := make([]int, len(list))
		for i, node := range list {
			found[i] = places[node]
		}
		return found
	}
	for _, node := range nodes {
		var value float64
		flat.Priority, value = tree.Priority(node)
		g, h := rules.Value(node.G, game.Scale), rules.Value(node.H, game.Scale)
		flat.Nodes = append(flat.Nodes, tracedNode{game.Labels(node.Board), g, h, value / float64(game.Scale), node.Fate, node.OnPath, placesOf(node.Children), node.Unreached})
	}
	for step := range tree.Steps() {
		open, closed := step.Open[:min(len(step.Open), MaxListed)], step.Closed[max(len(step.Closed)-MaxListed, 0):]
		flat.Steps = append(flat.Steps, tracedStep{places[step.Node], placesOf(open), len(step.Open), placesOf(closed), len(step.Closed), placesOf(step.Replaced)})
	}
	return flat
}
