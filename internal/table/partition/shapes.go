package partition

import (
	"fmt"
	"slices"
	"strings"

	"taquin/internal/grid"
	"taquin/internal/table/pattern"
	"taquin/puzzle"
)

// shape is a division drawn row by row: a letter for each pattern, and _ for the blank.
type shape struct {
	name string
	// drawings has one for the blank in the top left corner, and may have more for other cells.
	drawings []string
}

var (
	shape555 = shape{"5-5-5", []string{"_aaa bbaa bbcc bccc", "a_bb aabb aacb cccc", "aabb a_bb accb accc"}}
	shape663 = shape{"6-6-3", []string{"_abb aabb aabb accc"}}
	shape78  = shape{"7-8", []string{"_aaa aaaa bbbb bbbb"}}
	// shape78Corner is strong where the halves of 7-8 are weak.
	shape78Corner = shape{"", []string{"_aaa aaab aabb bbbb", "a_ab aabb aabb aabb"}}

	shape6666  = shape{"6-6-6-6", []string{"_abbb aabbb aaacc dddcc dddcc"}}
	shape55554 = shape{"", []string{"_aabb aabbb cceed cceed ceddd"}}
	// shapes24 use the same tables wherever the blank is.
	shapes24 = []shape{
		{"", []string{
			"_aaaa bbccc bbccc bbddd bdddd", "a_abb aaabb ccddb ccddd cccdd", "aa_bb aaabc daacc dddcc dddcc",
			"abbbb a_bbb accdd cccdd ccddd", "aabbb aa_bb accbb cccdd ccddd", "aaaab aaabb cc_bb ccdbb cdddd",
		}},
		{"", []string{
			"_abbb aaacc aaacc dddcc ddddc", "a_abb aaabb cccbb cdddb cdddd", "aa_bb aabbb aabbc adddc ddddc",
			"aaabb a_abb cccbb cdddb cdddd", "aaaaa bb_cc bbccc bbddd bdddd", "aabbb aabbc aa_cc adddc ddddc",
		}},
		{"", []string{
			"_aaab aaaab ccddb ccddd cccdd", "a_bbb aabbb aaccb aaccc dddcc", "aa_bb aaabb ccddb ccddd cccdd",
			"aabbb a_bbb ccddb ccddd cccdd", "aaabb aa_bb ccddb ccddd cccdd", "aaabb aaabb ac_bd ccddd ccddd",
		}},
		{"", []string{
			"_aaab aaabb accbb cccbb ccddd", "a_bbb aaabb accbb cccdd ccddd", "aa_bb aabbb accdd cccdd ccddd",
			"aaabb c_bbb ccbbd ccddd ccddd", "aabbc aa_bc aabbc adddc ddddc", "aabbb aabbb ca_db cccdd cccdd",
		}},
	}
)

// Reserves returns the tables that are in no default partition, but give a long search many more views of
// every goal. Those of the 24-puzzle make the most divisions into 7, 7, 7 and 3 tiles with the others.
func Reserves(size puzzle.Size) (ids []pattern.ID) {
	if size != twentyFour {
		return nil
	}
	for _, seventh := range []int{11, 12} {
		id, _ := pattern.Identify(size, grid.SetOf(0, 1, 2, 5, 6, 7, seventh), size.Cells()-1, false)
		ids = append(ids, id)
	}
	return ids
}

var (
	fifteen, twentyFour = puzzle.Size{Width: 4, Height: 4}, puzzle.Size{Width: 5, Height: 5}

	namedShapes = map[puzzle.Size][]shape{fifteen: {shape555, shape663, shape78}, twentyFour: {shape6666}}
	// ladders has the default partitions of the sizes that have drawn shapes.
	ladders = map[puzzle.Size][][]shape{
		fifteen:    {{shape663}, {shape78}, {shape78, shape78Corner}},
		twentyFour: {{shape55554}, {shape6666}, shapes24},
	}
)

func namedTerm(name string, goal puzzle.Board) (term, error) {
	var names []string
	for _, s := range namedShapes[goal.Size()] {
		if s.name == name {
			return s.fit(goal), nil
		}
		names = append(names, s.name)
	}
	advice := "list the tiles, as in 1..4/5..8"
	if len(names) > 0 {
		advice = "use " + strings.Join(names, ", ") + ", or " + advice
	}
	return term{}, fmt.Errorf("a %v board has no partition of that name: %s", goal.Size(), advice)
}

// Defaults returns the partitions that suit a goal, from the quickest to build to
// the recommended one. It returns none for a board too large for tables.
func Defaults(goal puzzle.Board) []Partition {
	if grid.Check(goal.Size()) != nil {
		return nil
	}
	ladder, drawn := ladders[goal.Size()]
	if !drawn {
		ladder = blockLadder(uprightSize(goal.Size()))
	}
	partitions := make([]Partition, len(ladder))
	for i, shapes := range ladder {
		partitions[i].goal = goal
		for _, s := range shapes {
			partitions[i].terms = append(partitions[i].terms, s.fit(goal))
		}
	}
	return partitions
}

func uprightSize(size puzzle.Size) puzzle.Size {
	return puzzle.Size{Width: min(size.Width, size.Height), Height: max(size.Width, size.Height)}
}

// blockLadder serves the sizes that have no drawn shapes: it gives blocks whose
// tables build in a moment and, if larger, blocks whose tables build in seconds.
func blockLadder(size puzzle.Size) [][]shape {
	var ladder [][]shape
	previous := 0
	for _, placings := range []uint64{12e6, 600e6} {
		tiles := min(size.Cells()-1, pattern.MaxTiles)
		for (pattern.ID{Size: size, Cells: 1<<tiles - 1}).Placings() > placings {
			tiles--
		}
		count := (size.Cells() - 2 + tiles) / tiles
		if count != previous {
			ladder, previous = append(ladder, blocks(size, count)), count
		}
	}
	return ladder
}

// blocks cuts an upright board into count compact patterns of about equal size.
func blocks(size puzzle.Size, count int) []shape {
	cut := func(cellAt func(step int) int) shape {
		drawing := []byte(strings.Repeat("_", size.Cells()))
		for step := 1; step < size.Cells(); step++ {
			drawing[cellAt(step)] = 'a' + byte(count-1-(size.Cells()-1-step)*count/(size.Cells()-1))
		}
		return shape{drawings: []string{string(drawing)}}
	}
	shapes := []shape{cut(func(step int) int { return step })}
	if size.Width == 4 {
		// Rows make flat patterns here, so add those of a walk down the left half and up the right.
		shapes = append(shapes, cut(func(step int) int {
			row := step / 2
			if row < size.Height {
				return 4*row + step%2
			}
			return 4*(2*size.Height-1-step/2) + 2 + step%2
		}))
	}
	return shapes
}

// fit turns the shape with the goal. Where no drawing has the blank in the right
// cell, the blank slides there from the corner, which keeps the patterns compact.
func (s shape) fit(goal puzzle.Board) term {
	size := uprightSize(goal.Size())
	var frame grid.Symmetry
	for _, turn := range grid.Symmetries(goal.Size()) {
		if turn.Image == size && (frame.Image != size || turn.Cell[goal.Blank()] < frame.Cell[goal.Blank()]) {
			frame = turn
		}
	}
	blank := int(frame.Cell[goal.Blank()])
	var letters []byte
	for i, drawing := range s.drawings {
		cells := strings.ReplaceAll(drawing, " ", "")
		if i == 0 || cells[blank] == '_' {
			letters = []byte(cells)
		}
	}
	for cell := 0; letters[blank] != '_'; {
		next := cell + 1
		if cell%size.Width == blank%size.Width {
			next = cell + size.Width
		}
		letters[cell], letters[next], cell = letters[next], '_', next
	}
	t := term{s.name, make([]grid.Set, slices.Max(letters)-'a'+1)}
	for cell := range size.Cells() {
		letter := letters[frame.Cell[cell]]
		if letter != '_' {
			t.patterns[letter-'a'] |= 1 << cell
		}
	}
	return t
}

// Starter returns a partition whose tables are made sooner than those of any default.
func Starter(goal puzzle.Board) Partition {
	named, err := Parse(shape555.name, goal)
	if err == nil {
		return named
	}
	var halves []grid.Set
	home := goal.Positions()
	for _, tiles := range Defaults(goal)[0].Patterns()[0] {
		for half := range slices.Chunk(tiles, (len(tiles)+1)/2) {
			var cells grid.Set
			for _, tile := range half {
				cells |= 1 << home[tile]
			}
			halves = append(halves, cells)
		}
	}
	return Of(goal, halves)
}
