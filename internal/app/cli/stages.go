package cli

// Stages shows work that passes through named stages, one at a time.
type Stages struct {
	progress *Progress
	job      *Job
}

// Stages returns a display of stages. End it when the work is over.
func (p *Progress) Stages() *Stages { return &Stages{progress: p} }

// Set says how far a stage has come. Calls must not overlap.
func (s *Stages) Set(stage string, done, total int) {
	if s.job == nil || s.job.name != stage {
		s.End()
		s.job = s.progress.Start(stage, uint64(total))
	}
	s.job.Set(uint64(done), uint64(total))
}

// End removes the last stage from the screen.
func (s *Stages) End() {
	if s.job != nil {
		s.job.End()
	}
}
