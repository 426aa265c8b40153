package tablepolicy

import (
	"errors"

	"taquin/internal/table/colour"
	"taquin/internal/table/keep"
)

// ColourRung is one plan of a ladder under other rules.
type ColourRung struct {
	// Missing counts the entries of the tables that are not stored.
	Missing uint64
	// Bytes is the memory that the tables take, and Scratch what a build needs besides.
	Bytes, Scratch int64
	// Failed says that loading it has failed.
	Failed bool
}

// entriesPerNode makes a search climb after about a third of the work that the build takes,
// since an entry takes as long as a node and each rung is many times stronger.
const entriesPerNode = 3

// IsLong reports whether building the missing tables takes more than a few seconds.
func (r ColourRung) IsLong() bool { return r.Missing > 80e6 }

// SurveyColours describes a plan from its files' headers, as [Survey] does.
func SurveyColours(shelf *keep.Shelf, plan colour.Plan) (r ColourRung) {
	for _, id := range plan.IDs() {
		r.Bytes += int64(id.Bytes())
		if _, _, err := shelf.ColourHeader(id); errors.Is(err, keep.ErrMissing) {
			r.Missing, r.Scratch = r.Missing+id.Entries(), max(r.Scratch, id.BuildMemory()-int64(id.Bytes()))
		}
	}
	return r
}

// ColourSituation is all that the choice under other rules depends on.
type ColourSituation struct {
	Rungs  []ColourRung
	Memory int64
	// Work counts the nodes of all boards so far.
	Work uint64
	// Brief rules out long builds.
	Brief bool
}

// NextColours chooses the highest rung that is stored, or whose building the work so far repays.
func NextColours(s ColourSituation) (choice Choice) {
	for i, r := range s.Rungs {
		switch cost := (r.Missing + entriesPerNode - 1) / entriesPerNode; {
		case i == 0 || r.Failed || r.Bytes+r.Scratch > s.Memory || s.Brief && r.IsLong():
		case cost <= s.Work:
			choice = Choice{Rung: i}
		case choice.Quota == 0 || cost-s.Work < choice.Quota:
			choice.Quota = cost - s.Work
		}
	}
	return choice
}
