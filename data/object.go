package data

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// member is a key of an object, or a column of a table, with its value.
type member struct {
	key   label
	value string
}

// object is the text so far of one in JSON, or of a dictionary in code.
type object struct {
	text        strings.Builder
	line, depth int
	quote       byte
	inList      bool // more may follow, between commas and brackets
}

var (
	objectStart = regexp.MustCompile(`^[\s\[,]*\{\s*(["']|$)`)
	manyCells   = regexp.MustCompile(`(\d+[\s,/\[\]]+){5}\d|"\d{9}"`)
)

// startsObject tells a brace that opens an object from one that continues an array in code.
func (r *reader) startsObject(line string) bool {
	isValue := r.key.line > 0 || r.label.isStartOrGoal() && r.objects == 0
	isInArray := len(r.phrase) > 0 || r.depth > 0 && len(r.rows) > 0
	return !isValue && !isInArray && strings.Contains(line, "{") && (strings.HasPrefix(line, `{"`) || objectStart.MatchString(line))
}

// readObjectLine gathers the lines of objects, and reports whether this was one.
func (r *reader) readObjectLine(line string) bool {
	o := &r.object
	if o.depth == 0 && !(o.inList && strings.Trim(line, " \t[],") == "") {
		o.inList = r.startsObject(line)
		if !o.inList {
			return false
		}
		r.depth = 0 // of the list that they are in
	}
	start := 0
	for i := 0; i < len(line) && r.err == nil; i++ {
		c := line[i]
		switch {
		case o.quote != 0 && c == '\\':
			i++
		case o.quote != 0 && c == o.quote, o.quote == 0 && (c == '"' || c == '\''):
			o.quote ^= c
		case o.quote == 0 && c == '{':
			if o.depth == 0 {
				start, o.line = i, r.line
			}
			o.depth++
		case o.quote == 0 && c == '}' && o.depth == 1:
			text, at := o.text.String()+line[start:i+1], o.line
			*o = object{inList: true}
			if strings.Contains(text, ":") {
				r.readObject(members(text, at), at)
			} else {
				r.readPlain(text) // an array in code
			}
		case o.quote == 0 && c == '}':
			o.depth = max(0, o.depth-1)
		case o.depth == 0 && strings.IndexByte(" \t\n[],;", c) < 0:
			r.refuse(errorAt(r.line, "%.40q stands between objects, and is none", line[i:]))
		}
	}
	if o.depth > 0 {
		o.text.WriteString(line[start:] + "\n")
	}
	if o.text.Len() > maxObject || o.depth+r.objects > maxNesting {
		r.stop(errorAt(o.line, "the object passes the limit of %d MiB, or nests deeper than %d", maxObject>>20, maxNesting))
	}
	return true
}

// members cuts an object at its commas and colons. Unlike encoding/json it takes Python's dictionaries too, and leaves lists as they are written.
func members(text string, line int) (all []member) {
	depth, start, colon, quote := 0, 1, 0, byte(0)
	all = make([]member, 0, min(strings.Count(text, ":"), 32))
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote, quote == 0 && (c == '"' || c == '\''):
			quote ^= c
		case quote != 0:
		case c == '{', c == '[', c == '(':
			depth++
		case c == ':' && depth == 1 && colon < start:
			colon = i
		case depth == 1 && (c == ',' || c == '}') && colon > start:
			all = append(all, member{keyOf(unquoted(text[start:colon]), line), unquoted(text[colon+1 : i])})
			start = i + 1
		case c == '}', c == ']', c == ')':
			depth--
		}
	}
	return all
}

func unquoted(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, `"`) && strings.Contains(text, `\`) && json.Unmarshal([]byte(text), &text) == nil {
		return text
	} else if text == "null" || text == "None" || text == "[]" {
		return ""
	}
	return strings.Trim(text, `"'`)
}

// readObject reads the fields and the goal of an object, and then its boards. What it says holds for no other object.
func (r *reader) readObject(all []member, line int) {
	r.flush()
	outer, outerLine, before := r.facts, r.line, r.positions
	r.line = line
	r.objects++
	values := r.stateMembers(all)
	hasBoard := slices.ContainsFunc(values, func(m member) bool { return m.key.isBoard() })
	for i, m := range values {
		switch {
		case m.key.text == "scramble" && i > 0: // after a board, that has moves
		case m.key.isBoard():
			r.readValue(m.value)
		case !hasBoard:
			r.facts.set(roleID, m.key.text, line)
			r.readValue(m.value)
		case r.Goal == "":
			r.refuse(errorAt(line, "%.40q holds a second board, which may be the goal", m.key.text).give("goal", ""))
		}
	}
	for _, e := range r.held[max(0, len(r.held)-(r.positions-before)):] {
		e.doubt, e.ownGoal = cmp.Or(e.doubt, r.facts.doubt), e.goals != nil
	}
	if r.positions == before && !r.onlyGoals {
		r.hold(&entry{facts: r.facts, line: line, board: &block{err: errorAt(line, "there is no board here")}})
	}
	r.facts, r.line = outer, outerLine
	r.objects--
}

// stateMembers notes the members that are no boards, and returns the others.
func (r *reader) stateMembers(all []member) (boards []member) {
	var goals []statedGoal
	boards = all[:0]
	for _, m := range all {
		isObject := strings.HasPrefix(m.value, "{") && strings.Contains(m.value, ":")
		if (m.key.role == roleNone || m.key.role == roleID) && len(m.value) < 8 && roles[strings.ToLower(m.value)] == roleGoal {
			r.unsure = cmp.Or(r.unsure, goalDoubt(label{text: m.key.text + ": " + m.value, line: r.line})) // this record may be another's goal
		}
		switch {
		case m.value == "", m.key.role == roleIgnored:
		case isObject && (m.key.isBoard() || m.key.role == roleRules || m.key.name == "options" || m.key.name == "settings"):
			boards = append(slices.Clip(boards), r.stateMembers(members(m.value, r.line))...)
		case m.key.role == roleCost && strings.Trim(m.value, "0123456789.e+-") == "": // an answer's
			r.facts.set(roleSpent, m.value, r.line)
		case m.key.role == roleID:
			r.facts.set(roleID, m.value, r.line)
		case m.key.role > roleIgnored:
			r.state(&r.facts, m.key, strings.Trim(m.value, "[] \n\t"))
		case m.key.role == roleGoal:
			if m.value != r.goalText { // a batch mostly has a single goal
				r.lastGoal, r.goalErr = parseStated(m.value, r.alikeIn(&r.facts))
			}
			r.goalText, r.lastGoal.line = m.value, r.line
			goals = append(goals, r.lastGoal)
			r.facts.goals = goals
			if r.goalErr != nil {
				r.refuse(&Error{Line: r.line, Err: r.goalErr})
			}
		case m.key.doubtful, isGoalName(m.value), isObject && !holdsBoard(m.value) && speaksOfGoal(wordsOf(m.value)):
			r.doubtGoal(label{text: m.key.text + ": " + m.value, line: r.line})
		case m.key.role != roleNone && strings.ContainsAny(m.value, "0123456789/") && len(m.value) > 3, m.key.role == roleNone && holdsBoard(m.value):
			boards = append(boards, m)
		}
	}
	return boards
}

// holdsBoard looks into the value of an unknown key.
func holdsBoard(text string) bool {
	if len(text) < lineCells || !strings.Contains(text, "1") || !strings.Contains(text, "3") {
		return false
	} else if strings.Contains(text, `":`) { // to read it here too would double the work at each depth
		return manyCells.MatchString(text)
	}
	for record := range Read(strings.NewReader(text), Options{}) {
		return record.Board.Size().Cells() > 0
	}
	return false
}

// readValue reads a member's value as boards.
func (r *reader) readValue(text string) {
	inList, layout := r.object.inList, r.Layout
	r.label, r.Layout = label{role: roleBoard}, TilesOnly
	for line := range strings.Lines(text) {
		if !r.readObjectLine(line) {
			r.readPlain(line)
		}
	}
	r.flush()
	if r.heading.cells != nil || r.depth > 0 {
		r.refuse(errorAt(r.line, "%.40q is no board", text))
	}
	r.label, r.heading, r.depth, r.object.inList, r.Layout = label{}, row{}, 0, inList, layout
}
