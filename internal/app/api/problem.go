package api

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"taquin/data"
	"taquin/internal/app/stages"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
)

// unreadable refuses the text of a field. It returns nil for nil.
func unreadable(field string, err error) error {
	if err == nil {
		return nil
	}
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

func (r *request) readerOptions() (options data.Options, err error) {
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
	goal := s.config.Goal
	if size == goal.Size() {
		options.DefaultGoal = cmp.Or(options.DefaultGoal, puzzle.GoalName(goal), goal.String())
	}
	options.DefaultGoal = cmp.Or(options.DefaultGoal, "last")
	return options
}

// read finds the job's question and its stages.
func (j *job) read(hasBoard bool) error {
	options, err := j.asked.readerOptions()
	if err != nil {
		return err
	}
	if hasBoard {
		j.Question, err = j.readQuestion(string(j.asked.Board), options)
	} else {
		j.Question, err = j.readSoleGoal(options)
	}
	if err != nil {
		return err
	}
	j.game, err = gameOf(j.Question)
	if err != nil || j.asked.Stages == "" {
		return err
	}
	if j.asked.Partition != "" {
		return Invalidf("partition: each stage has tables of its own")
	}
	j.plan, err = stages.New(j.asked.Stages, j.Goal, j.Rules)
	return unreadable("stages", err)
}

// readSoleGoal serves a request without a board, whose board is then the goal. The size
// is the request's, else the one that the goal shows, else the server's.
func (s *Service) readSoleGoal(options data.Options) (puzzle.Question, error) {
	asked, err := data.ParseGoal(s.withDefaultGoal(options, options.Size))
	if err == nil || options.Size != (puzzle.Size{}) {
		return asked, unreadable("goal", err)
	}
	options.Size = s.config.Goal.Size()
	asked, sizedErr := s.readSoleGoal(options)
	// The fault of a goal of tiles is not that it misses a size that nobody asked for.
	if sizedErr != nil && strings.ContainsAny(options.Goal, "0123456789") {
		return asked, unreadable("goal", err)
	}
	return asked, sizedErr
}

func (s *Service) readQuestion(text string, options data.Options) (puzzle.Question, error) {
	board, _ := data.Parse(text, options) // any fault shows below
	record, err := data.ParseQuestion(text, s.withDefaultGoal(options, board.Size()))
	if err == nil {
		return record.Question, nil
	}
	options.Goal = ""
	_, boardErr := data.Parse(text, options)
	if boardErr != nil && boardErr.Error() == err.Error() {
		return record.Question, unreadable("board", err)
	}
	return record.Question, unreadable("goal", err)
}

func gameOf(q puzzle.Question) (*rules.Game, error) {
	game, err := rules.New(q.Rules, q.Goal)
	if err == nil {
		return game, nil
	}
	q.Rules.Cost = ""
	_, lockErr := rules.New(q.Rules, q.Goal)
	return nil, cmp.Or(unreadable("lock", lockErr), unreadable("cost", err))
}
