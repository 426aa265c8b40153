package quick

import (
	"math"

	"taquin/puzzle"
)

// unit is the fixed-point 1 of weights, and so of scores.
const unit = 16

// style holds the terms of a score.
type style struct {
	// A tile costs this for each step from home, for the square of its Euclidean
	// distance, and for being away at all.
	manhattan, square, misplaced float64
	// conflict is the cost of two tiles in reverse order in their home line.
	conflict float64
	// outer is the extra weight of the tile whose home is farthest from the blank's.
	outer float64
}

// scorer ranks the boards of a beam. The score is no bound: it grows faster than
// the distance, so that no tile is left far behind while the others settle.
type scorer struct {
	*field
	cost     [spots]int32 // by displacement
	weight   [spots]int32 // by tile
	conflict int32
	region   region

	// The wanted tiles are those that the search must bring home. Only they have
	// a tileKey, so boards that differ in other tiles count as duplicates.
	wanted           []spot
	tileKey, spotKey [spots]uint64
	// pull draws the blank to the nearest wanted tile that is not at home. When
	// that one arrives the next may be far, so bonus rewards each arrival.
	pull, bonus int32
}

// displacement indexes cost.
func displacement(tile, at spot) spot {
	return (at - tile + (puzzle.MaxSide-1)*(stride+1)) & mask
}

func newScorer(f *field) *scorer {
	s := &scorer{field: f}
	for at := range f.whole.spots {
		s.spotKey[at] = spotKey(at)
	}
	return s
}

// use weighs the tiles of a region.
func (s *scorer) use(st style, r region) {
	s.region, s.conflict = r, int32(unit*st.conflict)
	for dy := range r.height() {
		for dx := range r.width() {
			squared := float64(dx*dx + dy*dy)
			// The conversions forbid a fused multiply-add, which only some processors have.
			cost := int32(float64(st.manhattan*float64(dx+dy)) + float64(st.square*squared) + float64(st.misplaced*min(squared, 1)))
			s.cost[displacement(spotAt(0, 0), spotAt(dx, dy))] = cost
			s.cost[displacement(spotAt(dx, dy), spotAt(0, 0))] = cost
			s.cost[displacement(spotAt(dx, 0), spotAt(0, dy))] = cost
			s.cost[displacement(spotAt(0, dy), spotAt(dx, 0))] = cost
		}
	}
	for tile := range r.spots {
		s.weight[tile] = int32(unit * (1 + st.outer*float64(distance(tile, s.blankHome))/float64(r.width()+r.height()-2)))
	}
}

func (s *scorer) weigh(tiles []spot, weight int32) {
	for _, tile := range tiles {
		s.weight[tile] = weight
	}
}

// want chooses the wanted tiles.
func (s *scorer) want(tiles []spot, pull, bonus int32) {
	for _, tile := range s.wanted {
		s.tileKey[tile] = 0
	}
	s.wanted, s.pull, s.bonus = tiles, pull, bonus
	for _, tile := range tiles {
		s.tileKey[tile] = tileKey(tile)
	}
}

// child returns the node that a legal move makes of the field's board.
func (s *scorer) child(parent *node, m puzzle.Move) node {
	to := s.blank & mask
	from := step(to, m)
	tile := s.tile[from] & mask
	n := node{hash: parent.hash, score: parent.score, away: parent.away, move: m}
	// The blank's key is 1.
	n.hash += (s.tileKey[tile] - 1) * (s.spotKey[to] - s.spotKey[from])
	n.score += s.weight[tile] * (s.cost[displacement(tile, to)] - s.cost[displacement(tile, from)])
	if s.tileKey[tile] != 0 {
		if tile == from {
			n.away++
		}
		if tile == to {
			n.away--
		}
	}
	if s.conflict != 0 {
		n.score += s.conflict * s.conflictChange(tile, from, to)
	}
	if s.pull != 0 {
		n.gap = s.gap(tile, from, to)
		n.score += s.pull*(int32(n.gap)-int32(parent.gap)) + s.bonus*(int32(n.away)-int32(parent.away))
	}
	return n
}

// gap returns the blank's distance from the nearest wanted tile that is not at
// home, once moved has gone from one spot to another.
func (s *scorer) gap(moved, from, to spot) uint8 {
	nearest := math.MaxUint8
	for _, tile := range s.wanted {
		at := s.at[tile&mask]
		if tile == moved {
			at = to
		}
		if at != tile {
			nearest = min(nearest, distance(at, from))
		}
	}
	return uint8(nearest % math.MaxUint8)
}

// conflictChange returns how many more tiles are in reverse order with a tile
// in its home row or column after it moves.
func (s *scorer) conflictChange(tile, from, to spot) int32 {
	// across masks the coordinate that the move changes.
	across, along := spot(stride-1), spot(stride)
	first, count := spotAt(column(tile), s.region.top), s.region.height()
	if (from^to)&across == 0 {
		across, along = ^across, 1
		first, count = spotAt(s.region.left, row(tile)), s.region.width()
	}
	at, sign := to, int32(1)
	if (tile^from)&across == 0 {
		at, sign = from, -1
	} else if (tile^to)&across != 0 {
		return 0
	}
	reversed := int32(0)
	for other := first; count > 0; other, count = other+along, count-1 {
		rival := s.tile[other&mask]
		// Free of branches: the top bit of a difference says which is less.
		inLine := (uint32((rival^tile)&across) - 1) >> 31
		reversed += int32(inLine & uint32(((rival-tile)^(other-at))>>15))
	}
	return sign * reversed
}
