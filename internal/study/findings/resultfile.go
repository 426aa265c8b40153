package findings

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"taquin/internal/text"
	"taquin/puzzle"
)

// result is what a study needs of a record that solve wrote.
type result struct {
	Run
	ID, Size, Partition string
	Board, Goal         []int
	KnownLength         Cost `json:"known_length"`
	Optimal             bool
	// These are nil if the record lacks them.
	Generated     *uint64
	Seconds, Cost *float64
}

// maxResultLine is far above a line that lists a thousand solutions.
const maxResultLine = 16 << 20

// scanResults calls use for each result of a file, and puts the line before its error.
func scanResults(r io.Reader, use func(result) error) (err error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxResultLine)
	parse, number := parseJSON, 1
	for first := true; lines.Scan(); number++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(bytes.Trim(line, ",;\t\x1a")) == 0 {
			continue
		}
		if first && line[0] != '{' {
			parse, err = csvParser(string(line))
		} else {
			var res result
			err = parse(line, &res)
			if err == nil {
				err = use(res)
			}
		}
		if err != nil {
			break
		}
		first = false
	}
	if err := cmp.Or(err, lines.Err()); err != nil {
		return fmt.Errorf("line %d: %w", number, err)
	}
	return nil
}

// checkRules comes before the other fields are read, since under other rules those may be fractions.
func checkRules(rules string) error {
	if rules == "" || rules == "null" || rules == "{}" {
		return nil
	}
	return fmt.Errorf("its rules are %s, and results are read under the usual rules only", text.Printable(rules))
}

func parseJSON(line []byte, res *result) error {
	var question struct {
		Rules json.RawMessage
		Lock  []int
	}
	_ = json.Unmarshal(line, &question) // a fault is reported below
	if len(question.Lock) > 0 {
		return checkRules("lock=" + text.Ranges(question.Lock))
	}
	if err := checkRules(string(question.Rules)); err != nil {
		return err
	}
	if err := json.Unmarshal(line, res); err != nil {
		return fmt.Errorf("not a result of solve --format json, which writes one object a line: %w", err)
	}
	return nil
}

// csvParser returns the parser of the rows under a header. No cell that solve
// writes spans lines. Spreadsheets may have changed the separator.
func csvParser(headerLine string) (func([]byte, *result) error, error) {
	for _, separator := range ",;\t" {
		split := func(line string) ([]string, error) {
			reader := csv.NewReader(strings.NewReader(line))
			reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
			cells, err := reader.Read()
			for i, cell := range cells {
				cells[i] = strings.TrimSpace(cell)
			}
			return cells, err
		}
		header, _ := split(strings.ToLower(headerLine))
		if !slices.Contains(header, "board") || !slices.Contains(header, "generated") {
			continue
		}
		return func(line []byte, res *result) error {
			cells, err := split(string(line))
			if parseErr, is := errors.AsType[*csv.ParseError](err); is {
				return parseErr.Err // its own line number is always 1
			}
			if len(cells) > len(header) {
				return fmt.Errorf("there are %d cells, but the header has %d", len(cells), len(header))
			}
			i := slices.Index(header[:len(cells)], "rules")
			if i >= 0 && cells[i] != "" {
				return checkRules(cells[i])
			}
			for i, cell := range cells {
				if err := res.set(header[i], cell); err != nil {
					return fmt.Errorf("the %s cannot be %q", header[i], text.Printable(cell))
				}
			}
			return nil
		}, nil
	}
	return nil, errors.New("this is neither a result of solve --format json nor the header of solve --format csv")
}

// set reads one cell. Numbers and truth values are written as in JSON.
func (r *result) set(column, cell string) error {
	field := map[string]any{
		"id": &r.ID, "size": &r.Size, "partition": &r.Partition, "status": (*string)(&r.Status), "board": &r.Board, "goal": &r.Goal,
		"length": &r.Length, "cost": &r.Cost, "h0": &r.H0, "known_length": &r.KnownLength, "lower_bound": &r.LowerBound,
		"optimal": &r.Optimal, "generated": &r.Generated, "expanded": &r.Expanded, "seconds": &r.Seconds,
	}[column]
	if field == nil || cell == "" {
		return nil
	}
	switch field := field.(type) {
	case *string:
		*field = cell
		return nil
	case *[]int:
		cell = "[" + strings.Join(strings.Fields(strings.ReplaceAll(cell, "/", " ")), ",") + "]"
	case **float64:
		cell = strings.Replace(cell, ",", ".", 1)
	}
	return json.Unmarshal([]byte(strings.ToLower(cell)), field)
}

// boards checks the result, and returns its start and goal.
func (r result) boards() (board, goal puzzle.Board, err error) {
	switch {
	case !r.Searched():
		return board, goal, fmt.Errorf("the status %q is not one that solve writes", r.Status)
	case !r.H0.Known() || r.Generated == nil || r.Seconds == nil || !r.Length.Known() && r.Solved():
		return board, goal, errors.New("a result needs h0, generated, seconds and, if it is solved, length")
	case r.Cost != nil && r.Length.Known() && *r.Cost != r.Length.Value():
		return board, goal, errors.New("its cost is not its length, and results are read under the usual rules only")
	case r.H0.Value() < 0 || *r.Seconds < 0 || *r.Seconds > 1e12 || r.Length.Value() < 0:
		return board, goal, errors.New("h0, length or seconds is out of range")
	}
	size, err := puzzle.ParseSize(r.Size)
	if err != nil {
		return board, goal, err
	}
	board, err = puzzle.NewBoard(size, r.Board)
	if err != nil {
		return board, goal, fmt.Errorf("board: %w", err)
	}
	goal, err = puzzle.NewBoard(size, r.Goal)
	if err != nil {
		return board, goal, fmt.Errorf("goal: %w", err)
	}
	return board, goal, nil
}
