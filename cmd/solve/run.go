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
	"taquin/internal/app/trace"
	"taquin/internal/wholefile"
	"taquin/search"
)

// solveRun answers the boards of one command.
type solveRun struct {
	*solveCommand
	options search.Options
	guard   *wholefile.Guard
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
	position int
	record   report.Record
	recorder *trace.Recorder   // nil unless the search is watched
	drawings map[string][]byte // by the file's name
	warnings []string          // for the standard error
	exit     cli.Exit          // beyond what the record's status says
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
		return failed(p, cli.Usage(err))
	}
	if err := cmp.Or(s.view.checkNumberedFiles(s.guard, p.Position), s.checkpoints.checkNumbered(s.guard, p.Position)); err != nil {
		return answer{}, err
	}
	job := s.progress.Start("board " + p.ID)
	defer job.End()
	a := answer{position: p.Position, record: report.Record{ID: p.ID, Question: p.Question, Notation: s.input.Notation}}
	asked := s.options
	asked.Rules, asked.Lone = p.Rules, s.typed || p.Lone
	options := asked
	if s.view.records() {
		a.recorder = trace.NewRecorder(options, s.view.limit)
		options.Observe = a.recorder.Observe
	}
	options.Progress = job.Search
	options.Improved = func(better search.Improvement) { s.progress.Notify(report.Improvement(p.ID, p.Game, p.Board, better)) }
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
	if err != nil {
		return failed(p, err)
	}
	a.record.Result, a.record.BestMoves, a.record.Stages = f.Result, f.BestMoves, f.stages
	if p.Length >= 0 {
		a.record.KnownLength = &p.Length
		finding := a.record.Contradiction()
		if finding != "" {
			a.warnings = append(a.warnings, p.Place()+finding)
		}
	}
	err = s.view.describe(ctx, s.solver, p.Game, asked, &a)
	return a, err
}

// failed ends the run, unless the fault lies in what was asked of this board.
func failed(p input.Problem, err error) (answer, error) {
	err = fmt.Errorf("board %s: %w", p.ID, err)
	if errors.Is(err, search.ErrInvalid) {
		return invalid(p, err), nil
	}
	return answer{}, err
}

func invalid(p input.Problem, cause error) answer {
	return answer{position: p.Position, record: report.Invalid(p.ID, p.Question, cause), warnings: []string{p.Prefix() + cause.Error()}}
}

func (s *solveRun) print(a answer) error {
	if s.answered == nil {
		// Counting starts here so that one slow board shows only its search.
		s.answered = s.progress.Start("boards")
	}
	s.answered.Set(uint64(a.position), 0)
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
	for name, content := range a.drawings {
		if err := wholefile.WriteBytes(name, content); err != nil {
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
