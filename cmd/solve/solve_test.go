package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"taquin/internal/sharedtest"
)

func TestSolveScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "root"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("TAQUIN_DIR", filepath.Join(env.WorkDir, "tables"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": wantExit},
	})
}

// wantExit is the script command "exits STATUS PROGRAM ARGS...".
func wantExit(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, exited := err.(*exec.ExitError)
		if !exited {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}

func TestSharedInputCases(t *testing.T) {
	path := sharedtest.Path(t, "inputs/cases.json")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		File, Board, Note string
		Flags, Mentions   []string
		Lengths           []int
		Exit              int
	}
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	tables := t.TempDir()
	for _, c := range cases {
		t.Run(c.Note, func(t *testing.T) {
			t.Parallel()
			args := append([]string{"--dir", tables, "--format", "json"}, c.Flags...)
			if c.File != "" {
				args = append(args, "--file", filepath.Join(filepath.Dir(path), c.File))
			} else {
				args = append(args, c.Board)
			}
			// The hardest boards take a minute, so by default they show only that their bound is sound.
			cutShort := len(c.Lengths) == 1 && c.Lengths[0] >= 70 && os.Getenv("TAQUIN_LONG_TESTS") == ""
			if cutShort {
				args, c.Exit = append(args, "--max-nodes", "1e7"), 4
			}
			var stdout, stderr bytes.Buffer
			cmd := exec.Command("solve", args...)
			cmd.Stdout, cmd.Stderr = &stdout, &stderr
			if err := cmd.Run(); cmd.ProcessState.ExitCode() != c.Exit {
				t.Errorf("got %v, want status %d\n%s", err, c.Exit, &stderr)
			}
			var lengths []int
			var messages string
			for line := range strings.Lines(stdout.String()) {
				var answer struct {
					Status, Message string
					Length          int
					LowerBound      int `json:"lower_bound"`
				}
				if err := json.Unmarshal([]byte(line), &answer); err != nil {
					t.Fatal(err)
				}
				if cutShort {
					if answer.LowerBound < 50 || answer.LowerBound > c.Lengths[0] {
						t.Errorf("the bound is %d for a length of %d", answer.LowerBound, c.Lengths[0])
					}
					return
				}
				if messages += answer.Message; answer.Status == "solved" {
					lengths = append(lengths, answer.Length)
				}
			}
			if !slices.Equal(lengths, c.Lengths) {
				t.Errorf("the lengths are %v, want %v", lengths, c.Lengths)
			}
			for _, word := range c.Mentions {
				if !strings.Contains(messages, word) {
					t.Errorf("the message does not mention %q: %s", word, messages)
				}
			}
		})
	}
}

// conversation is a running solve, whose input stays open.
type conversation struct {
	*exec.Cmd
	in      io.Writer
	out     io.Closer
	answers *bufio.Reader
	stderr  bytes.Buffer
}

func startConversation(t *testing.T) *conversation {
	// The deadline only turns a hang into a failure.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	c := &conversation{Cmd: exec.CommandContext(ctx, "solve", "--dir", t.TempDir(), "--format", "json", "--heuristic", "manhattan")}
	c.Stderr = &c.stderr
	in, inErr := c.StdinPipe()
	out, outErr := c.StdoutPipe()
	if err := errors.Join(inErr, outErr, c.Start()); err != nil {
		t.Fatal(err)
	}
	c.in, c.out, c.answers = in, out, bufio.NewReader(out)
	return c
}

func (c *conversation) ask(t *testing.T, board, moves string) {
	t.Helper()
	fmt.Fprintln(c.in, board)
	if answer, err := c.answers.ReadString('\n'); err != nil || !strings.Contains(answer, `"moves":"`+moves+`"`) {
		t.Fatalf("%s: got %q and error %v", board, answer, err)
	}
}

func TestAnswersComeWhileTheInputIsOpenAndSignalsEndTheWait(t *testing.T) {
	c := startConversation(t)
	c.ask(t, "1 2 3/4 5 6/7 0 8", "R")
	c.ask(t, "1 2 3 4 5 0 7 8 6", "D")
	if runtime.GOOS == "windows" {
		c.Process.Kill()
		c.Wait()
		t.Skip("Windows cannot send Ctrl-C to one process")
	}
	if err := c.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := c.Wait(); c.ProcessState.ExitCode() != 130 || c.stderr.String() != "solve: interrupted\n" {
		t.Errorf("got %v and %q", err, &c.stderr)
	}
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	c := startConversation(t)
	c.ask(t, "1 2 3/4 5 6/7 0 8", "R")
	c.out.Close()
	fmt.Fprintln(c.in, "1 2 3/4 5 6/7 0 8")
	if err := c.Wait(); c.stderr.Len() > 0 || strings.Contains(c.ProcessState.String(), "killed") {
		t.Errorf("got %v and %q", err, &c.stderr)
	}
}
