package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taquin/data"
	"taquin/internal/app/report"
)

// outputOf returns the standard output of a command in this process.
func outputOf(t *testing.T, args ...string) string {
	var out, messages bytes.Buffer
	cmd := newCommand()
	cmd.SilenceUsage = true
	cmd.SetArgs(args)
	cmd.SetOut(&out)
	cmd.SetErr(&messages)
	if err := cmd.ExecuteContext(t.Context()); out.Len() == 0 {
		t.Fatalf("%q: %v\n%s", args, err, &messages)
	}
	return out.String()
}

// questions returns what a text asks, as JSON would give it.
func questions(t *testing.T, text string, options data.Options) (asked []string) {
	options.DefaultGoal = "last"
	for record, err := range data.ReadAndWarn(strings.NewReader(text), options, func(notice *data.Error) { t.Error(notice) }) {
		if err != nil || record.Err != nil {
			t.Fatalf("%v, %v in\n%s", err, record.Err, text)
		}
		asked = append(asked, fmt.Sprintf("%+v", report.Ask("", record.Question)))
	}
	return asked
}

// randomRules returns flags for a 3x2 board, and the same as options.
func randomRules(rng *rand.Rand) (flags []string, options data.Options) {
	goals := []string{"last", "first", "snail", "2 0 1/5 4 3", "1 2 */* * *", "1 2 3/4 * 0", "* * 3/* 0 *", "1 1 2/2 3 0", "1 1 */* * *"}
	options.Goal, options.Size.Width, options.Size.Height = goals[rng.IntN(len(goals))], 3, 2
	flags = []string{"--size", "3x2", "--goal", options.Goal}
	if options.Alike = strings.HasPrefix(options.Goal, "1 1"); options.Alike {
		flags = append(flags, "--alike")
	}
	switch cost := []string{"", "", "mtm", "heavy", "inverse", "3, 1/2, 0.25, 1, 7"}[rng.IntN(6)]; cost {
	case "":
	case "mtm":
		options.Metric, flags = "mtm", append(flags, "--metric", cost)
	default:
		options.Cost, flags = cost, append(flags, "--cost", cost)
	}
	if rng.IntN(3) == 0 {
		options.Lock, flags = "1", append(flags, "--lock", "1")
	}
	return flags, options
}

func TestEveryOutputReadsBackAsItsQuestion(t *testing.T) {
	rng, dir := rand.New(rand.NewPCG(21, 1)), t.TempDir()
	for seed := range 60 {
		flags, options := randomRules(rng)
		scramble := append([]string{"scramble", "--count", "3", "--seed", fmt.Sprint(seed)}, flags...)
		// The bare boards are read under the options, and so owe nothing to what an output says of them.
		var boards []string
		for line := range strings.Lines(outputOf(t, scramble...)) {
			boards = append(boards, strings.TrimSpace(line[:strings.IndexAny(line, "-;\n")]))
		}
		want := questions(t, strings.Join(boards, "\n"), options)
		solve := slices.Concat([]string{"--dir", dir, "--heuristic", "manhattan"}, flags, boards)
		extra := [][]string{{"--all"}, {"--best-moves", "--notation", "numbers"}, {"--max-nodes", "3"}, {"--show"}}[seed%4]
		for _, format := range []string{"text", "json", "csv"} {
			if format != "text" && extra[0] == "--show" {
				extra = nil
			}
			for _, args := range [][]string{scramble, slices.Concat(solve, extra)} {
				output := outputOf(t, append(slices.Clip(args), "--format", format)...)
				if got := questions(t, output, data.Options{}); !slices.Equal(got, want) {
					t.Errorf("%q gives\n%sthat asks\n%q, want\n%q", args, output, got, want)
				}
			}
			if extra == nil {
				extra = []string{"--all"}
			}
		}
	}
}

func TestUsualRulesReadBackWithTheirGoal(t *testing.T) {
	dir := t.TempDir()
	for _, goal := range []string{"last", "first", "2 0 1/5 4 3"} {
		for _, command := range [][]string{{"dataset", "--lengths", "0..3", "--per-length", "2"}, {"scramble", "--length", "7", "--moves", "--notation", "numbers", "--seed", "1"}} {
			args := slices.Concat(command, []string{"--dir", dir, "--size", "3x2", "--goal", goal, "--format"})
			want := questions(t, outputOf(t, append(slices.Clip(args), "json")...), data.Options{Goal: goal})
			for _, format := range []string{"text", "json", "csv"} {
				output := outputOf(t, append(slices.Clip(args), format)...)
				if got := questions(t, output, data.Options{}); !slices.Equal(got, want) || goal == "last" && strings.Contains(output, "->") {
					t.Errorf("%q gives\n%sthat asks\n%q, want\n%q", args, output, got, want)
				}
			}
		}
	}
}
