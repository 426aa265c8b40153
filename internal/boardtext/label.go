package boardtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// role is what a label, a key or a column's name says of its value.
type role uint8

const (
	roleUnknown role = iota
	roleBoard
	roleStart // a board that a goal is likely to follow
	roleGoal
	roleIgnored
	roleID
	roleLength
	roleOptimal
	roleSize
	roleWidth
	roleHeight
	roleReshape // rows, columns
)

func (r role) isBoard() bool { return r == roleBoard || r == roleStart }

// roleOfName knows the names that are usual as they stand.
func roleOfName(name string) role {
	switch name {
	case "board", "boards", "tiles", "puzzle", "puzzles", "state", "states", "grid", "cells", "scramble", "position",
		"configuration", "config", "permutation", "matrix", "data", "input", "instances":
		return roleBoard
	case "start", "initial", "init", "starting", "source":
		return roleStart
	case "goal", "target", "final", "end", "desired":
		return roleGoal
	case "id", "name", "label", "no", "nr", "number", "index", "#", "board id", "puzzle id", "board name", "puzzle name":
		return roleID
	case "length", "len", "optimal length", "known length", "solution length", "optimal moves", "min moves", "optimum", "distance":
		return roleLength
	case "optimal":
		return roleOptimal
	case "size", "board size", "puzzle size", "grid size", "shape", "dimensions":
		return roleSize
	case "width", "columns", "cols":
		return roleWidth
	case "height", "rows":
		return roleHeight
	case "moves", "solution", "solutions", "path", "partition", "tables", "message", "status", "h0", "generated", "expanded",
		"seconds", "lower bound", "total", "totals", "sum", "dtype", "sep", "unsolvable", "invalid", "limit", "open", "closed":
		return roleIgnored
	}
	return roleUnknown
}

// wordsOf splits "goalState" or "Goal state 2" into lower-case words.
func wordsOf(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if previous = r; !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '#' {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

// label introduces the value that follows it.
type label struct {
	role      role
	id        string // what it calls the board, if anything
	positions bool   // the value gives each tile's cell, not each cell's tile
	pair      bool   // each row holds a row of the board, then one of its goal
	depth     int    // of the brackets around it
	given     bool
}

func labelOf(text string) label {
	l := label{role: roleOfName(text), given: true}
	if l.role != roleUnknown {
		return l
	}
	words := wordsOf(text)
	phrase := strings.Join(words, " ")
	if l.role = roleOfName(phrase); l.role != roleUnknown {
		return l
	}
	// In a phrase the last telling word decides, but a "goal state" is a goal.
	previous := roleUnknown
	for i, w := range words {
		r := roleOfName(w)
		if r == roleGoal && w != "goal" && w != "target" && (i+1 == len(words) || roleOfName(words[i+1]) != roleBoard) {
			r = roleUnknown // a "final state" is a goal, a "final test" is not
		}
		if r == roleStart || r == roleGoal || r == roleBoard && previous != roleGoal && previous != roleStart {
			l.role = r
		}
		previous = r
	}
	l.positions = slices.Contains(words, "positions") && (l.role == roleGoal || slices.Contains(words, "tile"))
	if len(words) > 0 && len(words) <= 3 && l.role == roleUnknown {
		l.id = strings.TrimSpace(text)
	}
	return l
}

// cutNamed splits a line such as "board 7: 1 2 3/4 5 6/7 8 0", whose id may hold any character.
func cutNamed(line string) (id, rest string, ok bool) {
	first, rest, _ := strings.Cut(line, " ")
	if !strings.EqualFold(first, "board") && !strings.EqualFold(first, "puzzle") {
		return "", "", false
	}
	id, rest, ok = strings.Cut(rest+" ", ": ")
	id = strings.TrimPrefix(strings.TrimSpace(id), "#")
	if words := wordsOf(id); len(words) > 0 && roleOfName(words[len(words)-1]) != roleUnknown {
		return "", "", false // "board size", "puzzle 1 goal"
	}
	return id, rest, ok
}

// pairTitle stands above a board and its goal, drawn side by side.
var pairTitle = regexp.MustCompile(`(?i)^\s*(?:start|initial)(?: \w+)?:?\s+(?:goal|target|final)(?: \w+)?:?\s*$`)

// answerLine matches what solve writes below a board. Its moves may be tile numbers.
var answerLine = regexp.MustCompile(`^(?:(\d{1,9}) moves?, optimal|\d+ moves?, not proven.*|solution \d+ of \d+|search|key|note|bound|best first moves|unsolvable|limit): |^(step \d+): .* g=`)

// readAnswer reports whether the line is part of an answer, and takes its length if that is optimal.
func (p *parser) readAnswer(line string) bool {
	if p.inStep = p.inStep && strings.HasPrefix(line, " "); p.inStep {
		return true
	}
	if !strings.Contains(line, ": ") || len(p.brackets) > 0 {
		return false
	}
	parts := answerLine.FindStringSubmatch(line)
	if parts == nil {
		return false
	}
	p.endBlock()
	p.inStep = parts[2] != ""
	if length, err := strconv.Atoi(parts[1]); err == nil && p.draft.line > 0 {
		p.draft.length = length
	}
	return true
}
