package testutil

import (
	"os/exec"
	"strings"
	"testing"
)

// NumPy runs a Python program and returns what it prints, or skips the test if there is no NumPy.
func NumPy(t testing.TB, program string, args ...string) string {
	t.Helper()
	if exec.Command("python3", "-c", "import numpy").Run() != nil {
		t.Skip("skipped: python3 with NumPy is absent")
	}
	python := exec.Command("python3", append([]string{"-"}, args...)...)
	python.Stdin, python.Stderr = strings.NewReader(program), t.Output()
	output, err := python.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}
