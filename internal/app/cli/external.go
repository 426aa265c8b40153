package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"taquin/internal/heuristic"
	"taquin/internal/heuristic/external"
	"taquin/search"
)

// externals holds the flags that make heuristics of programs.
type externals struct {
	definitions, promises []string

	programs []*external.Program
	supplied []search.BatchHeuristic
}

// AddExternalFlags gives cmd --external and --promise, and has it check --heuristic, which
// may name them. The programs end with the command, whose RunE must already be set.
func (s *Search) AddExternalFlags(cmd *cobra.Command) {
	e := &s.externals
	flags := cmd.Flags()
	flags.StringArrayVar(&e.definitions, "external", nil, "make a heuristic of a program, as `NAME=COMMAND`; may be repeated")
	flags.StringArrayVar(&e.promises, "promise", nil, "vouch for an external heuristic, as `NAME=admissible` or NAME=consistent, so that answers are called optimal")

	Before(cmd, func() error {
		if err := e.read(); err != nil {
			return err
		}
		for _, text := range append(slices.Clip(s.Heuristics), cmp.Or(s.options.Heuristic, search.PDB)) {
			if _, err := (heuristic.Parser{Batches: e.supplied}).Parse(string(text)); err != nil {
				return fmt.Errorf("invalid argument %q for \"--heuristic\" flag: %w", text, err)
			}
		}
		return nil
	})
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		notify := func(message string) { fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", cmd.Root().Name(), message) }
		for _, program := range e.programs {
			// A command's own default limit is no sign of how long the program may take.
			program.Notify = notify
			if flags.Changed("timeout") {
				program.Timeout = s.options.Limits.Timeout
			}
		}
		err := run(cmd, args)
		_, saidAll := errors.AsType[Exit](err)
		for i, program := range e.programs {
			if !program.WasStarted() && err == nil {
				notify(fmt.Sprintf("--external %s has no effect, since no search asked it; name it in --heuristic", e.supplied[i].Name))
			}
			if fault := program.Close(); fault != nil && (err == nil || saidAll) {
				err = fault
			}
		}
		return err
	}
}

func (e *externals) read() error {
	for _, definition := range e.definitions {
		name, command, found := strings.Cut(definition, "=")
		name = strings.TrimSpace(name)
		if !found {
			return fmt.Errorf("--external %q: write NAME=COMMAND, as in net='python3 model.py'", definition)
		}
		program, err := external.New(name, command)
		if err != nil {
			return fmt.Errorf("--external %q: %w", definition, err)
		}
		e.programs = append(e.programs, program)
		e.supplied = append(e.supplied, search.BatchHeuristic{Name: name, Estimate: program.Estimate})
	}
	if err := heuristic.CheckBatches(e.supplied); err != nil {
		return fmt.Errorf("--external: %w", err)
	}
	for _, promise := range e.promises {
		name, property, _ := strings.Cut(promise, "=")
		i := heuristic.FindBatch(e.supplied, strings.TrimSpace(name))
		property, err := ParseChoice(property, []string{"admissible", "consistent"})
		if i < 0 {
			return fmt.Errorf("--promise %q: no --external is called %q", promise, name)
		} else if err != nil {
			return fmt.Errorf("--promise %q: write %s=admissible or %[2]s=consistent", promise, name)
		}
		h := &e.supplied[i]
		h.Admissible, h.Consistent = true, h.Consistent || property == "consistent"
	}
	return nil
}
