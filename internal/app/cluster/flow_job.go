package cluster

import (
	"fmt"
	"time"

	"go.temporal.io/sdk/workflow"
)

const (
	// pagesAtOnce is enough to cover the tail of one page with the work of others.
	pagesAtOnce = 8
	// pageTimeout is how long a job waits for the next page from its client.
	pageTimeout = 5 * time.Minute
)

// runJob is the workflow of a whole job. Its history is the record of all boards and answers.
func (limit limits) runJob(ctx workflow.Context, m manifest) error {
	f, cancel := limit.newFlow(ctx, m.Settings)
	defer cancel()
	waiting, err := receivePages(ctx, m.Boards)
	if err != nil {
		return err
	}
	state := progress{Boards: m.Boards, Answered: m.Boards}
	for _, tasks := range waiting {
		state.Answered -= len(tasks)
	}
	f.publish(state)
	for i := range m.Tables {
		if err := f.execute(digestActivity, m.Tables[i], &m.Tables[i].Digests); err != nil {
			return err
		}
	}
	for next := 0; ; {
		for ; next < len(waiting) && f.children < pagesAtOnce; next++ {
			input := pageInput{Settings: m.Settings, Tables: m.Tables, Tasks: waiting[next], Alone: m.Boards == 1}
			f.startChild(pageWorkflow, fmt.Sprint("page-", next+1), input, func(o outcome) {
				state.Answered += len(o.Answers)
				state.Units.add(o.Units)
				f.publish(state)
			})
			waiting[next] = nil
		}
		if !f.step() {
			return f.err
		}
	}
}

// receivePages returns the tasks of each page.
func receivePages(ctx workflow.Context, boards int) ([][]task, error) {
	signals := workflow.GetSignalChannel(ctx, pageSignal)
	var pages [][]task
	for received := 0; received < boards; {
		var p page
		ok, _ := signals.ReceiveWithTimeout(ctx, pageTimeout, &p)
		if !ok {
			return nil, fmt.Errorf("its submission broke off after %d of %d boards; submit it again", received, boards)
		}
		if p.First != received {
			continue // the client sent it twice
		}
		received += len(p.Entries)
		var tasks []task
		for i, e := range p.Entries {
			if e.Refusal == nil {
				tasks = append(tasks, task{p.First + i, e.Tables, e.Board})
			}
		}
		pages = append(pages, tasks)
	}
	return pages, nil
}
