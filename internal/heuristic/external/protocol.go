package external

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"taquin/internal/text"
)

const (
	// A wait is counted in ticks. None comes while this command is suspended, and that time is not the program's.
	tick = 100 * time.Millisecond
	// A reply that has not come after noticeAfter is worth a notice.
	noticeAfter = 4 * time.Second
	// A reply that has begun may pause for leastPause, and for pauseFactor times as long
	// as it has taken. After that it is too short, however great the timeout.
	leastPause, pauseFactor = 3 * time.Second, 4
	maxLineBytes            = 1000
)

func appendBoard(line []byte, tiles []uint8) []byte {
	for i, tile := range tiles {
		if i > 0 {
			line = append(line, ' ')
		}
		line = strconv.AppendUint(line, uint64(tile), 10)
	}
	return line
}

// reply is the answer to one request, as far as it has come.
type reply struct {
	boards [][]uint8
	values []float64
}

func (r *reply) String() string {
	return fmt.Sprintf("%s for %s", text.Plural(len(r.values), "number"), text.Plural(len(r.boards), "board"))
}

// ask sends a request and reads its reply. An error is worded to follow the program's name.
func (p *process) ask(ctx context.Context, boards [][]uint8, timeout time.Duration, slow func()) ([]float64, error) {
	select {
	case chunk := <-p.chunks:
		p.unread = append(p.unread, chunk...)
	default:
	}
	err := p.checkNothingLeft()
	if err != nil || len(boards) == 0 {
		return nil, err
	}
	var request []byte
	for _, tiles := range boards {
		request = append(appendBoard(request, tiles), '\n')
	}
	// A program may reply as it reads, and then both pipes could fill. A write fails
	// only if it has stopped reading, which its output or its silence will show.
	go func() { _, _ = p.input.Write(append(request, '\n')) }()

	r, clock := &reply{boards: boards}, time.NewTicker(tick)
	defer clock.Stop()
	waited, allowed := time.Duration(0), timeout
	for len(r.values) < len(boards) {
		select {
		case chunk, open := <-p.chunks:
			if !open {
				return nil, p.ended(r)
			}
			p.unread = append(p.unread, chunk...)
			if err := p.takeLines(r); err != nil {
				return nil, err
			}
			if len(r.values) > 0 {
				allowed = min(timeout, waited+leastPause+pauseFactor*waited)
			}
		case <-clock.C:
			prompts, _ := p.group.prompting()
			if prompts {
				continue // a person may take any time
			}
			waited += tick
			switch {
			case waited > allowed && len(r.values) > 0:
				return nil, fmt.Errorf("gave too few numbers, and then stalled: %v", r)
			case waited > allowed:
				return nil, fmt.Errorf("stalled: it gave no reply within %v. It must flush its output, and a longer time limit gives it more time", timeout)
			case waited == noticeAfter:
				slow()
			}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	p.group.takeBack()
	if err := p.checkNothingLeft(); err != nil {
		return nil, err
	}
	return r.values, nil
}

// takeLines reads the whole lines that have come, up to the reply's end.
func (p *process) takeLines(r *reply) error {
	for len(r.values) < len(r.boards) {
		line, rest, whole := bytes.Cut(p.unread, []byte{'\n'})
		if !whole && len(line) <= maxLineBytes {
			return nil
		}
		p.unread = rest
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			// A program may end each reply as a request ends.
			if len(r.values) > 0 {
				return fmt.Errorf("gave too few numbers before an empty line: %v", r)
			}
			continue
		}
		value, err := strconv.ParseFloat(string(line), 64)
		if err != nil || !whole || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("gave %.60q for the board %s, which is not one finite number", line, appendBoard(nil, r.boards[len(r.values)]))
		}
		r.values = append(r.values, value)
	}
	return nil
}

func (p *process) checkNothingLeft() error {
	left := bytes.TrimSpace(p.unread)
	p.unread = nil
	if len(left) > 0 {
		line, _, _ := bytes.Cut(left, []byte{'\n'})
		return fmt.Errorf("gave too many numbers: %.60q came after a whole reply", bytes.TrimSpace(line))
	}
	return nil
}

// ended describes a program whose output has ended before its reply.
func (p *process) ended(r *reply) error {
	select {
	case <-p.exited:
		if _, refused := p.group.prompting(); refused {
			return errors.New("asked for the terminal, which a command in the background cannot give; run it in the foreground")
		}
		return fmt.Errorf("ended (%v) after giving %v", p.state, r)
	case <-time.After(timeToExit):
		return errors.New("closed its output after giving " + r.String())
	}
}

// finish ends the program's input, and gives it a moment to exit. How it exits is its own affair.
func (p *process) finish() error {
	_ = p.input.Close()
	defer time.AfterFunc(timeToExit, p.abandon).Stop()
	for p.unread = range p.chunks {
		if err := p.checkNothingLeft(); err != nil {
			return err
		}
	}
	<-p.exited
	return nil
}
