package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"taquin/data"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// boardText is a board in any form that package data reads. That includes JSON lists.
type boardText string

func (b *boardText) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		*b = boardText(text)
		return nil
	}
	return json.Unmarshal(text, (*string)(b))
}

// Rules are the rules as a request gives them. Open cells are in its goal.
type Rules struct {
	Metric puzzle.Metric `json:"metric,omitempty"`
	Cost   string        `json:"cost,omitempty"`
	Alike  bool          `json:"alike,omitempty"`
}

// boardRequest names a board, its goal and the rules. It is part of every request.
type boardRequest struct {
	Rules
	Board  boardText `json:"board"`
	Layout string    `json:"layout"`
	Goal   boardText `json:"goal"`
	Size   string    `json:"size"`
}

// problem is a request once it is read.
type problem struct {
	board, goal puzzle.Board
	asked       Rules
	rules       puzzle.Rules
	game        *rules.Game
	warnings    []string
}

// unreadable refuses the text of a field.
func unreadable(field string, err error) error {
	refusal := Invalidf("%v", err)
	refusal.Field = field
	if fault, is := errors.AsType[*data.Error](err); is {
		refusal.Message = strings.Replace(refusal.Message, fault.Error(), worded(fault), 1)
		if slices.ContainsFunc(fault.Remedies, func(r data.Remedy) bool { return r.Option == "layout" }) {
			refusal.Remedy = "layout"
		}
	}
	if repeated, is := errors.AsType[*data.RepeatedTileError](err); is && repeated.Tile != 0 {
		refusal.Remedy = "alike"
	}
	return refusal
}

// worded keeps only the advice that someone at the page can follow.
func worded(fault *data.Error) string {
	return fault.Message(func(option string) string { return map[string]string{"size": "the size", "goal": "the goal"}[option] })
}

func (r boardRequest) readerOptions() (options data.Options, err error) {
	options = data.Options{Alike: r.Alike, OpenCells: true}
	if options.Layout, err = data.ParseLayout(r.Layout); err != nil {
		return options, Invalidf("%v", err)
	}
	if r.Size != "" {
		if options.Size, err = puzzle.ParseSize(r.Size); err != nil {
			return options, unreadable("size", fmt.Errorf("size: %w", err))
		}
	}
	return options, nil
}

func (s *Service) readGoal(text boardText, options data.Options) (puzzle.Board, []int, error) {
	if text == "" && options.Size == s.config.Goal.Size() {
		return s.config.Goal, nil, nil
	}
	goal, labels, err := data.ParseGoalLabels(cmp.Or(string(text), "last"), options)
	if err != nil {
		return goal, nil, unreadable("goal", err)
	}
	return goal, labels, nil
}

// readSoleGoal serves a request without a board, whose board is then the goal. The size
// is the request's, else the one that the goal shows, else the server's.
func (s *Service) readSoleGoal(r boardRequest) (problem, error) {
	options, err := r.readerOptions()
	if err != nil {
		return problem{}, err
	}
	goal, labels, err := s.readGoal(r.Goal, options)
	if err != nil && r.Size == "" {
		options.Size = s.config.Goal.Size()
		goal, labels, err = s.readGoal(r.Goal, options)
	}
	if err != nil {
		return problem{}, err
	}
	written := rules.Written{Board: goal, Goal: goal, GoalLabels: labels}
	if !slices.Contains(labels, data.OpenCell) {
		written.Labels = labels
	}
	return r.Rules.apply(written)
}

// readProblem prefers a goal that comes with the board, as in solve's own output.
func (s *Service) readProblem(r boardRequest) (problem, error) {
	options, err := r.readerOptions()
	if err != nil {
		return problem{}, err
	}
	if _, err := data.Parse(string(r.Board), options); err != nil {
		return problem{}, unreadable("board", err)
	}
	var written rules.Written
	var warnings []string
	warn := func(doubt *data.Error) { warnings = append(warnings, worded(doubt)) }
	for record := range data.ReadAndWarn(strings.NewReader(string(r.Board)), options, warn) {
		written = rules.Written{Board: record.Board, Goal: record.Goal, Labels: record.Labels, GoalLabels: record.GoalLabels}
	}
	if options.Size = written.Board.Size(); written.Goal.Size() != options.Size {
		if written.Goal, written.GoalLabels, err = s.readGoal(r.Goal, options); err != nil {
			return problem{}, err
		}
	}
	p, err := r.Rules.apply(written)
	p.warnings = warnings
	return p, err
}

func (r Rules) apply(written rules.Written) (p problem, err error) {
	p = problem{board: written.Board, asked: r, rules: puzzle.Rules{Metric: r.Metric, Cost: r.Cost}}
	if err := rules.Check(puzzle.Rules{Metric: r.Metric}); err != nil {
		return p, unreadable("metric", err)
	}
	if p.goal, p.rules, err = written.Under(p.rules); err != nil {
		return p, unreadable("goal", err)
	}
	if p.game, err = rules.New(p.rules, p.goal); err != nil {
		return p, unreadable("cost", err)
	}
	if !p.game.Has(rules.Slides) {
		p.asked.Metric = ""
	}
	if !p.game.Has(rules.Costs) {
		p.asked.Cost = ""
	}
	return p, nil
}

// needUsualRules refuses other rules by name.
func (p problem) needUsualRules(what string) error {
	if p.game.Kind == 0 {
		return nil
	}
	return Invalidf("%v", p.game.Kind.Refusal(what))
}
