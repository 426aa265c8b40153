package main

import (
	"testing"

	"taquin/internal/dev/testutil"
)

func TestNamedValuesAreCompleted(t *testing.T) { testutil.CheckCompletions(t, newCommand()) }
