package data

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	problemStart = regexp.MustCompile(`(?i)^\s*\(\s*define\s*(?:$|\(\s*problem\b)`)
	remark       = regexp.MustCompile(`;.*`)
	problemName  = regexp.MustCompile(`\(\s*problem\s+([^\s()]+)`)
	// placeFact matches (at t4 c1 r2), (at t_4 p_2_1), (at d s0) and (blank c1 r2).
	placeFact = regexp.MustCompile(`\(\s*(?:(?:at|on|in|tile[-_]at)\s+(?:[^\s()\d]*(\d{1,4}|blank)|([a-z]))|blank|empty|clear|free|blank[-_]at)` +
		`\s+([^\s()\d]*)(\d{1,4})(?:([^()\d]+)(\d{1,2}))?\s*\)`)
)

// readProblem reads a planning problem in PDDL, and reports whether the line starts one.
func (r *reader) readProblem(first string) bool {
	if !strings.HasPrefix(strings.TrimSpace(first), "(") || !problemStart.MatchString(first) {
		return false
	}
	line, depth := r.line, 0
	text := r.extend(first, maxLine, func(text string, from int) bool {
		code := remark.ReplaceAllString(text[from:], "")
		depth += strings.Count(code, "(") - strings.Count(code, ")")
		return depth <= 0
	})
	text = strings.ToLower(remark.ReplaceAllString(text, ""))
	start, goal, _ := strings.Cut(text, ":goal")
	// The start names every cell, so a cell's place among the start's is its place on the board.
	var places []int
	for _, fact := range placeFact.FindAllStringSubmatch(start, -1) {
		places = append(places, placeOf(fact))
	}
	slices.Sort(places)
	name, board, wanted := problemName.FindStringSubmatch(text), filled(start, places), filled(goal, places)
	if name == nil || board == "" || strings.Trim(wanted, "*/ ") == "" {
		r.refuse(errorAt(line, "this problem's facts are not of the form (at t4 c1 r2) and (blank c2 r2), with numbers in the cells' names"))
	} else {
		r.readRecord([]member{{label{role: roleID}, name[1]}, {label{role: roleBoard}, board}, {label{role: roleGoal}, wanted}}, line)
	}
	return true
}

// filled writes the cells that some facts fill, with * in the others. It returns "" if they fill one twice, or an unknown one.
func filled(facts string, places []int) string {
	cells := make([]string, len(places))
	for _, fact := range placeFact.FindAllStringSubmatch(facts, -1) {
		cell, found := slices.BinarySearch(places, placeOf(fact))
		if !found || cells[cell] != "" {
			return ""
		}
		cells[cell] = cmp.Or(fact[1], fact[2], "blank")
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
// Cells with one number each make a single column, which is read as a square.
func placeOf(fact []string) int {
	prefix, between := fact[3], fact[5]
	a, _ := strconv.Atoi(fact[4])
	b, _ := strconv.Atoi(fact[6])
	if strings.ContainsAny(between, " \t\n") && !strings.HasPrefix(prefix, "r") && !strings.HasPrefix(prefix, "y") {
		return b<<16 + a
	}
	return a<<16 + b
}
