package pattern

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBitmapKernelsEqualTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	twins := func(words int) (bitmap, bitmap) {
		b := make(bitmap, words)
		for i := range b {
			b[i] = random.Uint32() & random.Uint32() >> (32 - wordBits)
		}
		return b, slices.Clone(b)
	}
	for words := 2; words < 60; words += 2 {
		got, want := twins(words + 40)
		source, _ := twins(words + 40)
		runs := []wordRun{{wordPair{3, 8}, uint32(words)}, {wordPair{random.Uint32N(30), random.Uint32N(30)}, 10}}
		addRuns(got, source, runs)
		if addRunsPortable(want, source, runs); !slices.Equal(got, want) {
			t.Fatalf("adding the runs %v gives %x, want %x", runs, got, want)
		}

		gotSeen, wantSeen := twins(words + 40)
		if keepFresh(got[:words], gotSeen) != keepFreshPortable(want[:words], wantSeen) || !slices.Equal(got, want) || !slices.Equal(gotSeen, wantSeen) {
			t.Fatalf("the fresh bits of %d words differ", words)
		}

		gotData := make([]byte, wordBytes*len(source))
		packPortable(source, gotData)
		wantData := slices.Clone(gotData)
		pack(got[:words], gotData)
		if packPortable(want[:words], wantData); !slices.Equal(gotData, wantData) {
			t.Fatalf("%d words pack as %x, want %x", words, gotData, wantData)
		}
	}
}
