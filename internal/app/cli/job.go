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
	name     string
	started  time.Time
	text     atomic.Pointer[string] // what its bar says
	due      time.Time              // guarded by progress.mu
}

// Start begins a job. Nothing is shown of one that ends within a second or so.
func (p *Progress) Start(name string) *Job {
	now := time.Now()
	return &Job{progress: p, name: name, started: now, due: now.Add(quietStart)}
}

// Set says how many steps are done, and of how many, or 0 if that is unknown.
func (j *Job) Set(done, total uint64) {
	if total == 0 {
		j.progress.show(j, -1, func() string { return text.Count(done) + " done" })
		return
	}
	fraction := float64(done) / float64(total)
	j.progress.show(j, fraction, func() string {
		return fmt.Sprintf("%d%% (%s of %s)", int(100*fraction), text.Count(done), text.Count(total))
	})
}

// Stage is Set for work that passes through named stages, each shown as a job of its own. Calls must not overlap.
func (j *Job) Stage(name string, done, total int) {
	if j.name != name {
		j.End()
		j.name, j.started, j.due = name, time.Now(), time.Now().Add(quietStart)
	}
	j.Set(uint64(done), uint64(total))
}

// Search shows the state of a search. It suits search.Options.Progress.
func (j *Job) Search(state search.Progress) {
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
	known, _ := p.tables.LoadOrStore(event.Table, p.Start("building "+event.Table))
	job := known.(*Job)
	if event.Done < event.Total {
		job.Set(event.Done, event.Total)
		return
	}
	job.End()
	p.tables.Delete(event.Table)
}
