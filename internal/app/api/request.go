package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// request has the fields of all routes, as docs/serve.md describes them.
type request struct {
	rules.Stated
	// Rules lets an answer be sent back as it is.
	Rules        rules.Stated
	Locked       tileList `json:"lock"`
	Board, Goal  boardText
	DefaultGoal  boardText `json:"default_goal"`
	Size, Layout string

	Partition string
	Timeout   float64
	MaxNodes  uint64 `json:"max_nodes"`

	Algorithm          search.Algorithm
	Heuristic          search.Heuristic
	Weight             float64
	MaxDepth           int `json:"max_depth"`
	Fallback, Progress bool
	Stages             string

	Algorithms []search.Algorithm
	Heuristics []search.Heuristic
	Moves      string
	Notation   puzzle.Notation
	Length     *int
	Seed       *uint64
}

// boardText is a board in any form that package data reads. That includes JSON lists.
type boardText string

func (b *boardText) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		*b = boardText(text)
		return nil
	}
	return json.Unmarshal(text, (*string)(b))
}

// tileList is tiles as "1..4,9", or as a JSON list.
type tileList string

func (l *tileList) UnmarshalJSON(text []byte) error {
	*l = tileList(strings.TrimSpace(strings.Trim(string(text), `[]"`)))
	if string(text) == "null" {
		*l = ""
	}
	return nil
}

// checkFields refuses a body with a field that is not known, or that has two values.
func checkFields(body []byte, known []string) error {
	if err := json.Unmarshal(body, new(json.RawMessage)); err != nil {
		return Invalidf("the request must be one JSON object: %v", err)
	}
	// The syntax is sound, so no token fails.
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	opening, _ := decoder.Token()
	if opening != json.Delim('{') {
		return Invalidf("the request must be one JSON object")
	}
	given := map[string]any{}
	for decoder.More() {
		key, _ := decoder.Token()
		name := strings.ToLower(key.(string))
		if !slices.Contains(known, name) {
			return Invalidf("the request's JSON: unknown field %q", key)
		}
		var value any
		_ = decoder.Decode(&value)
		if earlier, ok := given[name]; ok && !reflect.DeepEqual(earlier, value) {
			return twoValues(name)
		}
		given[name] = value
	}
	return nil
}

func twoValues(field string) error {
	return Invalidf("%s: the request gives it two different values", field)
}

func differ[T ~string](a, b T) bool { return a != "" && b != "" && a != b }

// decode reads a body that may have only some of the fields.
func (r *request) decode(body []byte, fields []string) error {
	if err := checkFields(body, fields); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields() // within rules
	err := decoder.Decode(r)
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return Invalidf("%s: it cannot be this %s", strings.ToLower(wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]), wrong.Value)
	} else if err != nil {
		return Invalidf("the request's JSON: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	switch {
	case differ(r.Metric, r.Rules.Metric):
		return twoValues("metric")
	case differ(r.Cost, r.Rules.Cost):
		return twoValues("cost")
	case r.Timeout < 0:
		return Invalidf("timeout: it cannot be negative")
	}
	// The solver takes more heuristics than these, such as tables that are not on offer.
	return cmp.Or(
		checkName("heuristic", search.Heuristics(), r.Heuristic),
		checkName("notation", puzzle.Notations(), r.Notation),
		checkNames("algorithms", search.Algorithms(), r.Algorithms...),
		checkNames("heuristics", search.Heuristics(), r.Heuristics...),
	)
}

// checkName lets a name be left out.
func checkName[T ~string](field string, known []T, name T) error {
	return checkNames(field, known, cmp.Or(name, known[0]))
}

func checkNames[T ~string](field string, known []T, names ...T) error {
	for i, name := range names {
		if !slices.Contains(known, name) {
			return Invalidf("%s: %q is not one of %v", field, name, known)
		}
		if slices.Contains(names[:i], name) {
			return Invalidf("%s: %s occurs more than once", field, name)
		}
	}
	return nil
}
