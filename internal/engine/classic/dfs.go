package classic

import (
	"taquin/internal/engine"
	"taquin/puzzle"
)

// DFS is the entry of depth-first search, which is complete within its depth limit.
var DFS = engine.Algorithm{
	Name: "dfs", Title: "Depth-first search", Takes: inGraph | engine.Rules,
	Open: engine.OpenList{By: "g", Closed: true}, Run: run((*search).depthFirst),
}

// depthFirst takes the newest node of OPEN. It reopens a board that a shorter
// path reaches, since the depth limit may have hidden what lies below it.
func (s *search) depthFirst() error {
	if s.Limits.MaxDepth == 0 {
		s.maxDepth = defaultDFSDepth(s.Grid.Size) * s.GreatestCost()
	}
	return s.searchGraph(graphRules{push: (*graphSearch).pushInTurn, newestFirst: true, reopen: true})
}

// defaultDFSDepth exceeds the longest optimal solution of each shape for which
// that is known: it is 54 against 31 on 3x3, and 128 against 80 on 4x4.
func defaultDFSDepth(size puzzle.Size) int { return size.Cells() * (size.Width + size.Height) }
