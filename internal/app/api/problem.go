package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"taquin/data"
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

// goalRequest names a goal. It is part of every request.
type goalRequest struct {
	Goal boardText `json:"goal"`
	Size string    `json:"size"`
}

// boardRequest names a board and its goal.
type boardRequest struct {
	goalRequest
	Board  boardText `json:"board"`
	Layout string    `json:"layout"`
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
	return refusal
}

// worded keeps only the advice that someone at the page can follow.
func worded(fault *data.Error) string {
	return fault.Message(func(option string) string { return map[string]string{"size": "the size", "goal": "the goal"}[option] })
}

// size is zero unless the request gives one.
func (r goalRequest) size() (puzzle.Size, error) {
	if r.Size == "" {
		return puzzle.Size{}, nil
	}
	size, err := puzzle.ParseSize(r.Size)
	if err != nil {
		return size, unreadable("size", fmt.Errorf("size: %w", err))
	}
	return size, nil
}

func (s *Service) readGoal(r goalRequest, size puzzle.Size) (puzzle.Board, error) {
	text := string(r.Goal)
	if text == "" && size == s.config.Goal.Size() {
		return s.config.Goal, nil
	} else if text == "" {
		text = "last"
	}
	goal, err := data.ParseGoal(text, size)
	if err != nil {
		return goal, unreadable("goal", err)
	}
	return goal, nil
}

// readSoleGoal serves a request without a board. The size is the request's, else
// the one that the goal shows, else the server's.
func (s *Service) readSoleGoal(r goalRequest) (puzzle.Board, error) {
	size, err := r.size()
	if err != nil {
		return puzzle.Board{}, err
	}
	if goal, err := s.readGoal(r, size); err == nil || r.Size != "" {
		return goal, err
	}
	return s.readGoal(r, s.config.Goal.Size())
}

// readProblem prefers a goal that comes with the board, as in solve's own output.
func (s *Service) readProblem(r boardRequest, warn func(*data.Error)) (board, goal puzzle.Board, err error) {
	var options data.Options
	if options.Size, err = r.size(); err != nil {
		return board, goal, err
	}
	if options.Layout, err = data.ParseLayout(r.Layout); err != nil {
		return board, goal, Invalidf("%v", err)
	}
	if board, err = data.Parse(string(r.Board), options); err != nil {
		return board, goal, unreadable("board", err)
	}
	for record := range data.ReadAndWarn(strings.NewReader(string(r.Board)), options, warn) {
		goal = record.Goal
	}
	if goal.Size() == board.Size() {
		return board, goal, nil
	}
	goal, err = s.readGoal(r.goalRequest, board.Size())
	return board, goal, err
}
