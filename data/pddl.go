package data

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// problem is the text so far of a planning problem in PDDL.
type problem struct {
	text        strings.Builder
	line, depth int
}

var (
	problemStart = regexp.MustCompile(`(?i)^\s*\(\s*define\s*(?:$|\(\s*problem\b)`)
	problemName  = regexp.MustCompile(`\(\s*problem\s+([^\s()]+)`)
	// placeFact matches (at t4 c1 r2), (at t_4 p_2_1), (at d s0) and (blank c1 r2).
	placeFact = regexp.MustCompile(`\(\s*(?:(?:at|on|in|tile[-_]at)\s+(?:[^\s()\d]*(\d{1,4}|blank)|([a-z]))|blank|empty|clear|free|blank[-_]at)` +
		`\s+([^\s()\d]*)(\d{1,4})(?:([^()\d]+)(\d{1,2}))?\s*\)`)
)

// readProblemLine gathers the lines of a problem, and reports whether this was one.
func (r *reader) readProblemLine(line string) bool {
	p := &r.problem
	if p.line == 0 {
		if !strings.Contains(line, "(") || !problemStart.MatchString(line) {
			return false
		}
		p.line = r.line
	}
	line, _, _ = strings.Cut(line, ";")
	p.text.WriteString(strings.ToLower(line) + " ")
	p.depth += strings.Count(line, "(") - strings.Count(line, ")")
	if p.text.Len() > maxLine {
		r.stop(errorAt(p.line, "the problem is longer than the limit of %d MiB", maxLine>>20))
	} else if p.depth <= 0 {
		r.readProblem(p.text.String(), p.line)
		*p = problem{}
	}
	return true
}

func (r *reader) readProblem(text string, line int) {
	start, goal, _ := strings.Cut(text, ":goal")
	// The start names every cell, so a cell's place among the start's is its place on the board.
	var places []int
	for _, fact := range placeFact.FindAllStringSubmatch(start, -1) {
		places = append(places, placeOf(fact))
	}
	slices.Sort(places)
	places = slices.Compact(places)
	name, board, wanted := problemName.FindStringSubmatch(text), filled(start, places), filled(goal, places)
	if name == nil || board == "" || wanted == "" {
		r.refuse(errorAt(line, "this problem's facts are not of the form (at t4 c1 r2) and (blank c2 r2), with numbers in the cells' names"))
		return
	}
	r.readObject([]member{{label{role: roleID}, name[1]}, {label{role: roleBoard}, board}, {label{role: roleGoal}, wanted}}, line)
}

// filled writes the cells that some facts fill, with * in the others. It returns "" if they fill none, or one twice.
func filled(facts string, places []int) string {
	cells := make([]string, len(places))
	for _, fact := range placeFact.FindAllStringSubmatch(facts, -1) {
		cell, found := slices.BinarySearch(places, placeOf(fact))
		if !found || cells[cell] != "" {
			return ""
		}
		cells[cell] = cmp.Or(fact[1], fact[2], "blank")
	}
	if strings.Join(cells, "") == "" {
		return ""
	}
	for cell, place := range places {
		cells[cell] = cmp.Or(cells[cell], "*")
		if cell > 0 && place>>16 != places[cell-1]>>16 {
			cells[cell] = "/" + cells[cell]
		}
	}
	return strings.Join(cells, " ")
}

// placeOf orders the cells. Two names give the column first, unless that is called a row; one name gives the row first.
func placeOf(fact []string) int {
	prefix, between := fact[3], fact[5]
	a, _ := strconv.Atoi(fact[4])
	b, _ := strconv.Atoi(fact[6])
	switch {
	case between == "":
		return a
	case strings.ContainsAny(between, " \t") && !strings.HasPrefix(prefix, "r") && !strings.HasPrefix(prefix, "y"):
		return b<<16 + a
	}
	return a<<16 + b
}
