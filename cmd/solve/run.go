package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/report"
	"taquin/internal/wholefile"
	"taquin/search"
)

// solveRun answers the boards of one command.
type solveRun struct {
	*solveCommand
	options search.Options
	kept    *keptAnswers
	// typed says that the boards are the few that a person types.
	typed bool
	// unfinished says that some board has reached a limit.
	unfinished bool
	records    *report.Writer
	answered   *cli.Job
	exit       cli.Exit
}

// answer is what is printed for one board.
type answer struct {
	record   report.Record
	drawings []drawing
	warnings []string // for the standard error
	exit     cli.Exit // beyond what the record's status says
}

// refuse notes a request that cannot be met for this board.
func (a *answer) refuse(cause error) {
	a.warnings, a.exit = append(a.warnings, fmt.Sprintf("board %s: %v", a.record.ID, cause)), cli.ExitUsage
}

func (s *solveRun) solve(ctx context.Context, p input.Problem) (answer, error) {
	if p.Err != nil {
		return invalid(p, p.Err), nil
	}
	plan, err := planFor(s.stages, p)
	if err := cmp.Or(s.view.checkRules(p.Game), err); err != nil {
		return invalid(p, fmt.Errorf("board %s: %w", p.ID, err)), nil
	}
	if err := s.view.checkNumberedFiles(p.Position); err != nil {
		return answer{}, err
	}
	job := s.progress.Start("board "+p.ID, 0)
	defer job.End()
	options := s.options
	options.Rules = p.Rules
	options.Lone = s.typed || p.Lone
	view := s.view.watch(p, &options)
	options.Progress = job.Search
	options.Improved = func(better search.Improvement) {
		s.progress.Notify(report.Record{ID: p.ID, Question: p.Question}.Improvement(better))
	}
	var release func()
	options.Checkpoint, release = s.checkpoints.claim(p, options)
	defer release()

	f, err := s.kept.solve(p, func() (f found, err error) {
		switch {
		case plan != nil:
			f.Result, f.stages, err = plan.Solve(ctx, s.solver, p.Board, options)
		case s.bestMoves:
			f.BestMoves, f.Result, err = s.solver.BestMoves(ctx, p.Board, p.Goal, options)
		default:
			f.Result, err = s.solver.Solve(ctx, p.Board, p.Goal, options)
		}
		return f, err
	})
	a := answer{record: report.Record{ID: p.ID, Question: p.Question, Result: f.Result, BestMoves: f.BestMoves, Stages: f.stages, Notation: s.input.Notation}}
	if err != nil {
		err = fmt.Errorf("board %s: %w", p.ID, err)
		if errors.Is(err, search.ErrInvalid) {
			return invalid(p, err), nil
		}
		return answer{}, err
	}
	if p.Length >= 0 {
		a.record.KnownLength = &p.Length
		if finding := a.record.Contradiction(); finding != "" {
			a.warnings = append(a.warnings, p.Place()+finding)
		}
	}
	err = view.describe(ctx, s.solver, &a)
	return a, err
}

func invalid(p input.Problem, cause error) answer {
	return answer{record: report.Invalid(p.ID, p.Question, cause), warnings: []string{p.Prefix() + cause.Error()}}
}

func (s *solveRun) print(a answer) error {
	if s.answered == nil {
		// Counting starts here so that one slow board shows only its search.
		s.answered = s.progress.Start("boards", 0)
	}
	s.answered.Add(1)
	s.unfinished = s.unfinished || a.record.Status == search.StatusLimit
	s.exit = s.exit.Join(a.exit).Join(cli.ExitOf(a.record.Status))
	if err := s.records.Write(a.record); err != nil {
		return err
	}
	for _, warning := range a.warnings {
		// The warning then stands beside its board where both streams go to one place.
		if err := s.records.Flush(); err != nil {
			return err
		}
		s.warn(warning)
	}
	for _, drawing := range a.drawings {
		if err := wholefile.WriteBytes(drawing.name, drawing.content); err != nil {
			return err
		}
	}
	return nil
}

// numbered returns the name of a board's own file: from the second board on, it has the board's position.
func numbered(name string, position int) string {
	if position <= 1 {
		return name
	}
	end := filepath.Ext(name)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, end), position, end)
}
