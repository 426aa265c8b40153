package input

import (
	"fmt"
	"iter"
	"strconv"

	"taquin/data"
	"taquin/internal/app/cli"
	"taquin/internal/grid/rules"
)

// Problem is a question of the input, and where it stands.
type Problem struct {
	data.Record
	// Game has the rules of the board with its goal. It is nil if Err is set.
	Game     *rules.Game
	source   string // a file's name, or which of several arguments
	Position int    // among all the boards, from 1
	// Lone says that it is the first board, and that no other is known to follow.
	Lone bool
}

// Place says where the board stands, as the start of a message.
func (p Problem) Place() string { return fmt.Sprintf("%sline %d: ", p.Prefix(), p.Line) }

// Prefix names the board's source, as the start of a message.
func (p Problem) Prefix() string {
	if p.source == "" {
		return ""
	}
	return p.source + ": "
}

func problemOf(record data.Record) Problem {
	if record.Err != nil {
		record.Err = cli.Worded(record.Err)
		return Problem{Record: record}
	}
	game, err := rules.New(record.Rules, record.Goal)
	if err != nil {
		record.Err = fmt.Errorf("board %s: %w", record.ID, err)
	}
	return Problem{Record: record, Game: game}
}

// longBatch is the number of boards from which memory matters more than a quick start.
const longBatch = 100

// problems joins the sources. One that fails becomes a bad board, so that the others are still read.
func problems(sources []source) iter.Seq2[Problem, error] {
	return func(yield func(Problem, error) bool) {
		position := 0
		for _, source := range sources {
			inSource := 0
			var held *Problem // the first board, until it is known whether another follows
			for record, err := range source.records {
				position++
				if position == longBatch {
					cli.CollectAsUsual()
				}
				inSource++
				if err != nil {
					record = data.Record{ID: strconv.Itoa(inSource), Length: -1, Err: err}
				}
				if source.argument && record.ID == strconv.Itoa(inSource) {
					record.ID = strconv.Itoa(position)
				}
				p := problemOf(record)
				p.source, p.Position, p.Lone = source.name, position, position == 1 && len(sources) == 1
				if p.Lone && source.stored {
					held = new(p)
					continue
				}
				if held != nil {
					held.Lone = false
					if !yield(*held, nil) {
						return
					}
					held = nil
				}
				if !yield(p, nil) {
					return
				}
			}
			if held != nil && !yield(*held, nil) {
				return
			}
		}
	}
}
