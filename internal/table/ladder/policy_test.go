package ladder

import (
	"math/rand/v2"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/internal/grid/rules"
	"taquin/internal/table/store"
	"taquin/internal/table/tableset"
)

var usual = tableset.Pace{PerNode: 16, Longest: 1500e6}

// costing returns a rung whose load takes one amount of work to repay, and whose build another.
func costing(load, build uint64) rung {
	return rung{bytes: int64(load * bytesPerNode), missing: build * usual.PerNode, Pace: usual}
}

func above(upper ...rung) []rung {
	tiny, small := rung{missing: 10 * usual.PerNode, Pace: usual, instant: true}, rung{missing: 100 * usual.PerNode, Pace: usual, instant: true}
	return append([]rung{tiny, small}, upper...)
}

func TestNext(t *testing.T) {
	const plenty = 1 << 40
	stored, absent := above(costing(1000, 0), costing(2000, 0)), above(costing(1000, 9000), costing(2000, 18000))
	huge := above(costing(1000, 9000), rung{bytes: 1 << 32, missing: 2 * usual.Longest, Pace: usual})
	hugeOnly := above(costing(1000, 0), huge[3])
	failed := above(absent[2], absent[3])
	failed[3].failed = true
	for name, c := range map[string]struct {
		situation
		want step
	}{
		"a batch starts on the best stored":      {situation{rungs: stored}, step{rung: 3}},
		"a lone board starts small":              {situation{rungs: stored, Constraints: Constraints{Trial: Unlimited}}, step{rung: 0, quota: 100}},
		"on the cheapest tables":                 {situation{rungs: above(costing(5, 0), costing(2000, 0)), Constraints: Constraints{Trial: Unlimited}}, step{rung: 2, quota: 2000}},
		"it climbs when that is repaid":          {situation{rungs: stored, Constraints: Constraints{Trial: Unlimited}, work: 100}, step{rung: 1, quota: 900}},
		"it skips what it has outworked":         {situation{rungs: stored, Constraints: Constraints{Trial: Unlimited}, work: 2500}, step{rung: 3}},
		"other boards do not move a lone one":    {situation{rungs: stored, Constraints: Constraints{Trial: Unlimited}, shared: 1e6}, step{rung: 0, quota: 100}},
		"limits shorten the climb":               {situation{rungs: stored, Constraints: Constraints{Trial: 40}}, step{rung: 0, quota: 40}},
		"and then it takes the best":             {situation{rungs: stored, Constraints: Constraints{Trial: 40}, work: 40}, step{rung: 3}},
		"tables that do not fit are passed over": {situation{rungs: stored, memory: 1500 * bytesPerNode}, step{rung: 2}},
		"small tables are tried in any memory":   {situation{rungs: stored, memory: 1}, step{rung: 1}},
		"nothing is stored":                      {situation{rungs: absent}, step{rung: 1, quota: 20000}},
		"boards share the cost of a build":       {situation{rungs: absent, work: 1000, shared: 15000}, step{rung: 1, quota: 4000}},
		"the build is repaid":                    {situation{rungs: absent, work: 5000, shared: 15000}, step{rung: 3, builds: true}},
		"a short search stops for no build":      {situation{rungs: absent, Constraints: Constraints{Hurried: true}}, step{rung: 1}},
		"but many of them repay one":             {situation{rungs: absent, Constraints: Constraints{Hurried: true}, shared: 20000}, step{rung: 3, builds: true}},
		"building is forbidden":                  {situation{rungs: absent, noBuild: true, work: 1e6}, step{rung: 1, advice: adviceWork - 1e6}},
		"the top is too large to build":          {situation{rungs: huge, work: 10000}, step{rung: 2, builds: true}},
		"so it is advised":                       {situation{rungs: hugeOnly, shared: 1e9}, step{rung: 2, advice: 1}},
		"unless it would not fit":                {situation{rungs: hugeOnly, memory: 1 << 30}, step{rung: 2}},
		"a failed build is not tried again":      {situation{rungs: failed, work: 1e6}, step{rung: 2, builds: true}},
	} {
		if c.memory == 0 {
			c.memory = plenty
		}
		if got := c.next(); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

// A search that chose the same tables again would start again without end.
func TestAUsedQuotaLeadsHigher(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	amount := func() uint64 { return rng.Uint64N(3) * rng.Uint64N(3000) }
	for range 100_000 {
		s := situation{
			rungs:  above(costing(amount(), amount()), costing(amount(), amount()), costing(amount(), amount())),
			memory: int64(amount() * 2 * bytesPerNode), noBuild: rng.IntN(3) == 0,
			Constraints: Constraints{Hurried: rng.IntN(3) == 0, Trial: amount()}, work: amount(), shared: amount(),
		}
		first := s.next()
		if s.work += first.quota; first.quota > 0 && s.next().rung <= first.rung {
			t.Fatalf("%+v gives %+v after %+v", s, s.next(), first)
		}
	}
}

func TestRungsFarApartAreEachBuilt(t *testing.T) {
	pace := tableset.Pace{PerNode: 3, Brief: 80e6, Longest: Unlimited}
	missing := []rung{{Pace: pace, missing: 3e5, instant: true}, {Pace: pace, missing: 3e7}, {Pace: pace, missing: 9e8, bytes: 80e6}}
	middle := []rung{missing[0], {Pace: pace}, missing[2]}
	stored := []rung{missing[0], missing[1], {Pace: pace, bytes: 3e8}}
	hurried := Constraints{Hurried: true}
	for name, c := range map[string]struct {
		situation
		want step
	}{
		"at first":             {situation{rungs: missing, memory: 1e9}, step{quota: 1e7}},
		"repaid":               {situation{rungs: missing, memory: 1e9, work: 1e8}, step{rung: 1, builds: true}},
		"and on":               {situation{rungs: middle, memory: 1e9, work: 1e8}, step{rung: 1, quota: 2.01e8}},
		"a brief build":        {situation{rungs: missing, memory: 1e9, Constraints: hurried}, step{quota: 1e7}},
		"a long one":           {situation{rungs: middle, memory: 1e9, Constraints: hurried}, step{rung: 1}},
		"only brief ones":      {situation{rungs: missing, memory: 1e9, work: 1e9, noBuild: true}, step{rung: 1, builds: true}},
		"observed":             {situation{rungs: missing, memory: 1e9, Constraints: Constraints{Observed: true}}, step{}},
		"stored":               {situation{rungs: stored, memory: 1e9, Constraints: hurried}, step{rung: 2}},
		"stored but too large": {situation{rungs: stored, memory: 1e8}, step{quota: 1e7}},
	} {
		if got := c.next(); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestSurveySeesWhatIsStored(t *testing.T) {
	s := store.New(store.Folder(t.TempDir()), 0, nil)
	sets, err := tableset.Ladder(rules.Usual(testutil.Goal(t, "last", 3, 4)), tableset.Choice{})
	if err != nil || !sets[1].Instant || len(sets[0].Specs) != 2*len(sets[1].Specs) {
		t.Fatalf("the ladder is %v (%v)", sets, err)
	}
	// The second pattern is the first one's mirror image, so one table serves both.
	set, err := tableset.Fix(rules.Usual(testutil.Goal(t, "last", 3, 3)), tableset.Choice{Partition: "2,3/4,7/1,5,6"})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := survey(s, set).missing, uint64(9*8+9*8*7); got != want {
		t.Errorf("%d placings are missing, want %d", got, want)
	}
	if _, err := s.Build(t.Context(), set.Specs, false); err != nil {
		t.Fatal(err)
	}
	if got := survey(s, set); got.missing != 0 || got.bytes == 0 {
		t.Errorf("after the build: %+v", got)
	}
}
