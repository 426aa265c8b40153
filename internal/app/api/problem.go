package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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

// tileList is tiles as "1..4,9", or as a JSON list.
type tileList string

func (l *tileList) UnmarshalJSON(text []byte) error {
	*l = tileList(strings.TrimSpace(strings.Trim(string(text), `[]"`)))
	if string(text) == "null" {
		*l = ""
	}
	return nil
}

// boardRequest names a board, its goal and the rules. It is part of every request.
type boardRequest struct {
	rules.Stated
	// Rules lets an answer be sent back as it is.
	Rules       rules.Stated `json:"rules"`
	Locked      tileList     `json:"lock"`
	Board       boardText    `json:"board"`
	Layout      string       `json:"layout"`
	Goal        boardText    `json:"goal"`
	DefaultGoal boardText    `json:"default_goal"`
	Size        string       `json:"size"`
}

// problem is a request once it is read.
type problem struct {
	board, goal puzzle.Board
	rules       puzzle.Rules
	game        *rules.Game
}

func (p problem) question() puzzle.Question {
	return puzzle.Question{Board: p.board, Goal: p.goal, Rules: p.rules}
}

// unreadable refuses the text of a field.
func unreadable(field string, err error) error {
	refusal := Invalidf("%v", err)
	refusal.Field = field
	fault, is := errors.AsType[*data.Error](err)
	if !is {
		return refusal
	}
	// Only some advice can be followed at the page.
	worded := fault.Message(func(option string) string { return map[string]string{"size": "the size", "goal": "the goal"}[option] })
	refusal.Message = strings.Replace(refusal.Message, fault.Error(), worded, 1)
	for _, remedy := range fault.Remedies {
		if remedy.Option == "layout" || remedy.Option == "alike" {
			refusal.Remedy = remedy.Option
		}
	}
	return refusal
}

func (r boardRequest) readerOptions() (options data.Options, err error) {
	options = data.Options{
		Goal: string(r.Goal), DefaultGoal: string(r.DefaultGoal), Lock: string(r.Locked),
		Metric: cmp.Or(r.Metric, r.Rules.Metric), Cost: cmp.Or(r.Cost, r.Rules.Cost), Alike: r.Alike || r.Rules.Alike,
	}
	if err := rules.Check(puzzle.Rules{Metric: options.Metric}); err != nil {
		return options, unreadable("metric", err)
	}
	if err := rules.Check(puzzle.Rules{Metric: options.Metric, Cost: options.Cost}); err != nil {
		return options, unreadable("cost", err)
	}
	if _, err := rules.ParseLock(cmp.Or(options.Lock, "1")); err != nil {
		return options, unreadable("lock", fmt.Errorf("lock: %w", err))
	}
	options.Layout, err = data.ParseLayout(r.Layout)
	if err != nil {
		return options, Invalidf("%v", err)
	}
	if r.Size != "" {
		options.Size, err = puzzle.ParseSize(r.Size)
	}
	if err != nil {
		return options, unreadable("size", fmt.Errorf("size: %w", err))
	}
	return options, nil
}

// withDefaultGoal adds the server's goal for a size. Its name, unlike its tiles, also serves alike tiles.
func (s *Service) withDefaultGoal(options data.Options, size puzzle.Size) data.Options {
	if goal := s.config.Goal; size == goal.Size() {
		options.DefaultGoal = cmp.Or(options.DefaultGoal, puzzle.GoalName(goal), goal.String())
	}
	options.DefaultGoal = cmp.Or(options.DefaultGoal, "last")
	return options
}

// readSoleGoal serves a request without a board, whose board is then the goal. The size
// is the request's, else the one that the goal shows, else the server's.
func (s *Service) readSoleGoal(r boardRequest) (problem, error) {
	options, err := r.readerOptions()
	if err != nil {
		return problem{}, err
	}
	asked, err := data.ParseGoal(s.withDefaultGoal(options, options.Size))
	if err != nil && r.Size == "" {
		options.Size = s.config.Goal.Size()
		asked, err = data.ParseGoal(s.withDefaultGoal(options, options.Size))
	}
	if err != nil {
		return problem{}, unreadable("goal", err)
	}
	return problemOf(asked)
}

func (s *Service) readProblem(r boardRequest) (problem, error) {
	options, err := r.readerOptions()
	if err != nil {
		return problem{}, err
	}
	board, _ := data.Parse(string(r.Board), options) // any fault shows below
	record, err := data.ParseQuestion(string(r.Board), s.withDefaultGoal(options, board.Size()))
	if err == nil {
		return problemOf(record.Question)
	}
	options.Goal = ""
	if _, boardErr := data.Parse(string(r.Board), options); boardErr != nil && boardErr.Error() == err.Error() {
		return problem{}, unreadable("board", err)
	}
	return problem{}, unreadable("goal", err)
}

func problemOf(q puzzle.Question) (problem, error) {
	game, err := rules.New(q.Rules, q.Goal)
	if err == nil {
		return problem{q.Board, q.Goal, q.Rules, game}, nil
	}
	q.Rules.Cost = ""
	if _, lockErr := rules.New(q.Rules, q.Goal); lockErr != nil {
		return problem{}, unreadable("lock", lockErr)
	}
	return problem{}, unreadable("cost", err)
}

// needUsualRules refuses other rules by name.
func (p problem) needUsualRules(what string) error {
	if p.game.Kind == 0 {
		return nil
	}
	return Invalidf("%v", p.game.Kind.Refusal(what))
}
