package boardtext

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// problem is the text so far of a planning problem in PDDL.
type problem struct {
	text        []byte
	line, depth int
}

var (
	problemStart = regexp.MustCompile(`(?i)^\s*\(\s*define\s*(?:$|\(\s*problem\b)`)
	problemName  = regexp.MustCompile(`\(\s*problem\s+([^\s()]+)`)
	// placeFact matches (at t4 c1 r2), (at t_4 p_2_1) and (blank c1 r2).
	placeFact = regexp.MustCompile(`\(\s*(?:(?:at|on|in|tile[-_]at)\s+[^\s()\d]*(\d{1,4}|blank)|blank|empty|clear|free|blank[-_]at)\s+([^\s()\d]*)(\d{1,4})(?:[^()\d]+(\d{1,2}))?\s*\)`)
)

// problemLine gathers the lines of a problem, and reports whether this was one.
func (r *Reader) problemLine(line string) (bool, error) {
	p := &r.problem
	if p.line == 0 && (!strings.Contains(line, "(") || !problemStart.MatchString(line)) {
		return false, nil
	} else if p.line == 0 {
		r.flush()
		p.line = r.line
	}
	line, _, _ = strings.Cut(line, ";")
	if p.text = append(append(p.text, line...), ' '); len(p.text) > maxLine {
		return true, Errorf(TooLarge, p.line, "the problem is longer than the limit of %d MiB", maxLine>>20)
	}
	if p.depth += strings.Count(line, "(") - strings.Count(line, ")"); p.depth <= 0 {
		text := strings.ToLower(string(p.text))
		start, goal, _ := strings.Cut(text, ":goal")
		r.readProblem(problemName.FindStringSubmatch(text), placeFact.FindAllStringSubmatch(start, -1), placeFact.FindAllStringSubmatch(goal, -1))
		*p = problem{}
	}
	return true, nil
}

func (r *Reader) readProblem(name []string, start, goal [][]string) {
	// The start names every cell, so a cell's place among the start's is its place on the board.
	var places []int
	for _, fact := range start {
		places = append(places, placeOf(fact))
	}
	slices.Sort(places)
	places = slices.Compact(places)
	var blocks [2]*block
	for i, facts := range [][][]string{start, goal} {
		cells := make([]token, len(places))
		for cell, place := range places {
			if cells[cell] = (token{kind: symbol, text: "*"}); cell > 0 && place>>16 != places[cell-1]>>16 {
				cells[cell].gap = gapLine
			}
		}
		for _, fact := range facts {
			cell, ok := slices.BinarySearch(places, placeOf(fact))
			if !ok || cells[cell].text != "*" {
				facts = nil
				break
			}
			tile, _ := strconv.Atoi(fact[1])
			if cells[cell].text, cells[cell].value = fact[1], int32(tile); tile > 0 || fact[1] == "0" {
				cells[cell].kind = number
			}
		}
		if len(facts) == 0 || name == nil {
			r.reject(Errorf(Malformed, r.problem.line, "this problem does not put one tile on each cell, with facts such as (at t4 c1 r2) and (blank c2 r2)"))
			return
		}
		blocks[i] = &block{rows: []row{{tokens: cells}}, line: r.problem.line, label: label{id: name[1]}, frame: frame{size: r.Size, layout: TilesOnly}}
	}
	r.emit()
	r.scope().board, blocks[0].goal = blocks[0], blocks[1]
	r.emit()
}

// placeOf orders the cells. Two names give the column first, unless that is called a row; one name gives the row first.
func placeOf(fact []string) int {
	a, _ := strconv.Atoi(fact[3])
	b, _ := strconv.Atoi(fact[4])
	switch twoNames := len(strings.Fields(strings.Trim(fact[0], "()"))) == 3+min(1, len(fact[1])); {
	case fact[4] == "":
		return a
	case twoNames && !strings.HasPrefix(fact[2], "r") && !strings.HasPrefix(fact[2], "y"):
		return b<<16 + a
	}
	return a<<16 + b
}
