//go:build !amd64 || purego

package ida

func fastestKernel(*Engine) kernel { return portable{} }
