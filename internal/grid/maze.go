package grid

import (
	"slices"

	"taquin/puzzle"
)

// Maze is a board of any size, some of whose cells are walls.
type Maze struct {
	puzzle.Size
	// Exits lists the ways out of each cell. A wall has none.
	Exits [][]Exit
}

// Exit is a move of the blank, and the cell that it reaches.
type Exit struct {
	Move puzzle.Move
	To   int
}

// NewMaze returns the maze of some walls.
func NewMaze(size puzzle.Size, isWall func(cell int) bool) *Maze {
	m := &Maze{Size: size, Exits: make([][]Exit, size.Cells())}
	for cell := range m.Exits {
		for move := puzzle.Up; move <= puzzle.Down; move++ {
			next, inside := size.Neighbour(cell, move)
			if inside && !isWall(cell) && !isWall(next) {
				m.Exits[cell] = append(m.Exits[cell], Exit{move, next})
			}
		}
	}
	return m
}

// Neighbour returns the cell that a move reaches, unless a wall or the edge is there.
func (m *Maze) Neighbour(cell int, move puzzle.Move) (int, bool) {
	for _, exit := range m.Exits[cell] {
		if exit.Move == move {
			return exit.To, true
		}
	}
	return cell, false
}

// Unreachable is the distance between cells that walls part.
const Unreachable = -1

// Distances returns the steps to each cell from the nearest of some.
func (m *Maze) Distances(from ...int) []int {
	steps := slices.Repeat([]int{Unreachable}, m.Cells())
	for _, cell := range from {
		steps[cell] = 0
	}
	for queue := slices.Clone(from); len(queue) > 0; queue = queue[1:] {
		for _, exit := range m.Exits[queue[0]] {
			if steps[exit.To] == Unreachable {
				steps[exit.To], queue = steps[queue[0]]+1, append(queue, exit.To)
			}
		}
	}
	return steps
}

// Route returns a shortest way of the blank between two cells that walls do not part.
func (m *Maze) Route(from, to int) (route puzzle.Path) {
	for steps := m.Distances(to); steps[from] > 0; {
		nearer := slices.IndexFunc(m.Exits[from], func(e Exit) bool { return steps[e.To] < steps[from] })
		route, from = append(route, m.Exits[from][nearer].Move), m.Exits[from][nearer].To
	}
	return route
}

// Part is some cells whose tiles can change places only with each other, on a trip of the
// blank that ends where it began. With its Door it is a two-connected component of the maze.
type Part struct {
	// Door is the cell through which the blank comes. It is not one of Cells.
	Door  int
	Cells []int
	// Ring says that the cells and the door lie on one cycle, in the order of Cells, and have no other way between them.
	Ring bool
}

// Parts divides the cells that the blank can reach from a cell, by the method of Hopcroft and Tarjan.
func (m *Maze) Parts(blank int) (parts []Part) {
	depth := make([]int, m.Cells())
	var stack []int
	// visit returns the least depth that is a step from the cell's subtree, and how many edges lead up from its cells that are left on the stack.
	var visit func(cell int) (least, edges int)
	visit = func(cell int) (least, edges int) {
		least = depth[cell]
		for _, exit := range m.Exits[cell] {
			seen := depth[exit.To]
			if seen > 0 {
				if seen < depth[cell] {
					least, edges = min(least, seen), edges+1
				}
				continue
			}
			first := len(stack)
			depth[exit.To], stack = depth[cell]+1, append(stack, exit.To)
			reach, below := visit(exit.To)
			if reach < depth[cell] {
				least, edges = min(least, reach), edges+below
				continue
			}
			cells := slices.Clone(stack[first:])
			parts = append(parts, Part{Door: cell, Cells: cells, Ring: below == len(cells)+1})
			stack = stack[:first]
		}
		return least, edges
	}
	depth[blank] = 1
	visit(blank)
	return parts
}

// Boards returns the number of boards that moves lead to from one with the blank in a cell.
func (m *Maze) Boards(blank int) float64 {
	orders, cells := 1.0, 1
	for _, part := range m.Parts(blank) {
		for n := len(part.Cells); n > 2 && (!part.Ring || n == len(part.Cells)); n-- {
			orders *= float64(n)
		}
		cells += len(part.Cells)
	}
	return orders * float64(cells)
}
