package cli

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"taquin/internal/grid/rules"
	"taquin/internal/text"
	"taquin/pdb"
	"taquin/search"
)

// Job is a piece of running work. Its methods are cheap, and safe for concurrent use.
type Job struct {
	progress *Progress
	text     atomic.Pointer[string] // what its bar says

	// These are guarded by progress.mu.
	name         string
	started, due time.Time
	done, total  uint64
}

// Start begins a job of total steps, or of an unknown number if total is 0.
// Nothing is shown of a job that ends within a second or so.
func (p *Progress) Start(name string, total uint64) *Job {
	now := time.Now()
	return &Job{progress: p, name: name, started: now, due: now.Add(quietStart), total: total}
}

// Add counts steps as done.
func (j *Job) Add(steps uint64) {
	j.progress.mu.Lock()
	defer j.progress.mu.Unlock()
	j.count(j.done+steps, j.total)
}

// Set says how many steps are done, and of how many.
func (j *Job) Set(done, total uint64) {
	j.progress.mu.Lock()
	defer j.progress.mu.Unlock()
	j.count(done, total)
}

// Stage is Set for work that passes through named stages. Each is shown as a job of its own.
func (j *Job) Stage(name string, done, total int) {
	j.progress.mu.Lock()
	defer j.progress.mu.Unlock()
	if j.name != name {
		j.progress.hide(j)
		j.name, j.started, j.due = name, time.Now(), time.Now().Add(quietStart)
	}
	j.count(uint64(done), uint64(total))
}

func (j *Job) count(done, total uint64) {
	j.done, j.total = done, total
	if total == 0 {
		j.progress.show(j, -1, func() string { return text.Count(done) + " done" })
		return
	}
	fraction := float64(done) / float64(total)
	j.progress.show(j, fraction, func() string {
		return fmt.Sprintf("%d%% (%s of %s)", int(100*fraction), text.Count(done), text.Count(total))
	})
}

// Search shows the state of a search. It suits search.Options.Progress.
func (j *Job) Search(state search.Progress) {
	j.progress.mu.Lock()
	defer j.progress.mu.Unlock()
	if state.Elapsed < quietStart {
		return
	}
	j.progress.show(j, -1, func() string {
		nodes := float64(state.Generated)
		text := fmt.Sprintf("bound %s, %s nodes, %s/s", rules.Rounded(state.Bound, state.Scale), Rounded(nodes), Rounded(nodes/state.Elapsed.Seconds()))
		if state.Remaining > 0 {
			text += fmt.Sprintf(", about %v left at this bound", max(state.Remaining.Round(time.Second), time.Second))
		}
		if state.RemainingInAll > 0 {
			text += fmt.Sprintf(", %v in all", max(state.RemainingInAll.Round(time.Second), time.Second))
		}
		return text
	})
}

// Rounded writes a count or a rate. Below 1 it has no prefix, as m would be read as millions.
func Rounded(number float64) string {
	if number < 1 {
		return fmt.Sprintf("%.2g", number)
	}
	value, prefix := humanize.ComputeSI(number)
	return fmt.Sprintf("%.1f%s", value, prefix)
}

// End removes the job from the screen.
func (j *Job) End() {
	j.progress.mu.Lock()
	defer j.progress.mu.Unlock()
	j.progress.hide(j)
}

// Table shows an event of the store. It suits pdb.Config.Report.
func (p *Progress) Table(event pdb.Event) {
	if event.Message != "" {
		p.Notify(event.Message)
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	job := p.tables[event.Table]
	if job == nil {
		job = p.Start("building "+event.Table, event.Total)
		p.tables[event.Table] = job
	}
	if event.Done < event.Total {
		job.count(event.Done, event.Total)
		return
	}
	p.hide(job)
	delete(p.tables, event.Table)
}
