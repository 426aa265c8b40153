// Package external makes a heuristic of a program in any language.
//
// The program is started with TAQUIN_SIZE and TAQUIN_GOAL in its environment. A request
// is some boards, a line each, and then an empty line. The reply is a number a line.
// The end of its input tells it to exit.
package external

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"taquin/internal/grid"
	"taquin/puzzle"
)

// Program is a command that is started when it is first asked, and again for each new
// goal. It is safe for concurrent use: the calls that come during one request share the next.
type Program struct {
	// Timeout is how long one reply may take. If it is 0, that is a minute.
	Timeout time.Duration
	// Notify, if set, is told once that a reply is slow to come.
	Notify func(message string)

	name  string
	words []string

	mutex   sync.Mutex
	waiting *request

	// turn is held by sending to it, and guards the rest.
	turn            chan struct{}
	process         *process
	goal            puzzle.Board
	failure         error
	warned, started bool
}

// request gathers the boards of the calls that wait for their turn.
type request struct {
	goal   puzzle.Board
	boards [][]uint8
	// These are guarded by the turn.
	values   []float64
	answered bool
}

// New returns the program of a command, which is split into words as a shell would split it.
func New(name, command string) (*Program, error) {
	words, err := splitWords(command)
	return &Program{name: name, words: words, turn: make(chan struct{}, 1)}, err
}

// Estimate fills in the value of each board. With no boards it only sees that the program
// is ready. Once the program has failed, every call gives that error.
func (p *Program) Estimate(ctx context.Context, goal puzzle.Board, boards [][]uint8, values []float64) error {
	p.mutex.Lock()
	if p.waiting == nil || !p.waiting.goal.Equal(goal) {
		p.waiting = &request{goal: goal}
	}
	r, first := p.waiting, len(p.waiting.boards)
	for _, tiles := range boards {
		r.boards = append(r.boards, slices.Clone(tiles)) // a cancelled call leaves before they are sent
	}
	p.mutex.Unlock()

	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	if !r.answered {
		if err := cmp.Or(p.failure, ctx.Err()); err != nil {
			return err
		}
		if err := p.answer(ctx, r); err != nil {
			return err
		}
	}
	copy(values[:len(boards)], r.values[first:])
	return nil
}

// answer closes a request to further boards, and puts it to the program.
func (p *Program) answer(ctx context.Context, r *request) (err error) {
	p.mutex.Lock()
	if p.waiting == r {
		p.waiting = nil
	}
	p.mutex.Unlock()
	if !p.goal.Equal(r.goal) && p.stop(nil) != nil {
		return p.failure
	}
	if p.process == nil {
		err = p.start(ctx, r.goal)
	}
	if err == nil {
		r.values, err = p.process.ask(ctx, r.boards, p.timeout(), p.warn)
	}
	if err == nil {
		r.answered = true
		return nil
	}
	err = p.stop(err)
	if ctx.Err() != nil {
		p.failure = nil // the fault is not the program's
	}
	return cmp.Or(ctx.Err(), err)
}

const (
	defaultTimeout = time.Minute
	// leastTimeout keeps a search's short time limit from passing for a stall.
	leastTimeout = time.Second
	// timeToLoad is added for the first reply.
	timeToLoad = 5 * time.Second
)

func (p *Program) timeout() time.Duration {
	if p.Timeout == 0 {
		return defaultTimeout
	}
	return max(p.Timeout, leastTimeout)
}

// start runs the program for a goal. Its first request is the
// goal and a neighbour: the reply shows that it has loaded, and that it keeps to the protocol.
func (p *Program) start(ctx context.Context, goal puzzle.Board) (err error) {
	tiles := appendBoard(nil, grid.Tiles(goal))
	p.process, err = start(p.words, "TAQUIN_SIZE="+goal.Size().String(), "TAQUIN_GOAL="+string(tiles))
	if err != nil {
		return fmt.Errorf("cannot be started: %w", err)
	}
	p.goal, p.started = goal, true
	near, err := goal.Apply(puzzle.Up)
	if err != nil {
		near, _ = goal.Apply(puzzle.Down)
	}
	_, err = p.process.ask(ctx, [][]uint8{grid.Tiles(goal), grid.Tiles(near)}, p.timeout()+timeToLoad, p.warn)
	return err
}

func (p *Program) warn() {
	if p.Notify != nil && !p.warned {
		p.warned = true
		p.Notify(fmt.Sprintf("waiting for the external heuristic %q, which must flush its output after each reply", p.name))
	}
}

// stop ends the program if it is running: at once for a fault, and else when it has had time to exit.
// A fault becomes its failure, with its last words.
func (p *Program) stop(fault error) error {
	lastWords := ""
	if p.process != nil {
		if fault == nil {
			fault = p.process.finish()
		}
		lastWords, p.process = p.process.kill(), nil
	}
	if fault == nil {
		return nil
	}
	if lastWords != "" {
		lastWords = "\nits last words were:" + lastWords
	}
	p.failure = fmt.Errorf("the external heuristic %q %w%s", p.name, fault, lastWords)
	return p.failure
}

// WasStarted reports whether the program has ever run.
func (p *Program) WasStarted() bool {
	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	return p.started
}

// Close ends the program and all that it has started. It reports a number that was never asked for.
func (p *Program) Close() error {
	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	err := p.stop(nil)
	p.failure = fmt.Errorf("the external heuristic %q is closed", p.name)
	return err
}
