package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// WeightList makes the --weight of [Search.AddTuningFlags] take several, separated by commas.
func WeightList(cmd *cobra.Command, target *[]float64) {
	flag := cmd.Flags().Lookup("weight")
	flag.Usage = "multiply h by each of the `WEIGHTS`, such as 1,1.5,2, for a row each"
	markList(flag)
	flag.Value = value[[]float64]{target, func(text string) (weights []float64, err error) {
		for item := range strings.SplitSeq(text, ",") {
			weight, err := parseWeight(strings.TrimSpace(item))
			if err != nil {
				return nil, err
			}
			if !slices.Contains(weights, weight) {
				weights = append(weights, weight)
			}
		}
		return weights, nil
	}}
}
