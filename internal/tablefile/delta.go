package tablefile

import (
	"bytes"
	"crypto/subtle"
	"encoding/binary"
	"math/bits"
)

// One bit an entry looks like noise to zstd, but some cohorts resemble an earlier
// one, and the XOR of the two compresses. A chunk is therefore rearranged before it
// is compressed: first a byte for each cohort, saying how far back its model lies,
// or 0; then the cohorts that have a model, XORed with it; then the others. zstd
// stores that last part as it is, and reads it ten times as fast as the rest.

// modelWindow is how far back a model is sought.
const modelWindow = 64

// encodeDeltas returns the rearranged chunk, in buffer.
func encodeDeltas(buffer, chunk []byte, cohortBytes int) []byte {
	cohorts := len(chunk) / cohortBytes
	buffer = buffer[:cohorts+len(chunk)]
	models := buffer[:cohorts]
	for i := range models {
		models[i] = chooseModel(chunk, i, cohortBytes)
	}
	eachCohort(models, buffer[cohorts:], chunk, func(stored, cohort, model []byte) {
		xorOrCopy(stored, cohort, model)
	})
	return buffer
}

// decodeDeltas undoes encodeDeltas, and reports whether the models make sense.
func decodeDeltas(chunk, encoded []byte, cohortBytes int) bool {
	cohorts := len(chunk) / cohortBytes
	if len(encoded) != cohorts+len(chunk) {
		return false
	}
	for i, back := range encoded[:cohorts] {
		if int(back) > i {
			return false
		}
	}
	eachCohort(encoded[:cohorts], encoded[cohorts:], chunk, func(stored, cohort, model []byte) {
		xorOrCopy(cohort, stored, model)
	})
	return true
}

// eachCohort visits the chunk's cohorts in order, each with its stored form and its model, if any.
func eachCohort(models, stored, chunk []byte, visit func(stored, cohort, model []byte)) {
	size := len(chunk) / len(models)
	plain := stored[(len(models)-bytes.Count(models, []byte{0}))*size:]
	for i, back := range models {
		if cohort := chunk[i*size:][:size]; back == 0 {
			visit(plain[:size], cohort, nil)
			plain = plain[size:]
		} else {
			visit(stored[:size], cohort, chunk[(i-int(back))*size:][:size])
			stored = stored[size:]
		}
	}
}

func xorOrCopy(to, from, model []byte) {
	if model == nil {
		copy(to, from)
	} else {
		subtle.XORBytes(to, from, model)
	}
}

// roughest is the share, in percent, of neighbouring bits that may differ in a
// delta worth compressing. A higher one makes files smaller and slower to load.
const roughest = 39

// chooseModel returns how far back the cohort lies whose XOR with cohort i is the smoothest, or 0.
func chooseModel(chunk []byte, i, size int) (best byte) {
	samples := min(16, size/8)
	least := samples * 63 * roughest / 100
	cohort := chunk[i*size:][:size]
	for back := 1; back <= min(i, modelWindow) && least > 0; back++ {
		model, roughness := chunk[(i-back)*size:][:size], 0
		for at, step := 0, size/samples; at+8 <= size && at < step*samples && roughness < least; at += step {
			delta := binary.LittleEndian.Uint64(cohort[at:]) ^ binary.LittleEndian.Uint64(model[at:])
			roughness += bits.OnesCount64((delta ^ delta>>1) << 1)
		}
		if roughness < least {
			best, least = byte(back), roughness
		}
	}
	return best
}
