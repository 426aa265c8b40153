package web

import (
	"context"
	"errors"
	"slices"
	"strings"

	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

// partitions lists those that a request may choose for a goal, the default first.
//
// This list is what bounds the memory of tables. Its shapes depend only on the size
// and the blank's cell, and each is either small or was stored by the server's owner.
func (s *Server) partitions(goal puzzle.Board) []string {
	names := []string{}
	add := func(p pdb.Partition) {
		if !slices.Contains(names, p.String()) {
			names = append(names, p.String())
		}
	}
	if s.config.Partition != "" && goal.Equal(s.config.Goal) {
		// New reports a partition that cannot be read.
		names = append(names, s.config.Partition)
	}
	for rung, p := range slices.Backward(pdb.Defaults(goal)) {
		if rung == 0 || s.isStored(p) {
			add(p)
		}
	}
	if textbook, err := pdb.ParsePartition("5-5-5", goal); err == nil {
		add(textbook)
	}
	return names
}

func (s *Server) isStored(p pdb.Partition) bool {
	for _, table := range s.config.Store.Describe(p, s.config.Kind) {
		if errors.Is(table.Err, pdb.ErrMissing) {
			return false
		}
	}
	return true
}

// options returns the default search within the server's limits, on a partition that it offers.
func (s *Server) options(goal puzzle.Board, partition string) (search.Options, error) {
	offered := s.partitions(goal)
	switch {
	case partition == "" && len(offered) > 0:
		partition = offered[0]
	case partition != "" && len(offered) == 0:
		return search.Options{}, invalidf("partition: a %v board is too large for tables", goal.Size())
	case partition != "" && !slices.Contains(offered, partition):
		return search.Options{}, invalidf("partition: for this goal the server has only %s", strings.Join(offered, " or "))
	}
	limits := search.Limits{Timeout: s.config.Limits.Timeout, MaxMemory: s.config.Limits.Memory}
	return search.Options{Partition: partition, Kind: s.config.Kind, Limits: limits}, nil
}

// warmUp loads a goal's tables and sets up the tuned search, whose first run would otherwise seem slow.
func (s *Server) warmUp(ctx context.Context, goal puzzle.Board, options search.Options) error {
	if options.Partition == "" {
		return nil
	}
	_, err := s.solver.Solve(ctx, goal, goal, options)
	return err
}

type explainRequest struct {
	boardRequest
	Partition string `json:"partition"`
}

type explanation struct {
	Partition string `json:"partition"`
	H         int    `json:"h"`
	Manhattan int    `json:"manhattan"`
	Sums      []sum  `json:"sums"`
}

type sum struct {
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
func (s *Server) explain(x *exchange, r explainRequest) (e explanation, err error) {
	board, goal, err := s.readProblem(r.boardRequest)
	if err != nil {
		return e, err
	}
	options, err := s.options(goal, r.Partition)
	if err != nil {
		return e, err
	}
	ctx, err := s.takeSlot(x)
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
		e.Sums = append(e.Sums, sum{found.Total, found.Mirrored, shares})
	}
	return e, nil
}
