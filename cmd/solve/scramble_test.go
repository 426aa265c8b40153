package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScramble(t *testing.T) { runSubcommandScripts(t, "scramble") }

// runSubcommandScripts runs a folder of scripts, in which "exits N ARGS" runs solve and checks its status.
func runSubcommandScripts(t *testing.T, folder string) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", folder),
		Setup: func(env *testscript.Env) error {
			env.Setenv("TAQUIN_DIR", filepath.Join(env.WorkDir, "tables"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				err := ts.Exec("solve", args[1:]...)
				if exit, is := errors.AsType[*exec.ExitError](err); !is || strconv.Itoa(exit.ExitCode()) != args[0] {
					ts.Fatalf("%v, not exit status %s", err, args[0])
				}
			},
		},
	})
}
