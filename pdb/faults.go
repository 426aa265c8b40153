package pdb

import (
	"errors"
	"fmt"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/table/file"
	"taquin/internal/table/keep"
	"taquin/internal/table/pattern"
	"taquin/internal/text"
	"taquin/puzzle"
)

// The faults of a table, for errors.Is. The messages name the file and the remedy.
var (
	ErrMissing = keep.ErrMissing
	ErrDamaged = file.ErrDamaged
	ErrNewer   = file.ErrNewer
)

// needsBuilding reports whether building the table anew is the cure for an error.
func needsBuilding(err error) bool { return keep.NeedsBuilding(err) }

// fault words an error from reading a table's file.
func (s *Store) fault(id pattern.ID, err error) error {
	path := s.path(id)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrNewer):
		return fmt.Errorf("table %s was %w and is left alone; upgrade Taquin, or use another folder", path, err)
	case needsBuilding(err):
		return fmt.Errorf("table %s is %w; to build it, run: %s", path, err, s.Command(needOf(id).partition(), kindOf(id)))
	}
	return fmt.Errorf("table %s: %w", path, err)
}

// inDir adds the store's folder to a command, unless it is the default.
func (s *Store) inDir(command string) string {
	dir := s.Dir()
	if dir == defaultDir() {
		return command
	}
	if strings.ContainsAny(dir, " '()&;") {
		dir = `"` + dir + `"`
	}
	return command + " --dir " + dir
}

// needOf finds a goal and tiles that the table serves, a named goal if possible.
func needOf(id pattern.ID) need {
	goal, _ := puzzle.Goal("last", id.Size)
	for _, turn := range grid.Symmetries(id.Size) {
		if turn.Image == id.Size && turn.Apply(id.Region).Has(goal.Blank()) {
			return need{id, goal, Partition{goal: goal}.tiles(turn.Apply(id.Cells))}
		}
	}
	tiles := goal.Tiles()
	blank := id.Region.First()
	copy(tiles[blank+1:], tiles[blank:])
	tiles[blank] = 0
	goal, _ = puzzle.NewBoard(id.Size, tiles)
	return need{id, goal, Partition{goal: goal}.tiles(id.Cells)}
}

// partition returns the partition that has this one pattern.
func (n need) partition() Partition {
	var cells grid.Set
	for _, tile := range n.tiles {
		cells |= 1 << n.goal.Positions()[tile]
	}
	return Partition{n.goal, []term{{patterns: []grid.Set{cells}}}}
}

func (n need) String() string { return fmt.Sprintf("%v tiles %s", n.goal.Size(), text.Ranges(n.tiles)) }
