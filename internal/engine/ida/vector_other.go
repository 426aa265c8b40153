//go:build !amd64 || purego

package ida

func vectorKernels(*Engine) []func() kernel { return nil }
