package tablepolicy

import (
	"math/rand/v2"
	"testing"

	"taquin/internal/dev/testutil"
	"taquin/pdb"
)

// costing returns a rung whose load takes one amount of work to repay, and whose build another.
func costing(load, build uint64) Rung {
	return Rung{Bytes: int64(load * bytesPerNode), Missing: build * placingsPerNode}
}

func ladder(upper ...Rung) []Rung {
	tiny, small := Rung{Missing: 10 * smallPlacingsPerNode, Small: true}, Rung{Missing: 100 * smallPlacingsPerNode, Small: true}
	return append([]Rung{tiny, small}, upper...)
}

func TestNext(t *testing.T) {
	const plenty = 1 << 40
	stored, absent := ladder(costing(1000, 0), costing(2000, 0)), ladder(costing(1000, 9000), costing(2000, 18000))
	huge := ladder(costing(1000, 9000), Rung{Bytes: 1 << 32, Missing: 2 * buildLimit})
	hugeOnly := ladder(costing(1000, 0), huge[3])
	failed := ladder(absent[2], absent[3])
	failed[3].Failed = true
	for name, c := range map[string]struct {
		Situation
		want Choice
	}{
		"a batch starts on the best stored":      {Situation{Rungs: stored}, Choice{Rung: 3}},
		"a lone board starts small":              {Situation{Rungs: stored, Patience: Unlimited}, Choice{Rung: 0, Quota: 100}},
		"on the cheapest tables":                 {Situation{Rungs: ladder(costing(5, 0), costing(2000, 0)), Patience: Unlimited}, Choice{Rung: 2, Quota: 2000}},
		"it climbs when that is repaid":          {Situation{Rungs: stored, Patience: Unlimited, Work: 100}, Choice{Rung: 1, Quota: 900}},
		"it skips what it has outworked":         {Situation{Rungs: stored, Patience: Unlimited, Work: 2500}, Choice{Rung: 3}},
		"other boards do not move a lone one":    {Situation{Rungs: stored, Patience: Unlimited, Shared: 1e6}, Choice{Rung: 0, Quota: 100}},
		"limits shorten the climb":               {Situation{Rungs: stored, Patience: 40}, Choice{Rung: 0, Quota: 40}},
		"and then it takes the best":             {Situation{Rungs: stored, Patience: 40, Work: 40}, Choice{Rung: 3}},
		"tables that do not fit are passed over": {Situation{Rungs: stored, Memory: 1500 * bytesPerNode}, Choice{Rung: 2}},
		"small tables are tried in any memory":   {Situation{Rungs: stored, Memory: 1}, Choice{Rung: 1}},
		"nothing is stored":                      {Situation{Rungs: absent}, Choice{Rung: 1, Quota: 20000}},
		"boards share the cost of a build":       {Situation{Rungs: absent, Work: 1000, Shared: 15000}, Choice{Rung: 1, Quota: 4000}},
		"the build is repaid":                    {Situation{Rungs: absent, Work: 5000, Shared: 15000}, Choice{Rung: 3, Builds: true}},
		"a short search stops for no build":      {Situation{Rungs: absent, Hurried: true}, Choice{Rung: 1}},
		"but many of them repay one":             {Situation{Rungs: absent, Hurried: true, Shared: 20000}, Choice{Rung: 3, Builds: true}},
		"building is forbidden":                  {Situation{Rungs: absent, NoBuild: true, Work: 1e6}, Choice{Rung: 1, Advice: adviceWork - 1e6}},
		"the top is too large to build":          {Situation{Rungs: huge, Work: 10000}, Choice{Rung: 2, Builds: true}},
		"so it is advised":                       {Situation{Rungs: hugeOnly, Shared: 1e9}, Choice{Rung: 2, Advice: 1}},
		"unless it would not fit":                {Situation{Rungs: hugeOnly, Memory: 1 << 30}, Choice{Rung: 2}},
		"a failed build is not tried again":      {Situation{Rungs: failed, Work: 1e6}, Choice{Rung: 2, Builds: true}},
	} {
		if c.Memory == 0 {
			c.Memory = plenty
		}
		if got := Next(c.Situation); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

// A search that chose the same tables again would start again without end.
func TestAUsedQuotaLeadsHigher(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	amount := func() uint64 { return rng.Uint64N(3) * rng.Uint64N(3000) }
	for range 100_000 {
		s := Situation{
			Rungs:  ladder(costing(amount(), amount()), costing(amount(), amount()), costing(amount(), amount())),
			Memory: int64(amount() * 2 * bytesPerNode), NoBuild: rng.IntN(3) == 0, Hurried: rng.IntN(3) == 0,
			Patience: amount(), Work: amount(), Shared: amount(),
		}
		first := Next(s)
		if s.Work += first.Quota; first.Quota > 0 && Next(s).Rung <= first.Rung {
			t.Fatalf("%+v gives %+v after %+v", s, Next(s), first)
		}
	}
}

func TestSurveySeesWhatIsStored(t *testing.T) {
	store := pdb.NewStore(pdb.Config{Dir: t.TempDir()})
	goal := testutil.Goal(t, "last", 3, 4)
	partitions, small := Ladder(goal)
	if got := partitions[0].Patterns()[0]; small != 2 || len(got) != 2*len(partitions[1].Patterns()[0]) {
		t.Fatalf("%d are small, and the first is %v", small, got)
	}
	// The second pattern is the first one's mirror image, so one table serves both.
	partition, err := pdb.ParsePartition("2,3/4,7/1,5,6", testutil.Goal(t, "last", 3, 3))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := Survey(store, partition, pdb.ZeroAware).Missing, uint64(9*8+9*8*7); got != want {
		t.Errorf("%d placings are missing, want %d", got, want)
	}
	if _, err := store.Build(t.Context(), partition, pdb.ZeroAware, false); err != nil {
		t.Fatal(err)
	}
	if got := Survey(store, partition, pdb.ZeroAware); got.Missing != 0 || got.Bytes == 0 {
		t.Errorf("after the build: %+v", got)
	}
}
