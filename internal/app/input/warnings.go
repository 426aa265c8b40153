package input

import (
	"fmt"
	"io"
	"iter"

	"taquin/data"
	"taquin/internal/app/cli"
)

const maxWarnings = 20

// reader reads texts, and tells of what they leave in doubt.
type reader struct {
	data.Options
	program   string
	progress  *cli.Progress
	goalGiven bool
}

func (r reader) read(name string, text io.Reader) iter.Seq2[data.Record, error] {
	prefix, count := r.program+": "+Problem{source: name}.Prefix(), 0
	return data.ReadAndWarn(text, r.Options, func(warning *data.Error) {
		if r.goalGiven && len(warning.Remedies) == 1 && warning.Remedies[0].Option == "goal" {
			return
		}
		if count++; count <= maxWarnings {
			r.progress.Notify(prefix + Worded(warning).Error())
		} else if count == maxWarnings+1 {
			r.progress.Notify(fmt.Sprintf("%sline %d: there are more warnings, which are not shown", prefix, warning.Line))
		}
	})
}
