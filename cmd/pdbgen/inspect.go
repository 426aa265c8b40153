package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/pdb"
	"taquin/puzzle"
)

// inspection is the subcommand list, stats or verify.
type inspection struct {
	cli.Common
	// histograms shows those of a partition, even if no flag describes one.
	histograms bool
	// verifies reads more than the tables' headers.
	verifies, recompute bool
}

func newInspectCommands() []*cobra.Command {
	verification := &inspection{verifies: true}
	verify := verification.command("verify", "Check the stored tables against their digests")
	verify.Flags().BoolVar(&verification.recompute, "recompute", false, "also build each table anew and compare")
	return []*cobra.Command{
		new(inspection).command("list", "List the stored tables"),
		(&inspection{histograms: true}).command("stats", "Show the histograms of a partition's tables"),
		verify,
	}
}

func (in *inspection) command(use, short string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: in.run}
	in.AddFlags(cmd)
	in.AddRuleFlags(cmd)
	return cmd
}

func (in *inspection) run(cmd *cobra.Command, _ []string) error {
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	if cmd.Flags().Changed("threads") && !in.verifies {
		cli.WarnUnused(cmd, progress, "threads", "on "+cmd.Name())
	}
	store := in.Store(progress)
	records, err := in.choose(cmd, progress, store)
	for i, r := range records {
		if in.verifies && r.err == nil {
			records[i].setFault(store.Verify(cmd.Context(), r.spec, in.recompute))
		}
	}
	if err := errors.Join(err, cmd.Context().Err()); err != nil {
		return err
	}
	if len(records) == 0 {
		progress.Notify("there are no tables in " + store.Dir())
	}
	if err := writeTables(progress.Results(cmd.OutOrStdout()), in.Format, records, in.histograms); err != nil {
		return err
	}
	// Several patterns may share a file, or one fault.
	var faults []error
	for i, r := range records {
		if !slices.ContainsFunc(records[:i], func(other tableRecord) bool { return other.File == r.File || other.err == r.err }) {
			faults = append(faults, r.err)
		}
	}
	return errors.Join(faults...)
}

// choose returns the tables that the flags describe, or else those of the folder.
func (in *inspection) choose(cmd *cobra.Command, progress *cli.Progress, store *pdb.Store) ([]tableRecord, error) {
	if in.histograms || cmd.Flags().Changed("partition") || hasOtherRules(&in.Common) {
		_, set, err := chosenTables(&in.Common)
		if err != nil {
			return nil, err
		}
		return describeSet(store, set), nil
	}
	if cmd.Flags().Changed("goal") {
		cli.WarnUnused(cmd, progress, "goal", "without --partition")
	}
	records, err := describeFolder(store)
	turned := puzzle.Size{Width: in.Size.Height, Height: in.Size.Width}
	return slices.DeleteFunc(records, func(r tableRecord) bool {
		otherSize := r.Size != in.Size.String() && r.Size != turned.String()
		otherKind := cmp.Or(r.Blank, pdb.ZeroAware.String()) != in.Kind.String()
		return cmd.Flags().Changed("size") && otherSize || cmd.Flags().Changed("blank") && otherKind
	}), err
}
