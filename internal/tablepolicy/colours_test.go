package tablepolicy

import "testing"

func TestNextColours(t *testing.T) {
	missing := []ColourRung{{Missing: 3e5}, {Missing: 3e7, Bytes: 1e7}, {Missing: 9e8, Bytes: 3e8}}
	stored := []ColourRung{missing[0], missing[1], {Bytes: 3e8}}
	for name, c := range map[string]struct {
		ColourSituation
		want Choice
	}{
		"at first":             {ColourSituation{Rungs: missing, Memory: 1e9}, Choice{Quota: 1e7}},
		"repaid":               {ColourSituation{Rungs: missing, Memory: 1e9, Work: 1e8}, Choice{Rung: 1, Quota: 2e8}},
		"brief":                {ColourSituation{Rungs: missing, Memory: 1e9, Work: 1e9, Brief: true}, Choice{Rung: 1}},
		"stored":               {ColourSituation{Rungs: stored, Memory: 1e9, Brief: true}, Choice{Rung: 2}},
		"stored but too large": {ColourSituation{Rungs: stored, Memory: 1e8}, Choice{Quota: 1e7}},
	} {
		if got := NextColours(c.ColourSituation); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
