package file

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"taquin/internal/table/pattern"
)

// models says which cohorts are stored as their difference from an earlier one.
type models struct {
	modelled []modelledCohort // ascending
	plain    []uint32
}

type modelledCohort struct{ cohort, model uint32 }

const (
	// widestWindow is how far back a model is sought, in a table large enough to repay that.
	widestWindow = 1024
	// roughest is the share, in percent, of neighbouring bits that may differ in a
	// delta worth compressing. A higher one makes files smaller and slower to load.
	roughest = 27
	// mostModelled is the share, in percent, of cohorts that get a model, for the same reason.
	mostModelled = 35
)

// chooseModels returns, in two little-endian bytes for each cohort, how far back
// the cohort lies whose XOR with it is the smoothest, or 0. It judges by a few bands.
func chooseModels(index *pattern.Index, data []byte, threads int) []byte {
	c, cohorts := newBands(index, nil), index.Cohorts()
	bands := len(data) / c.bandBytes()
	count := min(mostSamples, bands)
	firstCount := min(count, count/4+1)
	firsts, laters := make([]firstSamples, cohorts), make([]laterSamples, cohorts)
	for sample := range count {
		c.readBand(data[(2*sample+1)*bands/(2*count)*c.bandBytes():][:c.bandBytes()])
		for cohort, word := range c.words[:cohorts] {
			edges := (word ^ word>>1) << 1
			if sample < firstCount {
				firsts[cohort][sample] = edges
			} else {
				laters[cohort][sample-firstCount] = edges
			}
		}
	}
	distances := make([]byte, 2*cohorts)
	window, roughnesses := min(widestWindow, 3*bands), make([]uint16, cohorts)
	var seekers sync.WaitGroup
	for thread := range threads {
		seekers.Go(func() {
			for cohort := thread * cohorts / threads; cohort < (thread+1)*cohorts/threads; cohort++ {
				least := count * (bandRanks - 1) * roughest / 100
				for earlier := firsts[max(0, cohort-window):cohort]; least > 0; {
					// The other samples count only if the first ones come near enough to the best.
					model, roughness := firsts[cohort].lastWithin(earlier, (least+least/4)*firstCount/count)
					if model < 0 {
						break
					}
					back := min(cohort, window) - model
					roughness += laters[cohort].differences(&laters[cohort-back])
					if roughness < least {
						least = roughness
						binary.LittleEndian.PutUint16(distances[2*cohort:], uint16(back))
					}
					earlier = earlier[:model]
				}
				roughnesses[cohort] = uint16(least)
			}
		})
	}
	seekers.Wait()
	limit := slices.Sorted(slices.Values(roughnesses))[cohorts*mostModelled/100]
	for cohort, roughness := range roughnesses {
		if roughness > limit {
			clear(distances[2*cohort:][:2])
		}
	}
	return distances
}

const mostSamples = 16

// A cohort's samples show where its neighbouring bits differ. The first quarter rule most
// models out, and lie apart from the rest so that a whole window of them stays in the cache.
type (
	firstSamples [mostSamples/4 + 1]uint64
	laterSamples [mostSamples - len(firstSamples{})]uint64
)

// lastWithin finds the last of others that differs from g in at most limit bits, or gives -1.
func (g *firstSamples) lastWithin(others []firstSamples, limit int) (index, differences int) {
	a, b, c, d, e := g[0], g[1], g[2], g[3], g[4]
	for i := len(others) - 1; i >= 0; i-- {
		o := &others[i]
		count := bits.OnesCount64(a^o[0]) + bits.OnesCount64(b^o[1]) + bits.OnesCount64(c^o[2]) + bits.OnesCount64(d^o[3]) + bits.OnesCount64(e^o[4])
		if count <= limit {
			return i, count
		}
	}
	return -1, 0
}

func (r *laterSamples) differences(other *laterSamples) (count int) {
	for i := range r {
		count += bits.OnesCount64(r[i] ^ other[i])
	}
	return count
}

// decodeModels reads what chooseModels returns. It gives nil if that makes no sense.
func decodeModels(distances []byte, cohorts int) *models {
	if len(distances) != 2*cohorts {
		return nil
	}
	m := new(models)
	for cohort := range uint32(cohorts) {
		back := uint32(binary.LittleEndian.Uint16(distances[2*cohort:]))
		switch {
		case back > cohort:
			return nil
		case back == 0:
			m.plain = append(m.plain, cohort)
		default:
			m.modelled = append(m.modelled, modelledCohort{cohort, cohort - back})
		}
	}
	return m
}
