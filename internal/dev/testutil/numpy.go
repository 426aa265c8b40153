package testutil

import (
	"os/exec"
	"strings"
	"testing"
)

// Python returns an interpreter that has NumPy, or skips the test. The first on the
// PATH may lack a NumPy that the system's has.
func Python(t testing.TB) string {
	t.Helper()
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(python, "-c", "import numpy").Run() == nil {
			return python
		}
	}
	t.Skip("skipped: python3 with NumPy is absent")
	return ""
}

// NumPy runs a program with [Python], and returns what it prints.
func NumPy(t testing.TB, program string, args ...string) string {
	t.Helper()
	python := exec.Command(Python(t), append([]string{"-"}, args...)...)
	python.Stdin, python.Stderr = strings.NewReader(program), t.Output()
	output, err := python.Output()
	check(t, err)
	return string(output)
}
