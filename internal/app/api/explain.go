package api

import "taquin/pdb"

type explainRequest struct {
	boardRequest
	Partition string `json:"partition"`
}

// Explanation splits the value that the tables give a board.
type Explanation struct {
	Partition string `json:"partition"`
	H         int    `json:"h"`
	Manhattan int    `json:"manhattan"`
	Sums      []Sum  `json:"sums"`
}

// Sum is one division of the tiles, or its mirror image.
type Sum struct {
	Total    int     `json:"total"`
	Mirrored bool    `json:"mirrored"`
	Shares   []share `json:"shares"`
}

type share struct {
	Tiles     []int `json:"tiles"`
	Moves     int   `json:"moves"`
	Manhattan int   `json:"manhattan"`
}

// explain gives each table's share of h, beside the Manhattan distance of its tiles.
func (s *Service) explain(client Client, r explainRequest) (e Explanation, err error) {
	p, err := s.readProblem(r.boardRequest)
	if err != nil {
		return e, err
	}
	if err := p.needUsualRules("the view of each table's share"); err != nil {
		return e, err
	}
	board, goal := p.board, p.goal
	options, err := s.options(goal, r.Partition)
	if err != nil {
		return e, err
	}
	ctx, err := client.Admit()
	if err != nil {
		return e, err
	}
	// The solver keeps the tables that it loads, and Load below then shares them.
	if e.H, err = s.solver.Estimate(ctx, board, goal, options); err != nil {
		return e, err
	}
	partition, err := pdb.ParsePartition(options.Partition, goal)
	if err != nil {
		return e, err
	}
	database, err := s.config.Store.Load(ctx, partition, options.Kind, pdb.LoadOptions{InMemory: true})
	if err != nil {
		return e, err
	}
	sums, err := database.Explain(board)
	if err != nil {
		return e, err
	}

	e.Partition = partition.String()
	cells, homes := board.Positions(), goal.Positions()
	manhattan := func(tiles []int) (moves int) {
		for _, tile := range tiles {
			if tile != 0 {
				moves += goal.Size().Distance(cells[tile], homes[tile])
			}
		}
		return moves
	}
	e.Manhattan = manhattan(goal.Tiles())
	for _, found := range sums {
		shares := make([]share, len(found.Shares))
		for i, part := range found.Shares {
			shares[i] = share{part.Tiles, part.Moves, manhattan(part.Tiles)}
		}
		e.Sums = append(e.Sums, Sum{found.Total, found.Mirrored, shares})
	}
	return e, nil
}
