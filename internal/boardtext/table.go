package boardtext

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// table is what a header says of the lines below it.
type table struct {
	separator    byte
	columns      []label
	board        int   // the column that holds whole boards, or -1
	tiles        []int // else the columns that hold a tile each, in order
	second       []int // as many columns again
	secondIsGoal bool
	started      bool
	open         string // a record whose quoted field goes on in the next line
	line         int    // where that record starts
	fields       []string
}

var (
	numberedName = regexp.MustCompile(`^(\D*?)(?:(\d{1,2})\D+)?(\d{1,4})\D?$`)
	formula      = regexp.MustCompile(`^'+\s*[-=+@]|^'[\t\r]`)
)

// splitFields cuts a record as spreadsheets do, and reports whether it ends inside
// quotation marks. Unlike encoding/csv, it takes a line at a time and forgives
// spaces around a quoted field.
func splitFields(fields []string, record string, separator byte) (_ []string, open bool) {
	start, quoted := 0, false
	for i := 0; i <= len(record); i++ {
		if i == len(record) || record[i] == separator && !open {
			field := strings.TrimSpace(record[start:i])
			if quoted && !open {
				field = strings.TrimSpace(strings.ReplaceAll(field[1:strings.LastIndexByte(field, '"')], `""`, `"`))
			}
			fields, start, quoted = append(fields, field), i+1, false
		} else if record[i] == '"' && (open || quoted && record[i-1] == '"' || strings.TrimRight(record[start:i], " \t") == "") {
			quoted, open = true, !open
		}
	}
	return fields, open
}

// readHeader starts a table if the line names columns.
func (r *Reader) readHeader(line string) bool {
	if !slices.ContainsFunc(r.tokens, token.isWord) || strings.ContainsAny(line, ":=") && !strings.Contains(line, "Unnamed: ") {
		return false
	}
	t := table{board: -1}
	for _, separator := range []byte(",;\t|") {
		if strings.Count(line, string(separator)) > strings.Count(line, string(t.separator)) {
			t.separator = separator
		}
	}
	if t.separator == 0 {
		if layout, err := ParseLayout(line); err == nil && layout > TilesOnly {
			r.layout = layout // "id tiles length" settles doubtful lines
		}
		return false
	}
	if names, _ := splitFields(nil, line, t.separator); len(names) > maxTokens || !t.assign(names) {
		return false
	}
	r.flush()
	r.emit()
	r.dropLabel()
	r.table, r.key = t, label{}
	return true
}

// assign gives each column its role, and reports whether the names are a header.
func (t *table) assign(names []string) bool {
	families, order, largest := map[string][]int{}, map[int]int{}, ""
	var others []int
	for i, name := range names {
		l := labelOf(name, true, 0)
		if len(wordsOf(name)) > 3 || hasDigit(name) || l.doubtful && l.role == roleGoal {
			l = label{id: name}
		}
		isUsualName := strings.EqualFold(name, "board") || strings.EqualFold(name, "tiles")
		if (l.role == roleBoard || l.role == roleStart) && (t.board < 0 || isUsualName) {
			t.board = i
		}
		t.columns = append(t.columns, l)
		if parts := numberedName.FindStringSubmatch(strings.ToLower(name)); parts != nil {
			major, _ := strconv.Atoi(parts[2])
			minor, _ := strconv.Atoi(parts[3])
			prefix := parts[1]
			if !hasLetter(prefix) && strings.ContainsAny(prefix, `'[(`) { // a number in a list
				prefix = ""
			}
			order[i], families[prefix] = major<<16+minor, append(families[prefix], i)
			lead := len(families[prefix]) - len(families[largest])
			if lead > 0 && (largest == "" || !isGoalPrefix(prefix)) || lead >= 0 && isGoalPrefix(largest) {
				largest = prefix
			}
		} else if tally(cellsOf(name)).numbers > 2 {
			return false
		} else if l.role == roleNone && name != "" {
			others = append(others, i)
		}
	}
	for prefix, family := range families {
		slices.SortStableFunc(family, func(a, b int) int { return cmp.Compare(order[a], order[b]) })
		if prefix != largest && len(family) == len(families[largest]) && len(family) >= 4 {
			t.second, t.secondIsGoal = family, isGoalPrefix(prefix)
		}
	}
	family, hasID := families[largest], slices.ContainsFunc(t.columns, func(l label) bool { return l.role == roleID })
	known := len(slices.DeleteFunc(slices.Clone(t.columns), func(l label) bool { return l.role == roleNone }))
	countsUp := len(family) >= 4 && slices.IsSorted(family) && order[family[0]] <= 1 &&
		order[family[len(family)-1]]-order[family[0]] == len(family)-1
	switch {
	case largest == "" && len(family) > 0 && !(hasID && countsUp):
		return false // bare numbers are names only if they count up beside a known name
	case len(family) >= 4 || len(family) >= 2 && t.board < 0:
		t.tiles = family
	case t.board >= 0:
		return len(others) < 8 && known+len(others) > 1 || known > 2
	case known > 0 && isSquare(len(others)) && len(others) > 4:
		t.tiles = others
	default:
		return false
	}
	if t.board >= 0 && !hasID {
		t.columns[t.board].role = roleID // "puzzle", beside the tiles
	}
	t.board = -1
	return true
}

func isGoalPrefix(prefix string) bool {
	return prefix == "g" || labelOf(prefix, true, 0).role == roleGoal
}

// tableLine reads a line below a header, and reports whether it was one.
func (r *Reader) tableLine(line string) (bool, error) {
	t := &r.table
	if t.columns == nil {
		return false, nil
	}
	if t.open != "" {
		if line, t.open = t.open+"\n"+line, ""; len(line) > 1<<16 {
			return true, Errorf(TooLarge, t.line, "a quotation mark is not closed within the limit of 64 KiB")
		}
	} else if t.line = r.line; strings.Trim(line, " \t,;|:-+\"") == "" {
		return true, nil
	} else if line[0] == '#' && (t.columns[0].role != roleID || strings.HasPrefix(line, "# ")) {
		return false, nil
	}
	var open bool
	if t.fields, open = splitFields(t.fields[:0], line, t.separator); open {
		t.open = line
		return true, nil
	}
	cells, board := t.cells(t.tiles), t.field(t.board)
	if t.board >= 0 {
		cells = cellsOf(board)
	}
	c := tally(cells)
	switch {
	case len(t.fields) == 1 && (t.board != 0 || c.words > 0 && packedRow(cells) == nil):
		return false, nil
	case !t.started && t.board >= 0 && len(t.fields) < 8 && len(board) <= 2 && hasDigit(board):
		*t = table{} // a grid follows, so that was a title
		return false, nil
	case slices.ContainsFunc(t.fields, func(f string) bool { return strings.EqualFold(f, "total") }) && (c.cells < 4 || c.blanks != 1):
		return true, nil
	case !hasDigit(board) && c.numbers == 0 && c.letters < 3:
		isUnit := board != "" && (strings.ContainsAny(board[:1], "([") || !hasDigit(line))
		endsHeader := !t.started && (t.board < 0 || isUnit)
		if r.tokens, _ = lex(r.tokens[:0], line); r.readHeader(line) || endsHeader {
			return true, nil
		}
	}
	t.started, r.segmentAt, r.text, r.quiet = true, t.line, "", false
	isGridRow := len(cells) < lineCells && len(cells) != r.Size.Cells() || len(cells) == r.Size.Width
	if t.board < 0 && isGridRow {
		r.addRow(row{tokens: cells})
	} else {
		r.tableRow(cells)
	}
	return true, nil
}

// tableRow reads a row as an object, whose keys are the columns' names.
func (r *Reader) tableRow(cells []token) {
	t := &r.table
	if surplus := len(t.fields) - len(t.columns); surplus >= 2 && t.board >= 0 { // a board that lacks its quotation marks
		t.fields = slices.Replace(t.fields, t.board, t.board+surplus+1, strings.Join(t.fields[t.board:t.board+surplus+1], string(t.separator)))
		cells = cellsOf(t.fields[t.board])
	}
	r.flush()
	r.emit()
	s := &scope{size: r.scope().size}
	r.scopes = append(r.scopes, s)
	blockOf := func(cells []token) *block {
		b, _ := r.best([]row{row{line: t.line, label: label{role: roleBoard}}.with(cells)})
		b.rows = append(b.rows, row{tokens: cells})[:1]
		return b
	}
	s.board = blockOf(cells)
	if t.secondIsGoal {
		s.board.goal = blockOf(t.cells(t.second))
	} else if t.second != nil {
		r.leaveOut(t.line, textOf(t.cells(t.second)))
	}
	for column, l := range t.columns {
		switch text := t.field(column); {
		case text == "" || column == t.board:
		case l.role == roleID && s.id == "":
			if s.id = text; formula.MatchString(text) {
				s.id = text[1:]
			}
		case l.role == roleGoal:
			if s.board.goal = blockOf(cellsOf(text)); s.board.goal.err != nil && !hasDigit(text) {
				s.board.goal.label.goalName = text
			}
		case l.role > roleID && (l.role != roleLength || s.length == nil) && slices.ContainsFunc(cellsOf(text), token.isFilled):
			r.setValue(l.role, filled(cellsOf(text)), t.line)
		case l.role < roleGoal && len(text) >= 9 && hasDigit(text) && blockOf(cellsOf(text)).err == nil:
			r.leaveOut(t.line, text)
		}
	}
	r.closeScope(t.line, true)
}

func (t *table) field(column int) string {
	if column < 0 || column >= len(t.fields) {
		return ""
	}
	return t.fields[column]
}

func (t *table) cells(columns []int) (cells []token) {
	for _, column := range columns {
		cell := spell(t.field(column))
		if cell.gap = gapComma; cell.isEmpty() && column < len(t.fields) {
			cell.kind = symbol
		}
		cells = append(cells, cell)
	}
	return cells
}
