package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestARunShortensAnswersAndItsSeedFixesIt(t *testing.T) {
	r := fitRun{seed: 1, shortest: 4, longest: 4, boards: 300, width: 32, batch: 10, rate: 0.02}
	var progress bytes.Buffer
	first, second := convexDistance(), convexDistance()
	for _, weights := range [][]int32{first, second} {
		progress.Reset()
		if err := r.fit(t.Context(), weights, &progress); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(first, second) {
		t.Error("the same fitRun gave other weights")
	}
	var moves [reports]float64
	for i, line := range slices.Collect(strings.Lines(progress.String())) {
		if _, err := fmt.Sscanf(line, "%d boards: %f", new(int), &moves[i]); err != nil {
			t.Fatal(err)
		}
	}
	if moves[reports-1] == 0 || moves[reports-1] > 0.95*moves[0] {
		t.Errorf("little was learnt:\n%s", &progress)
	}
}
