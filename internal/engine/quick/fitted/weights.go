package fitted

import (
	"encoding/binary"
	"errors"
)

// Unit is the difference in score that makes a board e times less likely to lie on the answer.
const Unit = 256

// greatestWeight keeps the sum of a board's terms within 32 bits.
const greatestWeight = 1 << 18

// Weights has a weight for each of Terms.
type Weights []int32

// Encode writes the weights as varints.
func (w Weights) Encode() (data []byte) {
	for _, value := range w {
		data = binary.AppendVarint(data, int64(value))
	}
	return data
}

// Decode reads what Encode wrote.
func Decode(data []byte) (Weights, error) {
	w := make(Weights, 0, len(Terms()))
	for len(data) > 0 {
		value, size := binary.Varint(data)
		if size <= 0 || max(value, -value) > greatestWeight {
			break
		}
		w, data = append(w, int32(value)), data[size:]
	}
	if len(data) > 0 || len(w) != len(Terms()) || w[0] != 0 {
		return nil, errors.New("not a set of weights for these terms")
	}
	return w, nil
}
