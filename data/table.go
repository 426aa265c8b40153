package data

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// table is what a header says of the lines below it.
type table struct {
	separator string
	columns   []column
	header    label
	width     int // of the header
	started   bool
	record    string // one whose quoted field goes on in the next line
	line      int    // where it starts
}

// column is one field of each record, or several that hold a cell each, as C1 to C16 do.
type column struct {
	key    label
	fields []int
}

var (
	numberedName = regexp.MustCompile(`^(\D*?)(?:(\d{1,2})\D+)?(\d{1,4})\D?$`)
	indexed      = regexp.MustCompile(`^[,;\t]0[,;\t]1[,;\t]2\b`) // as pandas writes a header
	formula      = regexp.MustCompile(`(^|[,;|])'(["\s]*[-=+@])`) // as text.Cell guards it
)

func (t *table) split(record string) []string {
	fields := strings.Split(record, t.separator)
	if strings.Contains(record, `"`) {
		quoted := csv.NewReader(strings.NewReader(record))
		quoted.Comma, quoted.LazyQuotes, quoted.TrimLeadingSpace = rune(t.separator[0]), true, t.separator != "\t"
		fields, _ = quoted.Read() // lazy quotes never fail
	}
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	return fields
}

// readHeader starts a table if the line names columns.
func (r *reader) readHeader(line string) bool {
	isWords := strings.ContainsFunc(line, unicode.IsLetter)
	if r.depth > 0 || !isWords && (len(r.rows) > 0 || !indexed.MatchString(line)) {
		return false
	}
	if strings.ContainsAny(line, ":={") && !strings.Contains(line, "Unnamed: ") { // keys, and not what pandas calls its index
		return false
	}
	byCount := func(a, b string) int { return strings.Count(line, a) - strings.Count(line, b) }
	t := table{separator: slices.MaxFunc([]string{",", ";", "\t", "|"}, byCount)}
	names := t.split(line)
	if len(names) == 1 {
		layout, _ := ParseLayout(line) // "id tiles length"
		r.Layout = cmp.Or(r.Layout, layout)
	}
	if len(names) == 1 || len(names) > maxTokens || !t.assign(names, !isWords) {
		return false
	}
	r.flush()
	r.dropLabel()
	t.header = label{text: line, line: r.line}
	r.table = t
	return true
}

// assign gives each column its role, and reports whether the names are a header.
func (t *table) assign(names []string, isIndexed bool) bool {
	order, families := make([]int, len(names)), map[string]int{}
	has := func(of role) bool {
		return slices.ContainsFunc(t.columns, func(c column) bool { return c.key.role == of })
	}
	for i, name := range names {
		parts := numberedName.FindStringSubmatch(strings.ToLower(name))
		switch {
		case name == "#", i == 0 && isIndexed:
			t.columns = append(t.columns, column{label{role: roleID}, []int{i}})
		case parts == nil && kindsOf(tokensOf(name)).withDigits() > 2, parts != nil && parts[1] == "" && !has(roleID):
			return false
		case parts == nil || name == "h0":
			t.columns = append(t.columns, column{keyOf(name, 0), []int{i}})
		default:
			if families[parts[1]] == 0 {
				t.columns = append(t.columns, column{key: label{text: parts[1], name: parts[1]}})
				families[parts[1]] = len(t.columns)
			}
			major, _ := strconv.Atoi(parts[2])
			minor, _ := strconv.Atoi(parts[3])
			family := &t.columns[families[parts[1]]-1]
			order[i], family.fields = major<<16+minor, append(family.fields, i)
		}
	}
	t.width = len(names)
	hasCells := false
	for i := range t.columns {
		family := &t.columns[i]
		slices.SortStableFunc(family.fields, func(a, b int) int { return order[a] - order[b] })
		switch {
		case len(family.fields) < 4 && (len(family.fields) < 2 || len(t.columns) > 2):
		case family.key.text == "g", labelOf(family.key.text, 0).role == roleGoal:
			family.key.role = roleGoal
		case !hasCells:
			family.key.role, hasCells = roleBoard, true
		}
	}
	named := len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" }))
	return named > 1 && (has(roleBoard) || has(roleStart))
}

// readTableLine reads a line below a header, and reports whether it was one.
func (r *reader) readTableLine(line string) bool {
	t := &r.table
	switch {
	case t.columns == nil, t.record == "" && strings.HasPrefix(line, "# "):
		return false
	case t.record != "":
		line = t.record + "\n" + line
	case strings.Trim(line, " \t,;|:-+\"") == "":
		return true
	default:
		t.line = r.line
	}
	t.record = ""
	if strings.Count(line, `"`)%2 == 1 && (line[0] == '"' || strings.Contains(line, t.separator+`"`)) {
		t.record = line
		if len(line) > maxRecord || r.line > t.line+maxRecordLines {
			r.stop(errorAt(t.line, "a quotation mark is not closed within the limit of %d KiB and %d lines", maxRecord>>10, maxRecordLines))
		}
		return true
	}
	fields := t.split(line)
	isRemark := !strings.ContainsAny(line, "0123456789") && (!t.started || len(fields) == 1)
	switch {
	case len(fields) == 1, !t.started && len(fields) > t.width+1:
		if !t.started && slices.ContainsFunc(t.columns, func(c column) bool { return c.key.role == roleGoal }) { // it was a title
			r.doubtGoal(t.header)
		}
		return false
	case !strings.ContainsAny(line, "0123456789") && r.readHeader(line), strings.EqualFold(fields[0], "total"), isRemark && fields[len(fields)-1] != "":
	default:
		return r.readRecord(append(fields, make([]string, max(0, t.width-len(fields)))...))
	}
	return true
}

// readRecord reads a record as an object. It reports false if that shows the header to be a title above a grid.
func (r *reader) readRecord(fields []string) bool {
	t := &r.table
	var all []member
	for _, c := range t.columns {
		cells := make([]string, len(c.fields))
		for i, at := range c.fields {
			cells[i] = fields[at]
			if len(cells) > 1 {
				cells[i] = cmp.Or(strings.TrimSpace(plain(cells[i], false)), "blank")
			}
			if len(cells) > 1 && spell(cells[i]).kind > letter && c.key.role != roleNone {
				r.hold(&entry{line: t.line, board: &block{err: errorAt(t.line, "%.20q is no tile, and no sign for the blank", cells[i])}})
				return true
			}
		}
		value := strings.Join(cells, ",")
		switch {
		case c.key.isBoard() && len(cells) > 1 && (len(cells) < lineCells && len(cells) != r.Size.Cells() || len(cells) == r.Size.Width):
			r.readPlain(value) // a row of a grid
			return true
		case c.key.isBoard() && !t.started && len(cells) == 1 && len(fields) > 2 && !slices.ContainsFunc(fields, func(field string) bool { return len(field) > 2 }):
			t.columns = nil
			return false
		case c.key.role == roleID:
			value = formula.ReplaceAllString(value, "$1$2")
		}
		c.key.line = t.line
		all = append(all, member{c.key, value})
	}
	t.started = true
	r.readObject(all, t.line)
	return true
}
