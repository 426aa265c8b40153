package api

import (
	"context"

	"taquin/internal/app/report"
	"taquin/internal/app/stages"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// limitedRequest is a board with the tables and limits of its search.
type limitedRequest struct {
	boardRequest
	Partition string  `json:"partition"`
	Timeout   float64 `json:"timeout"`
	MaxNodes  uint64  `json:"max_nodes"`
}

// searchRequest also chooses the search.
type searchRequest struct {
	limitedRequest
	Algorithm search.Algorithm `json:"algorithm"`
	Heuristic search.Heuristic `json:"heuristic"`
	Weight    float64          `json:"weight"`
	MaxDepth  int              `json:"max_depth"`
}

// job is a search whose turn has come.
type job struct {
	problem
	ctx     context.Context
	record  report.Record
	options search.Options
	// stages is nil unless the request names some.
	stages *stages.Plan
}

// quickTime is the seconds that the quick search takes unasked. It uses all that it is given.
const quickTime = 1

// readJob starts the job of a request's own problem.
func (s *Service) readJob(client Client, r searchRequest, planName string) (job, error) {
	p, err := s.readProblem(r.boardRequest)
	if err != nil {
		return job{}, err
	}
	plan, err := p.plan(planName, r.Partition)
	if err != nil {
		return job{}, err
	}
	j, err := s.startJob(client, p, r)
	if plan != nil {
		j.stages, j.options.Partition = plan, ""
	}
	return j, err
}

// plan reads the stages of a request, if it has any.
func (p problem) plan(name, partition string) (*stages.Plan, error) {
	if name == "" {
		return nil, nil
	}
	if partition != "" {
		return nil, Invalidf("partition: each stage has tables of its own")
	}
	plan, err := stages.New(name, p.goal, p.rules)
	if err != nil {
		return nil, unreadable("stages", err)
	}
	return plan, nil
}

func (s *Service) startJob(client Client, p problem, r searchRequest) (j job, err error) {
	j.problem = p
	j.record = report.Record{ID: "1", Question: j.question()}
	// The solver takes more than these names, such as tables that are not on offer.
	if r.Heuristic != "" {
		if err := checkNames("heuristic", []search.Heuristic{r.Heuristic}, search.Heuristics()); err != nil {
			return j, err
		}
	}
	j.options, err = s.options(j.goal, r.Partition)
	if err != nil {
		return j, err
	}
	if j.game.Kind != 0 {
		if r.Partition != "" {
			return j, j.needUsualRules("partition: a choice of tables")
		}
		j.options.Rules, j.options.Partition = j.rules, ""
	}
	if isAnytime(catalog.Find(r.Algorithm)) && r.Timeout == 0 {
		r.Timeout = quickTime
	}
	o := &j.options
	o.Algorithm, o.Heuristic, o.Weight = r.Algorithm, r.Heuristic, r.Weight
	o.Limits.MaxNodes, o.Limits.MaxDepth = r.MaxNodes, r.MaxDepth
	o.Limits.Timeout, err = s.config.Limits.timeout(r.Timeout)
	if err != nil {
		return j, err
	}
	j.ctx, err = client.Admit()
	return j, err
}

type solveRequest struct {
	searchRequest
	Fallback bool   `json:"fallback"`
	Progress bool   `json:"progress"`
	Stages   string `json:"stages"`
}

// statusSearching marks every line of an answer but the last.
const statusSearching search.Status = "searching"

type progressLine struct {
	Status    search.Status `json:"status"`
	Bound     float64       `json:"lower_bound"`
	Generated uint64        `json:"generated"`
	Seconds   float64       `json:"seconds"`
	Remaining float64       `json:"remaining,omitempty"`
}

func (s *Service) solve(client Client, r solveRequest) (annotated, error) {
	j, err := s.readJob(client, r.searchRequest, r.Stages)
	if err != nil {
		return annotated{}, err
	}
	j.options.Fallback = r.Fallback
	if r.Progress {
		send := client.Stream()
		j.options.Progress = func(p search.Progress) {
			send(progressLine{statusSearching, rules.Value(p.Bound, j.game.Scale), p.Generated, p.Elapsed.Seconds(), p.Remaining.Seconds()})
		}
	}
	if j.stages == nil {
		j.record.Result, err = s.solver.Solve(j.ctx, j.board, j.goal, j.options)
	} else {
		j.record.Result, j.record.Stages, err = j.stages.Solve(j.ctx, s.solver, j.board, j.options)
	}
	if err != nil || j.record.Moves == nil {
		return annotated{record: j.record}, err
	}
	notations := map[puzzle.Notation]string{}
	for _, notation := range puzzle.Notations() {
		notations[notation] = j.game.Notate(notation, j.board, j.record.Moves)
	}
	return annotated{j.record, map[string]any{"notations": notations}}, nil
}
