package cluster

import (
	"fmt"
	"slices"
	"time"

	"go.temporal.io/sdk/workflow"
)

const (
	// searchesAtOnce is enough to cover the tail of one iteration with the work of others.
	searchesAtOnce = 16
	// Boards of up to easyCells cells take milliseconds, so their first batch is the whole page.
	easyCells      = 16
	firstHardBatch = 4
	// failedBatchParts finds the one board of a page that kills workers in three rounds.
	failedBatchParts = 16
)

type pageInput struct {
	Settings Settings
	Tables   []tableSet
	Tasks    []task
	// Alone marks the only board of a job, which is split without a try in a batch.
	Alone bool
}

// pageFlow is the workflow of one page.
type pageFlow struct {
	*flow
	pageInput
	// hard are the boards that wait for a split search, as Tasks wait for a batch.
	hard []hardTask
	// perUnit is how many boards fill a unit, by the last batch.
	perUnit int
	done    outcome
}

func (limit limits) runPage(ctx workflow.Context, input pageInput) (outcome, error) {
	f, cancel := limit.newFlow(ctx, input.Settings)
	defer cancel()
	p := &pageFlow{flow: f, pageInput: input, perUnit: pageBoards}
	if slices.ContainsFunc(p.Tasks, func(t task) bool { return t.Board.Size().Cells() > easyCells }) {
		p.perUnit = firstHardBatch
	}
	slices.SortStableFunc(p.Tasks, func(a, b task) int { return a.Tables - b.Tables })
	if p.Alone && len(p.Tasks) == 1 {
		p.hard, p.Tasks = []hardTask{{p.Tasks[0], answer{Index: p.Tasks[0].Index}}}, nil
	}
	for {
		for len(p.Tasks) > 0 && p.units < p.gauge.window() {
			p.startBatch()
		}
		for len(p.hard) > 0 && p.children < searchesAtOnce {
			p.startSearch()
		}
		if !p.step() {
			return p.done, p.err
		}
	}
}

func (p *pageFlow) startBatch() {
	size := p.perUnit
	if p.done.Units.Count > 0 {
		// The last batches shrink, so that the workers end together.
		least := int(time.Duration(p.perUnit) * p.Settings.shortestUnit() / p.Settings.Unit)
		size = min(size, max(len(p.Tasks)/p.gauge.window(), least, 1))
	}
	tasks := p.Tasks[:min(size, len(p.Tasks))]
	// A batch has the boards of one goal, so that tables which fail cost no others.
	other := slices.IndexFunc(tasks, func(t task) bool { return t.Tables != tasks[0].Tables })
	if other >= 0 {
		tasks = tasks[:other]
	}
	p.Tasks = p.Tasks[len(tasks):]
	p.startBatchOf(tasks)
}

func (p *pageFlow) startBatchOf(tasks []task) {
	input := batchInput{p.Settings, p.Tables[tasks[0].Tables], tasks}
	startUnit(p.flow, batchActivity, input, len(p.Tasks) > 0, func(result batchResult) {
		begun := result.begun()
		p.Tasks = slices.Concat(input.Tasks[begun:], p.Tasks)
		p.hard = append(p.hard, result.Hard...)
		// Growth is gradual, since a few easy boards say little of the rest.
		fitting := time.Duration(begun) * p.Settings.Unit / max(result.busy(), 1)
		p.perUnit = int(max(1, min(fitting, time.Duration(4*p.perUnit), 20*pageBoards)))
		p.record(result.outcome)
	}, func(last failure) { p.giveUpBatch(tasks, last) })
}

// giveUpBatch tries a batch in parts, to find the board that is at fault, unless none is.
func (p *pageFlow) giveUpBatch(tasks []task, last failure) {
	if len(tasks) > 1 && last.kind != unitLacksTables && last.kind != unitMismatched {
		for part := range slices.Chunk(tasks, (len(tasks)+failedBatchParts-1)/failedBatchParts) {
			p.startBatchOf(part)
		}
		return
	}
	var givenUp outcome
	for _, t := range tasks {
		givenUp.Answers = append(givenUp.Answers, answer{Index: t.Index, Failure: last.givenUp()})
	}
	p.record(givenUp)
}

func (p *pageFlow) startSearch() {
	t := p.hard[0]
	p.hard = p.hard[1:]
	input := searchState{Problem: problem{p.Settings, p.Tables[t.Task.Tables], t.Task}, Answer: t.Answer}
	p.startChild(searchWorkflow, fmt.Sprint("board-", t.Task.Index+1), input, p.record)
}

func (p *pageFlow) record(o outcome) {
	p.done.add(o)
	p.publish(progress{Answered: len(p.done.Answers), Units: p.done.Units})
}
