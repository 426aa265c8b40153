//go:build !amd64 || purego

package ida

import "unsafe"

// vectorPlan is never made: only the portable kernel runs here.
type vectorPlan struct{}

func newVectorPlan(*Engine) *vectorPlan { return nil }

func (*vectorPlan) expand(*batch, unsafe.Pointer, unsafe.Pointer, uint8) int { return 0 }
