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

// addExternalFlags gives cmd --external and --promise, and has it check --heuristic, which
// may name them. The programs end with the command, whose RunE must already be set.
func (s *Search) addExternalFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&s.definitions, "external", nil, "make a heuristic of a program, as `NAME=COMMAND`; may be repeated")
	flags.StringArrayVar(&s.promises, "promise", nil, "vouch for an external heuristic, as `NAME=admissible` or NAME=consistent, so that answers are called optimal")

	Before(cmd, func() error {
		if err := s.readExternals(); err != nil {
			return err
		}
		for _, text := range append(slices.Clip(s.Heuristics), cmp.Or(s.options.Heuristic, search.PDB)) {
			if _, err := (heuristic.Parser{Batches: s.options.Supplied}).Parse(string(text)); err != nil {
				return fmt.Errorf("invalid argument %q for \"--heuristic\" flag: %w", text, err)
			}
		}
		return nil
	})
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		notify := func(message string) { fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", cmd.Root().Name(), message) }
		for _, program := range s.programs {
			// A command's own default limit is no sign of how long the program may take.
			program.Notify = notify
			if flags.Changed("timeout") {
				program.Timeout = s.options.Limits.Timeout
			}
		}
		err := run(cmd, args)
		_, saidAll := errors.AsType[Exit](err)
		for i, program := range s.programs {
			if !program.WasStarted() && (err == nil || err == ExitLimit) {
				notify(fmt.Sprintf("--external %s has no effect, since no search asked it; name it in --heuristic", s.options.Supplied[i].Name))
			}
			fault := program.Close()
			if fault != nil && (err == nil || saidAll) {
				err = fault
			}
		}
		return err
	}
}

func (s *Search) readExternals() error {
	for _, definition := range s.definitions {
		name, command, found := strings.Cut(definition, "=")
		name = strings.TrimSpace(name)
		if !found {
			return fmt.Errorf("--external %q: write NAME=COMMAND, as in net='python3 model.py'", definition)
		}
		program, err := external.New(name, command)
		if err != nil {
			return fmt.Errorf("--external %q: %w", definition, err)
		}
		s.programs = append(s.programs, program)
		s.options.Supplied = append(s.options.Supplied, search.BatchHeuristic{Name: name, Estimate: program.Estimate})
	}
	if err := heuristic.CheckBatches(s.options.Supplied); err != nil {
		return fmt.Errorf("--external: %w", err)
	}
	for _, promise := range s.promises {
		name, property, _ := strings.Cut(promise, "=")
		i := heuristic.FindBatch(s.options.Supplied, strings.TrimSpace(name))
		property, err := ParseChoice(property, []string{"admissible", "consistent"})
		if i < 0 {
			return fmt.Errorf("--promise %q: no --external is called %q", promise, name)
		} else if err != nil {
			return fmt.Errorf("--promise %q: write %s=admissible or %[2]s=consistent", promise, name)
		}
		h := &s.options.Supplied[i]
		h.Admissible, h.Consistent = true, h.Consistent || property == "consistent"
	}
	return nil
}
