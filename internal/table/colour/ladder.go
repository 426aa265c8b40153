package colour

import (
	"cmp"
	"slices"

	"taquin/internal/grid"
	"taquin/internal/grid/rules"
)

// The most entries of one table on each rung: a moment's work, a second's, and up to a minute's.
var (
	sumLimits    = [...]uint64{600e3, 6.5e6, 64e6}
	slidesLimits = [...]uint64{600e3, 16e6, 300e6}
)

// wallsLimit makes one more rung below those, since each set of walls may have but one board to repay its tables.
const wallsLimit = 15e3

// Ladder returns ever stronger plans for a game. The last is the recommended one.
func Ladder(game *rules.Game, mirror bool) (plans []Plan) {
	limits := sumLimits[:]
	if game.Has(rules.Slides) {
		limits = slidesLimits[:]
	}
	if game.Has(rules.Walls) {
		limits = append([]uint64{wallsLimit}, limits...)
	}
	for _, limit := range limits {
		plan := (&planner{Game: game, mirror: mirror}).within(limit)
		if len(plans) == 0 || !slices.Equal(plan.IDs(), plans[len(plans)-1].IDs()) {
			plans = append(plans, plan)
		}
	}
	return plans
}

// within makes a plan of tables that have up to limit entries.
func (p *planner) within(limit uint64) Plan {
	turns := p.turns()
	classes := p.classes(turns[0], 1)
	if p.fits(classes, limit) {
		p.mirror = false
		if p.Has(rules.Slides) { // the one table is exact
			p.addColouring(classes)
		} else {
			p.addSum([][][]int{classes})
		}
		return p.plan
	}
	if p.addFifteen(limit) {
		return p.plan
	}
	if p.Has(rules.OpenCells) && !p.Has(rules.Slides|rules.Costs) && p.addWindows(classes, limit) {
		return p.plan
	}
	_, hasDiagonal := p.diagonal()
	if !p.mirror || hasDiagonal {
		turns = turns[:1]
	}
	for _, turn := range turns {
		if !p.Has(rules.Slides) {
			p.addSum(p.fill(p.classes(turn, 2), limit))
		}
		// Where many tiles are alike, a sum overlooks too much of how they get in each other's way.
		// But where most are spare and the others distinct, the sum is far the greater.
		classes = p.classes(turn, 1)
		mostAreSpare := 2*len(classes[len(classes)-1]) > len(p.others(nil))
		if p.Has(rules.Slides|rules.AlikeTiles) || p.Has(rules.OpenCells) && !mostAreSpare {
			p.addColouring(p.merge(classes, limit))
		}
	}
	return p.plan
}

// addWindows serves a goal that wants a few tiles, if the class of the others is too large for a table. A sum would
// overlook all moves of those, which are most. So each view counts every move that some of the few need.
func (p *planner) addWindows(classes [][]int, limit uint64) bool {
	wanted, spare := classes[:len(classes)-1], classes[len(classes)-1]
	if len(spare) < 3*len(wanted) || p.fits([][]int{spare}, limit) {
		return false
	}
	width := len(wanted)
	for width > 0 && !p.fits(wanted[:width], limit) {
		width--
	}
	for first := 0; width > 0 && first+width <= len(wanted); first++ {
		window := wanted[first : first+width : first+width]
		if p.fits(window, limit) {
			p.addColouring(append(window, p.others(slices.Concat(window...))))
		}
	}
	return width > 0
}

// fifteenColourings paint the goal of the 15-puzzle, with the blank in the last corner. The first is
// Rokicki's with one more colour. Each is blind to other boards, so together they need a fraction of the nodes of either.
var fifteenColourings = []string{"1122332233554550", "1111222233334440"}

// addFifteen adds those colourings, if they suit the game and the limit.
func (p *planner) addFifteen(limit uint64) bool {
	size := p.Goal.Size()
	turns := grid.Symmetries(size)
	corner := slices.IndexFunc(turns[:], func(turn grid.Symmetry) bool { return turn.Cell[p.Goal.Blank()] == 15 })
	if p.Kind != rules.Slides || size.Width != 4 || size.Height != 4 || corner < 0 || limit < slices.Max(slidesLimits[:]) {
		return false
	}
	for _, painted := range fifteenColourings {
		groups := make([][]int, slices.Max([]byte(painted))-'0'+1)
		for cell, tile := range p.Goal.Tiles() {
			colour := painted[turns[corner].Cell[cell]] - '0'
			groups[colour] = append(groups[colour], tile)
		}
		p.addColouring(groups[1:])
	}
	return true
}

// turns returns two ways to go over the goal, by rows and by columns. Each begins in the
// corner with the dearest tiles, or else far from the blank, since the last group is the weakest.
func (p *planner) turns() []grid.Symmetry {
	lateness := func(turn grid.Symmetry) (sum int) {
		for cell, tile := range p.Goal.Tiles() {
			if tile != 0 && !p.IsLocked(tile) && p.Wants(cell) != rules.Any {
				sum += p.Cost(tile) * int(turn.Cell[cell])
			}
		}
		return sum
	}
	all := grid.Symmetries(p.Goal.Size())
	earlier := func(a, b grid.Symmetry) int { return cmp.Compare(lateness(a), lateness(b)) }
	turns := []grid.Symmetry{slices.MinFunc(all[:4], earlier), slices.MinFunc(all[4:], earlier)}
	slices.SortStableFunc(turns, earlier)
	return turns
}

// classes returns the sets of tiles that the rules cannot tell apart. They come in the order of a
// walk to and fro over strips of rows, so that neighbours lie close. Those that no cell wants come last.
func (p *planner) classes(turn grid.Symmetry, stripRows int) (classes [][]int) {
	home, width := p.Goal.Positions(), turn.Image.Width
	along := p.alongLine(turn)
	place := func(tile int) int {
		if p.Wants(home[tile]) == rules.Any {
			return 2*grid.MaxCells + rules.MaxCost - p.Cost(tile)
		}
		if along != nil {
			return along[home[tile]]
		}
		row, column := int(turn.Cell[home[tile]])/width, int(turn.Cell[home[tile]])%width
		if row/stripRows%2 == 1 {
			column = width - 1 - column
		}
		return (row/stripRows*width+column)*stripRows + row%stripRows
	}
	tiles, peers := p.others(nil), p.Peers()
	slices.SortStableFunc(tiles, func(a, b int) int { return cmp.Compare(place(a), place(b)) })
	for _, tile := range tiles {
		i := slices.IndexFunc(classes, func(class []int) bool { return peers[class[0]] == peers[tile] })
		if i >= 0 {
			classes[i] = append(classes[i], tile)
		} else {
			classes = append(classes, []int{tile})
		}
	}
	return classes
}

// alongLine returns each cell's steps from one end, if a goal's open cells leave just a line, such as a row and a column.
func (p *planner) alongLine(turn grid.Symmetry) []int {
	line := grid.NewMaze(p.Goal.Size(), func(cell int) bool { return p.Wants(cell) == rules.Any })
	end, ends := -1, 0
	for cell, exits := range line.Exits {
		if len(exits) > 2 || p.Has(rules.Costs) {
			return nil
		}
		if len(exits) == 1 {
			ends++
			if end < 0 || turn.Cell[cell] < turn.Cell[end] {
				end = cell
			}
		}
	}
	if ends != 2 {
		return nil
	}
	return line.Distances(end)
}

// fits reports whether the table of some colours, and of one more for any other tiles, is small enough.
func (p *planner) fits(colours [][]int, limit uint64) bool {
	cells := len(p.others(nil)) + 1
	counts, left := []int{1}, cells-1
	for _, tiles := range colours {
		counts, left = append(counts, len(tiles)), left-len(tiles)
	}
	if left > 0 {
		counts = append(counts, left)
	}
	return fits(counts, cells, limit)
}

// fill puts as many classes into each table as fit. A class that does not fit by itself is not counted.
func (p *planner) fill(classes [][]int, limit uint64) (tables [][][]int) {
	classes = slices.DeleteFunc(classes, func(class []int) bool { return !p.fits([][]int{class}, limit) })
	for len(classes) > 0 {
		count := 1
		for count < len(classes) && p.fits(classes[:count+1], limit) {
			count++
		}
		tables, classes = append(tables, classes[:count]), classes[count:]
	}
	return tables
}

// merge joins neighbouring classes into colours, the smallest pair first, until their table fits.
func (p *planner) merge(colours [][]int, limit uint64) [][]int {
	for !p.fits(colours, limit) {
		least := 0
		for i := range len(colours) - 1 {
			if len(colours[i])+len(colours[i+1]) < len(colours[least])+len(colours[least+1]) {
				least = i
			}
		}
		colours = slices.Replace(colours, least, least+2, slices.Concat(colours[least], colours[least+1]))
	}
	return colours
}
