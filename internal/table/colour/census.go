package colour

import (
	"context"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
)

// Census counts the boards at each distance from the goal of a game with unit costs, on up
// to [MaxColours] cells. Boards that the rules cannot tell apart count once.
func Census(ctx context.Context, game *rules.Game, threads int, progress func(done, total uint64)) ([]uint64, error) {
	p := &planner{Game: game}
	id := p.lookup(p.classes(grid.Symmetries(game.Goal.Size())[0], 1)).ID
	table, err := Build(ctx, id, threads, func(done, _ uint64) { progress(done, 0) })
	if err != nil {
		return nil, err
	}
	table.Free()
	return table.Histogram, nil
}
