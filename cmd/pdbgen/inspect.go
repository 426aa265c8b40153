package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/pdb"
)

// inspection is a subcommand that looks at tables.
type inspection struct {
	cli.Common
	// choose returns the tables to show.
	choose     func(*cobra.Command, *pdb.Store) ([]tableInfo, error)
	histograms bool
	// loads says that it reads more than the tables' headers.
	loads bool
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
	if cmd.Flags().Changed("threads") && !in.loads {
		cli.WarnUnused(cmd, progress, "threads", "on "+cmd.Name())
	}
	// Only the histograms are of a default partition.
	if cmd.Flags().Changed("goal") && !cmd.Flags().Changed("partition") && !in.histograms && !hasOtherRules(&in.Common) {
		cli.WarnUnused(cmd, progress, "goal", "without --partition")
	}
	store := in.Store(progress)
	infos, err := in.choose(cmd, store)
	if err != nil {
		return err
	}
	if len(infos) == 0 {
		progress.Notify("there are no tables in " + store.Dir())
	}
	if err := writeTables(progress.Results(cmd.OutOrStdout()), in.Format, infos, in.histograms); err != nil {
		return err
	}
	// Several patterns may share a file, or one fault.
	var faults []error
	for i, info := range infos {
		told := func(other tableInfo) bool { return other.Path == info.Path || other.Err == info.Err }
		if info.Err != nil && !slices.ContainsFunc(infos[:i], told) {
			faults = append(faults, info.Err)
		}
	}
	return errors.Join(faults...)
}

// ofPartition chooses the tables that the flags describe.
func (in *inspection) ofPartition(_ *cobra.Command, store *pdb.Store) ([]tableInfo, error) {
	_, set, err := chosenTables(&in.Common)
	if err != nil {
		return nil, err
	}
	return describeSet(store, set), nil
}

// ofFolder chooses every table, unless a flag describes some.
func (in *inspection) ofFolder(cmd *cobra.Command, store *pdb.Store) ([]tableInfo, error) {
	if cmd.Flags().Changed("partition") || hasOtherRules(&in.Common) {
		return in.ofPartition(cmd, store)
	}
	infos, err := describeFolder(store)
	return slices.DeleteFunc(infos, func(info tableInfo) bool {
		size, wanted := info.Size, in.Size
		otherSize := size.Cells() != wanted.Cells() || size.Width != wanted.Width && size.Width != wanted.Height
		return cmd.Flags().Changed("size") && otherSize || cmd.Flags().Changed("blank") && info.Kind != in.Kind
	}), err
}

func newListCommand() *cobra.Command {
	in := new(inspection)
	in.choose = in.ofFolder
	return in.command("list", "List the stored tables")
}

func newStatsCommand() *cobra.Command {
	in := &inspection{histograms: true}
	in.choose = in.ofPartition
	return in.command("stats", "Show the histograms of a partition's tables")
}

func newVerifyCommand() *cobra.Command {
	in := &inspection{loads: true}
	var recompute bool
	in.choose = func(cmd *cobra.Command, store *pdb.Store) ([]tableInfo, error) {
		infos, err := in.ofFolder(cmd, store)
		for i := range infos {
			if infos[i].Err == nil {
				infos[i].Err = store.Verify(cmd.Context(), infos[i].spec, recompute)
			}
		}
		return infos, errors.Join(err, cmd.Context().Err())
	}
	cmd := in.command("verify", "Check the stored tables against their digests")
	cmd.Flags().BoolVar(&recompute, "recompute", false, "also build each table anew and compare")
	return cmd
}
