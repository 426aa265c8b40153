package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"taquin/internal/text"
)

const (
	// quietStart keeps short work from showing any progress.
	quietStart = 1500 * time.Millisecond
	// Plain lines come ever more rarely, between these two intervals.
	leastLineGap, mostLineGap = 5 * time.Second, time.Minute
	barSteps                  = 1000
)

// Progress shows notices and running work: as bars on a terminal, and as
// occasional plain lines elsewhere. It is safe for concurrent use.
type Progress struct {
	out      io.Writer
	terminal bool
	tables   sync.Map // the job of each table that is being built

	mu        sync.Mutex
	container *mpb.Progress // nil while no bar is shown
	bars      map[*Job]*mpb.Bar
	heldUntil time.Time // no bar appears before this
}

// NewProgress returns a Progress that writes to out, the standard error. Close it at the end.
func NewProgress(out io.Writer) *Progress {
	return &Progress{out: out, terminal: IsTerminal(out) && os.Getenv("TERM") != "dumb", bars: map[*Job]*mpb.Bar{}}
}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Notify prints a message on a line of its own.
func (p *Progress) Notify(message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	fmt.Fprintln(p.out, text.PrintableLines(message))
}

// Close removes the bars that are left.
func (p *Progress) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
}

// Results wraps the standard output so that results and bars do not overwrite each other.
func (p *Progress) Results(out io.Writer) io.Writer {
	if !p.terminal || !IsTerminal(out) {
		return out
	}
	return resultWriter{p, out}
}

type resultWriter struct {
	progress *Progress
	out      io.Writer
}

func (w resultWriter) Write(text []byte) (int, error) {
	w.progress.mu.Lock()
	defer w.progress.mu.Unlock()
	w.progress.clear()
	w.progress.heldUntil = time.Now().Add(quietStart)
	return w.out.Write(text)
}

// clear takes all bars off the screen. Each comes back with its job's next update.
func (p *Progress) clear() {
	for job := range p.bars {
		p.hide(job)
	}
}

func (p *Progress) hide(job *Job) {
	bar, shown := p.bars[job]
	if !shown {
		return
	}
	bar.Abort(true)
	delete(p.bars, job)
	if len(p.bars) == 0 {
		p.container.Wait()
		p.container = nil
	}
}

// show displays a job's state, if that is due. A fraction below 0 is unknown.
func (p *Progress) show(job *Job, fraction float64, describe func() string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.Before(job.due) || now.Before(p.heldUntil) {
		return
	}
	line := text.Printable(job.name) + ": " + describe()
	if !p.terminal {
		job.due = now.Add(min(max(now.Sub(job.started)/2, leastLineGap), mostLineGap))
		fmt.Fprintln(p.out, line)
		return
	}
	job.due = now.Add(100 * time.Millisecond)
	job.text.Store(&line)
	if p.bars[job] == nil {
		p.addBar(job, fraction >= 0)
	}
	// A bar that reached its total would stay on the screen.
	p.bars[job].SetCurrent(min(int64(max(fraction, 0)*barSteps), barSteps-1))
}

func (p *Progress) addBar(job *Job, measured bool) {
	if p.container == nil {
		p.container = mpb.New(mpb.WithOutput(p.out))
	}
	var style mpb.BarFillerBuilder = mpb.BarStyle()
	width := 24
	if !measured {
		style, width = mpb.SpinnerStyle(), 1
	}
	label := decor.Any(func(decor.Statistics) string { return *job.text.Load() })
	p.bars[job] = p.container.New(barSteps, style, mpb.BarWidth(width), mpb.AppendDecorators(label))
}
