package ida

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"taquin/internal/table/lookup"
)

// Which views are strong depends much on the board, and the nodes of a search lie near the end at which it
// begins: most within 30 moves, even of a 24-puzzle. So a long search tries all the views of a catalogue on
// samples of its nodes, from both ends, and goes on with the course that probes show to be cheapest.

// fitting says how much goes into choosing a course.
type fitting struct {
	// from is the size of the iteration that repays it, in multiples of Job.OpeningNodes.
	from    float64
	breadth breadth
	// width is that of the probes, and sample the number of nodes that are drawn from each.
	width, sample, finalists int
	// Each round improves the views, and probes them.
	rounds, pairedRounds int
}

// firstFitting takes about as long as 500,000 nodes.
var firstFitting = fitting{breadth: narrow, width: 128, sample: 96, finalists: 24, rounds: 2}

var lastFittings = []fitting{
	{from: 400, breadth: wide, width: 2560, sample: 800, finalists: 256, rounds: 4, pairedRounds: 3},
	{from: 30, breadth: wide, width: 768, sample: 320, finalists: 96, rounds: 3, pairedRounds: 2},
	{from: 6, breadth: wide, width: 384, sample: 160, finalists: 48, rounds: 2},
}

// fittingsAfter has the sizes of the iterations after which the two fittings come, as parts of Job.OpeningNodes.
var fittingsAfter = [...]float64{1. / 100, 1. / 8}

const (
	// Six views give 15% fewer nodes, and each takes 1.7 times as long.
	tailoredViews = 4
	// An end is given up once it seems so many times as dear as the other.
	hopeless = 8
	// largerFrom is like fitting.from, for the larger library.
	largerFrom = 100
	// pairedCost is the time of a node of a paired course, over that of any other.
	pairedCost = 1.1
)

func (s *Search) wantsTailoring() bool {
	if s.library == nil || s.fittings == len(fittingsAfter) || len(s.finished) == 0 {
		return false
	}
	return float64(s.finished[len(s.finished)-1].Generated) >= fittingsAfter[s.fittings]*float64(s.job.OpeningNodes)
}

// tailor gives the search its next fitting, if that is repaid.
func (s *Search) tailor() (err error) {
	t := tailor{fitting: firstFitting, boards: s.boards, bound: s.bound, moves: s.engine.moves, spend: s.spend}
	// The first pays chiefly by making the nodes cheaper.
	repaid := s.engine.views > tailoredViews
	s.fittings++
	if s.fittings > 1 {
		repaid, err = s.sizeUp(&t)
	}
	if repaid && err == nil {
		t.library, err = s.openLibrary(t.cost)
	}
	if t.library == nil || err != nil {
		return err
	}
	err = t.choose(s.engine.sides[0])
	if err != nil || t.best == s.engine {
		return err
	}
	return s.change(t.best)
}

// openLibrary returns the largest library that so many nodes repay and that can be had, or nil.
func (s *Search) openLibrary(nodes float64) (*Library, error) {
	libraries := []*Library{s.library}
	if s.library.larger != nil && nodes >= largerFrom*float64(s.job.OpeningNodes) {
		libraries = []*Library{s.library.larger, s.library}
	}
	for _, l := range libraries {
		err := s.job.Load(l.open)
		if !errors.Is(err, errNoLibrary) {
			return l, err
		}
	}
	return nil, nil
}

// change makes the search ready to fill its arena again, with another engine.
func (s *Search) change(e *Engine) error {
	s.Close()
	s.engine = e
	clear(s.sizes)
	err := s.plant()
	for err == nil && s.bound < s.rooted {
		err = s.raiseBound()
	}
	return err
}

// sizeUp sets a tailor to the last whole iteration that the search should need, and to the fitting that this repays, if any.
func (s *Search) sizeUp(t *tailor) (repaid bool, err error) {
	t.best, t.bound = s.engine, s.job.Length
	// A guess that is too long makes the search seem far larger, so a dear fitting waits for a better guess.
	for _, part := range []uint64{16, 2} {
		if s.job.Length == 0 {
			if err := s.guess(s.job.OpeningNodes / part); err != nil {
				return false, err
			}
			// Job.MaxDepth does not count, so that a checkpoint resumes under any.
			t.bound = min(len(s.guessed)-2, s.engine.maxDepth)
		}
		if t.bound < s.bound {
			return false, nil
		}
		_, t.cost, err = t.probeAll(s.engine)
		if err != nil {
			return false, err
		}
		size := t.cost / float64(s.job.OpeningNodes)
		number := slices.IndexFunc(lastFittings, func(f fitting) bool { return size >= f.from })
		if number < 0 {
			return false, nil
		}
		t.fitting = lastFittings[number]
		if t.pairedRounds == 0 {
			break
		}
	}
	if s.job.Length > 0 {
		t.pairedRounds = 0 // a pair may find a solution twice
	}
	_, t.cost, err = t.probeAll(s.engine)
	return true, err
}

// spend counts work that lies outside the sweeps, and polls.
func (s *Search) spend(c Count) error {
	s.current.add(c)
	return s.job.Poll(s.Total().Generated)
}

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
