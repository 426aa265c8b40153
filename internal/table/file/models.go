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
func chooseModels(table *pattern.Table, threads int) []byte {
	const mostSamples = 16
	c, cohorts := newCodec(table.Index, nil), table.Index.Cohorts()
	bands := len(table.Data) / c.bandBytes()
	count := min(mostSamples, bands)
	// edges holds, for each cohort and sample, where neighbouring bits differ.
	edges := make([]uint64, cohorts*count)
	for sample := range count {
		c.readBand(table.Data[(2*sample+1)*bands/(2*count)*c.bandBytes():][:c.bandBytes()])
		for cohort, word := range c.words[:cohorts] {
			edges[cohort*count+sample] = (word ^ word>>1) << 1
		}
	}
	distances := make([]byte, 2*cohorts)
	window, roughnesses := min(widestWindow, 3*bands), make([]uint16, cohorts)
	var seekers sync.WaitGroup
	for thread := range threads {
		seekers.Go(func() {
			for cohort := thread * cohorts / threads; cohort < (thread+1)*cohorts/threads; cohort++ {
				own, least := edges[cohort*count:][:count], count*(bandRanks-1)*roughest/100
				for back := 1; back <= min(cohort, window) && least > 0; back++ {
					if roughness := differences(own, edges[(cohort-back)*count:], least); roughness < least {
						least = roughness
						binary.LittleEndian.PutUint16(distances[2*cohort:], uint16(back))
					}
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

// differences counts the bits in which a differs from the start of b. It returns
// limit as soon as a quarter of them shows that the count is unlikely to be less.
func differences(a, b []uint64, limit int) (count int) {
	for i, word := range a {
		if count += bits.OnesCount64(word ^ b[i]); i == len(a)/4 && count*len(a) > (limit+limit/4)*(i+1) {
			return limit
		}
	}
	return count
}

// decodeModels reads what chooseModels returns, and reports whether it makes sense.
func decodeModels(distances []byte, cohorts int) (*models, bool) {
	if len(distances) != 2*cohorts {
		return nil, false
	}
	m := new(models)
	for cohort := range uint32(cohorts) {
		switch back := uint32(binary.LittleEndian.Uint16(distances[2*cohort:])); {
		case back > cohort:
			return nil, false
		case back == 0:
			m.plain = append(m.plain, cohort)
		default:
			m.modelled = append(m.modelled, modelledCohort{cohort, cohort - back})
		}
	}
	return m, true
}
