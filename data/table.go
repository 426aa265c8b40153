package data

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// table is what a header says of the lines below it.
type table struct {
	separator string
	columns   []column
	width     int   // of the header
	header    field // until a record shows that it is no title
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

func (t *table) has(of role) bool {
	return slices.ContainsFunc(t.columns, func(c column) bool { return c.key.role == of })
}

// readHeader starts a table if the line names columns.
func (r *reader) readHeader(line string) bool {
	r.mayBeHeader = r.mayBeHeader || r.line == 1 && strings.HasPrefix(line, "0,1,2,3,4,5,6,7,8")
	isWords := strings.ContainsFunc(line, unicode.IsLetter)
	if r.depth > 0 || !isWords && (len(r.rows) > 0 || !indexed.MatchString(line)) {
		return false
	} else if strings.ContainsAny(line, ":={") && !strings.Contains(line, "Unnamed: ") { // keys, and not what pandas calls its index
		return false
	}
	byCount := func(a, b string) int { return strings.Count(line, a) - strings.Count(line, b) }
	t := table{separator: slices.MaxFunc([]string{",", ";", "\t", "|"}, byCount), header: field{text: line, line: r.line}}
	names := t.split(line)
	if len(names) == 1 {
		layout, _ := ParseLayout(line) // "id tiles length"
		r.Layout = cmp.Or(r.Layout, layout)
	}
	if len(strings.FieldsFunc(line, func(c rune) bool { return c == rune(t.separator[0]) })) < 2 || len(names) > maxTokens || !t.assign(names, !isWords) {
		return false
	}
	r.flush()
	r.dropLabel()
	r.table = t
	return true
}

// assign gives each column its role, and reports whether the names are a header.
func (t *table) assign(names []string, isIndexed bool) bool {
	order, families := make([]int, len(names)), map[string][]int{}
	for i, name := range names {
		parts := numberedName.FindStringSubmatch(strings.ToLower(name))
		switch {
		case name == "#", i == 0 && isIndexed:
			t.columns = append(t.columns, column{label{role: roleID}, []int{i}})
		case parts == nil && tokensOf(name).count(digits) > 2, parts != nil && parts[1] == "" && !t.has(roleID):
			return false
		case parts == nil || name == "h0":
			t.columns = append(t.columns, column{keyOf(name, 0), []int{i}})
		default:
			if families[parts[1]] == nil {
				t.columns = append(t.columns, column{key: label{text: parts[1], name: parts[1]}})
			}
			order[i], families[parts[1]] = int(spell(parts[2]).value)<<16+int(spell(parts[3]).value), append(families[parts[1]], i)
		}
	}
	t.width = len(names)
	cells := roleBoard // the first family that is no goal
	for i := range t.columns {
		c := &t.columns[i]
		if c.fields == nil {
			c.fields = slices.SortedStableFunc(slices.Values(families[c.key.text]), func(a, b int) int { return order[a] - order[b] })
		}
		switch {
		case len(c.fields) < 4 && (len(c.fields) < 2 || len(t.columns) > 2):
		case c.key.text == "g", labelOf(c.key.text, 0).role == roleGoal:
			c.key.role = roleGoal
		default:
			c.key.role, cells = cells, roleNone
		}
	}
	return t.has(roleBoard) || t.has(roleStart)
}

// readTableLine reads a line below a header, and reports whether it was one.
func (r *reader) readTableLine(line string) bool {
	t, start, quotes := &r.table, r.line, 0
	switch {
	case t.columns == nil, strings.HasPrefix(line, "# "):
		return false
	case strings.Trim(line, " \t,;|:-+\"") == "":
		return true
	case line[0] == '"', strings.Contains(line, t.separator+`"`):
		line = r.extend(line, maxCell, func(text string, from int) bool {
			quotes += strings.Count(text[from:], `"`)
			return quotes%2 == 0
		})
	}
	fields, isFirst, isWords := t.split(line), t.header.line > 0, !hasDigit(line)
	isRow := len(t.columns) == t.width && len(fields) > 2 && !slices.ContainsFunc(fields, func(field string) bool { return len(field) > 2 })
	switch {
	case len(fields) == 1, isFirst && (len(fields) > t.width+1 || isRow):
		if isFirst && t.has(roleGoal) { // it was a title
			r.doubt(topics{goal: true}, t.header.line, t.header.text)
		}
		if isRow { // and this is a grid
			t.columns = nil
		}
		return false
	case isWords && r.readHeader(line), strings.EqualFold(fields[0], "total"), isWords && isFirst && fields[len(fields)-1] != "":
	default:
		r.readFields(append(fields, make([]string, max(0, t.width-len(fields)))...), start)
	}
	return true
}

func (r *reader) readFields(fields []string, line int) {
	members := make([]member, 0, len(r.table.columns))
	for _, c := range r.table.columns {
		value := fields[c.fields[0]]
		if c.key.role == roleID && strings.Contains(value, "'") {
			value = formula.ReplaceAllString(value, "$1$2")
		} else if len(c.fields) > 1 {
			cells := make([]string, len(c.fields))
			for i, at := range c.fields {
				cells[i] = cmp.Or(strings.TrimSpace(plain(fields[at], false)), "blank")
				if spell(cells[i]).is(packed|word) && c.key.role != roleNone {
					r.hold(&entry{board: &block{line: line, err: errorAt(line, "%.20q is no tile, and no sign for the blank", cells[i])}})
					return
				}
			}
			value = strings.Join(cells, ",")
			if c.key.isBoard() && (len(cells) < lineCells && len(cells) != r.Size.Cells() || len(cells) == r.Size.Width) {
				r.readPlain(value) // a row of a grid
				return
			}
		}
		members = append(members, member{c.key, value})
	}
	r.table.header = field{}
	r.readRecord(members, line)
}
