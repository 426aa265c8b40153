package main

import "testing"

func TestCheck(t *testing.T) { runSubcommandScripts(t, "check") }
