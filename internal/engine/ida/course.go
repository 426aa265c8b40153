package ida

import (
	"encoding/binary"
	"math"
	"slices"

	"taquin/internal/table/lookup"
)

// course is a way to search: the views of the end that each side heads for, by their numbers in its catalogue.
type course struct {
	// first is the only side, unless the other has views too.
	first side
	views [2][]int32
}

// tailor chooses the course of one search under one bound.
type tailor struct {
	fitting
	// boards has the one from which each side begins.
	boards  [2][]uint8
	bound   int
	library *Library
	moves   *moveTables
	// spend is told of each probe's work. Its error ends the choice.
	spend func(Count) error

	// best has the cheapest course so far.
	best *Engine
	cost float64
}

const (
	// An end is given up once it seems so many times as dear as the other.
	hopeless = 8
	// pairedCost is the time of a node of a paired course, over that of any other.
	pairedCost = 1.1
)

// catalogue returns that of the end that a side heads for.
func (t *tailor) catalogue(s side) *lookup.Catalogue {
	return t.library.catalogues[t.breadth][slices.Index(t.boards[s.other()], 0)]()
}

// choose tries one side alone, then the other, then the pair.
func (t *tailor) choose(first side) (err error) {
	var trials [2]*trial
	var costs [2]float64
	for _, s := range []side{first, first.other()} {
		trials[s], err = newTrial(t.catalogue(s), t.boards[s], t.boards[s.other()], t.bound)
		if err != nil {
			return err
		}
		_, costs[s], err = t.refine(trials[s], s, trials[s].firstViews(tailoredViews), t.rounds)
		if err != nil {
			return err
		}
	}
	if t.pairedRounds == 0 || max(costs[forward], costs[backward]) >= hopeless*min(costs[forward], costs[backward]) {
		return nil
	}
	// A side's views also cut the other side's nodes, but choosing them for that gains next to nothing.
	var pair course
	for s, trial := range trials {
		pair.views[s], _, err = t.refine(trial, side(s), trial.improve(nil, pairedViews, t.finalists), t.pairedRounds)
		if err != nil || len(pair.views[s]) < pairedViews {
			return err
		}
	}
	for pair.first = forward; pair.first <= backward && err == nil; pair.first++ {
		_, _, err = t.try(pair)
	}
	return err
}

// refine improves the views of one side so many times, each time with the nodes that the last try has left. It returns the cheapest.
func (t *tailor) refine(trial *trial, s side, views []int32, rounds int) (best []int32, least float64, err error) {
	c, least := course{first: s}, math.Inf(1)
	for round := 0; ; round++ {
		c.views[s] = views
		probes, cost, err := t.try(c)
		if err != nil {
			return nil, 0, err
		}
		if cost < least {
			best, least = views, cost
		}
		// The first round mends much.
		if round == rounds || cost == 0 || round > 0 && len(views) > pairedViews && least > hopeless*t.cost {
			return best, least, nil
		}
		trial.add(views, probes[0].trail, t.sample)
		views = trial.improve(best, len(best), t.finalists)
	}
}

// try probes a course, and keeps it if it is the cheapest so far.
func (t *tailor) try(c course) (probes []probe, cost float64, err error) {
	e := t.engine(c)
	probes, cost, err = t.probeAll(e)
	if err == nil && (t.best == nil || cost < t.cost) {
		t.best, t.cost = e, cost
	}
	return probes, cost, err
}

// probeAll probes each of an engine's sides, and returns their cost in all.
func (t *tailor) probeAll(e *Engine) (probes []probe, cost float64, err error) {
	for _, s := range e.sides {
		p, err := e.probe(t.boards[s], s, t.bound, t.width)
		if err == nil {
			err = t.spend(p.spent)
		}
		if err != nil {
			return nil, 0, err
		}
		probes, cost = append(probes, p), cost+p.nodes
	}
	if e.isPaired() {
		cost *= pairedCost
	}
	return probes, cost, nil
}

// engine returns the engine of a course.
func (t *tailor) engine(c course) *Engine {
	var views [][]lookup.Slot
	signature := []byte{byte(c.first), byte(len(c.views[forward]))}
	for s := forward; s <= backward; s++ {
		for _, v := range c.views[s] {
			view := t.catalogue(s).View(v, t.boards[s.other()])
			for _, slot := range view {
				signature = binary.LittleEndian.AppendUint32(signature, uint32(slot.Cells))
			}
			views = append(views, view)
		}
	}
	e := newEngine(t.library.given.WithViews(views), t.moves, t.library.atlas)
	e.ends, e.signature = newEnds(c.first, [2]int{len(c.views[forward]), len(c.views[backward])}), signature
	e.summed = len(c.views[c.first]) // only the views of the far end order a node
	return e
}
