package boardtext

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// table is what a header says of the lines below it.
type table struct {
	separator byte
	columns   []role
	board     int   // the column that holds whole boards, or -1
	tiles     []int // else the columns that hold a tile each, in order
	started   bool
	open      string // a record whose quoted field goes on in the next line
	line      int    // where that record starts
	fields    []string
}

var (
	numberedName = regexp.MustCompile(`^(\D*?)(?:(\d{1,2})\D+)?(\d{1,4})\D?$`)
	formula      = regexp.MustCompile(`^'+\s*[-=+@]|^'[\t\r]`)
)

// splitFields cuts a record as spreadsheets do, and reports whether it ends inside
// quotation marks. Unlike encoding/csv, it takes a line at a time and forgives
// spaces around a quoted field.
func splitFields(fields []string, record string, separator byte) (_ []string, open bool) {
	for {
		end := strings.IndexByte(record, separator)
		field := record
		if end >= 0 {
			field = record[:end]
		}
		if field = strings.TrimSpace(field); strings.HasPrefix(field, `"`) {
			record = record[strings.IndexByte(record, '"')+1:]
			i := 0
			for ; i < len(record) && (record[i] != '"' || strings.HasPrefix(record[i:], `""`)); i++ {
				if record[i] == '"' {
					i++
				}
			}
			if i == len(record) {
				return fields, true
			}
			field, record = strings.TrimSpace(strings.ReplaceAll(record[:i], `""`, `"`)), record[i+1:]
			end = strings.IndexByte(record, separator)
		}
		if fields = append(fields, field); end < 0 {
			return fields, false
		}
		record = record[end+1:]
	}
}

// readHeader starts a table if the line names columns.
func (p *parser) readHeader(line string) bool {
	if !slices.ContainsFunc(p.tokens, func(t token) bool { return t.kind == word }) ||
		slices.ContainsFunc(p.tokens, func(t token) bool { return t.kind == colon }) && !strings.Contains(line, "Unnamed: ") {
		return false
	}
	var t table
	for _, separator := range []byte(",;\t|") {
		if strings.Count(line, string(separator)) > strings.Count(line, string(t.separator)) {
			t.separator = separator
		}
	}
	if t.separator == 0 {
		p.readLayoutHeader(strings.Fields(line))
		return false
	}
	names, _ := splitFields(nil, line, t.separator)
	if len(names) > maxTokens || !t.assign(names) {
		return false
	}
	p.endBlock()
	p.endDraft()
	p.table, p.label, p.name = t, label{}, ""
	return true
}

// readLayoutHeader takes "id tiles length" as a hint for doubtful lines.
func (p *parser) readLayoutHeader(names []string) {
	if layout, err := ParseLayout(strings.Join(names, ",")); err == nil && len(names) > 1 {
		p.layout = layout
	}
}

// assign gives each column its role, and reports whether the names are a header.
func (t *table) assign(names []string) bool {
	type member struct{ column, order int }
	families, largest := map[string][]member{}, ""
	var others []int
	known := 0
	t.columns, t.board = make([]role, len(names)), -1
	for i, name := range names {
		r := roleUnknown
		if words := wordsOf(name); len(words) <= 3 && !hasDigit(name) || name == "h0" {
			r = labelOf(name).role
		}
		if r.isBoard() && (t.board < 0 || strings.EqualFold(name, "board") || strings.EqualFold(name, "tiles")) {
			t.board = i
		}
		if t.columns[i] = r; r != roleUnknown {
			known++
		} else if parts := numberedName.FindStringSubmatch(strings.ToLower(name)); parts != nil {
			major, _ := strconv.Atoi(parts[2])
			minor, _ := strconv.Atoi(parts[3])
			if families[parts[1]] = append(families[parts[1]], member{i, major<<16 + minor}); len(families[parts[1]]) > len(families[largest]) {
				largest = parts[1]
			}
		} else if name != "" {
			others = append(others, i)
		}
	}
	family := families[largest]
	if largest == "" && len(family) > 0 {
		// Bare numbers are names only if they count up beside a known name; else the line is a board.
		counting := family[0].order <= 1 && len(family) >= 4 && slices.Contains(t.columns, roleID)
		for i, member := range family {
			counting = counting && member.order == family[0].order+i
		}
		if !counting {
			return false
		}
	}
	switch {
	case len(family) >= 4 || len(family) >= 2 && t.board < 0:
		slices.SortStableFunc(family, func(a, b member) int { return cmp.Compare(a.order, b.order) })
		for _, member := range family {
			t.tiles = append(t.tiles, member.column)
		}
	case t.board >= 0 && len(others) < 8:
		return known+len(others) > 1 && !slices.ContainsFunc(names, func(name string) bool { return tally(cellsOf(name)).numbers > 2 })
	case t.board >= 0 && known > 2:
		return true
	case known > 0 && isSquare(len(others)) && len(others) > 4:
		t.tiles = others
	default:
		return false
	}
	if t.board >= 0 && !slices.Contains(t.columns, roleID) {
		t.columns[t.board] = roleID // "puzzle", beside the tiles
	}
	t.board = -1
	return true
}

// tableLine reads a line below a header, and reports whether it was one.
func (p *parser) tableLine(line string) (bool, error) {
	t := &p.table
	if t.columns == nil {
		return false, nil
	}
	if t.open != "" {
		if len(t.open)+len(line) > 1<<16 {
			return true, errors.New("a quotation mark on line " + strconv.Itoa(t.line) + " is not closed within the limit of 64 KiB")
		}
		line, t.open = t.open+"\n"+line, ""
	} else if t.line = p.line; strings.Trim(line, " \t,;|:-+\"") == "" || line[0] == '#' && (t.columns[0] != roleID || strings.HasPrefix(line, "# ")) {
		return true, nil
	}
	var open bool
	if t.fields, open = splitFields(t.fields[:0], line, t.separator); open {
		t.open = line
		return true, nil
	}
	if len(t.fields) == 1 && t.board != 0 {
		return false, nil
	}
	if !t.started && t.board >= 0 && len(t.fields) < 8 && len(t.field(t.board)) <= 2 && hasDigit(t.field(t.board)) {
		*t = table{} // a grid follows, so that was a title
		return false, nil
	}
	if p.tokens = p.tokens[:0]; !t.rowHasTiles() {
		if p.tokens = lex(p.tokens, line); p.readHeader(line) || len(t.fields) == 1 || !t.started && t.isUnits() {
			return true, nil
		}
	}
	t.started = true
	p.tableRow()
	return true, nil
}

func (t *table) field(column int) string {
	if column < 0 || column >= len(t.fields) {
		return ""
	}
	return t.fields[column]
}

func (t *table) rowHasTiles() bool {
	return hasDigit(t.field(t.board)) || slices.ContainsFunc(t.tiles, func(column int) bool { return spell(t.field(column)).kind == number })
}

// isUnits reports whether the row is a second line of the header.
func (t *table) isUnits() bool {
	return t.board < 0 || strings.IndexAny(t.field(t.board), "([") == 0 || !slices.ContainsFunc(t.fields, hasDigit) && t.field(t.board) != ""
}

func (p *parser) tableRow() {
	t := &p.table
	if slices.ContainsFunc(t.fields, func(f string) bool { return strings.EqualFold(f, "total") }) && tally(cellsOf(t.field(t.board))).tiles < 4 && !looksLikeBoard(t.tileCells()) {
		return
	}
	var cells []token
	if t.board < 0 {
		if cells = t.tileCells(); len(t.tiles) < 8 && len(t.tiles) != p.options.Size.Cells() || len(t.tiles) == p.options.Size.Width {
			p.addRow(cells, tally(cells), t.line) // a grid
			return
		}
	} else {
		// A board that lacks its quotation marks spreads over the surplus fields.
		if surplus := len(t.fields) - len(t.columns); surplus >= 2 {
			joined := strings.Join(t.fields[t.board:t.board+surplus+1], string(t.separator))
			t.fields = slices.Replace(t.fields, t.board, t.board+surplus+1, joined)
		}
		cells = cellsOf(t.field(t.board))
	}
	d := &p.draft
	p.setBoard(&block{cells: cells, line: t.line, ends: []int{0}})
	d.labelled, d.tilesOnly = true, true
	if c := tally(cells); c.tiles+c.words == 0 {
		d.fault = errors.New("the row holds no board")
	} else if i := slices.IndexFunc(cells, func(t token) bool { return t.kind == word }); i >= 0 && t.board < 0 {
		d.fault = notATile(cells[i])
	}
	line := p.line
	p.line = t.line
	for column, r := range t.columns {
		switch text := t.field(column); {
		case text == "":
		case r == roleID && d.id == "":
			if d.id = text; formula.MatchString(text) {
				d.id = text[1:]
			}
		case r == roleGoal && hasDigit(text):
			d.goal = goal{cells: cellsOf(text), ends: []int{0}, line: t.line}
		case r == roleGoal:
			d.goal = goal{name: text, line: t.line}
		case r > roleID && (r != roleLength || d.length < 0):
			p.setValue(r, lex(p.tokens[:0], text))
		}
	}
	p.line = line
	p.endDraft()
}

func (t *table) tileCells() []token {
	cells := make([]token, len(t.tiles))
	for i, column := range t.tiles {
		cells[i] = spell(t.field(column))
		if cells[i].gap = gapComma; cells[i].kind == empty && column < len(t.fields) {
			cells[i].kind = blank
		}
	}
	return cells
}
