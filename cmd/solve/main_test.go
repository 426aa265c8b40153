package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the command on the tests' PATH.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"solve": main}) }
