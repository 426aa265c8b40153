package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/export"
	"taquin/internal/app/report"
	"taquin/internal/table/tableset"
	"taquin/internal/text"
)

type exportFlags struct {
	common cli.Common
	out    string
}

func newExportCommand() *cobra.Command {
	f := new(exportFlags)
	cmd := &cobra.Command{
		Use:   "export --out DIR",
		Short: "Write a partition's tables for NumPy",
		Long: `Write each table of a partition as an .npy file of plain values, a byte each.
Missing tables are built first. The files lookups.json and starts.npz say where a
board's entry is; docs/data.md explains them, with a lookup in Python.`,
		Example: `  pdbgen export --partition 6-6-3 --out tables`,
		Args:    cobra.NoArgs,
		RunE:    f.run,
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write the files in `DIR`")
	f.common.AddFlags(cmd)
	return cmd
}

type exportRow export.File

func (r exportRow) String() string {
	return fmt.Sprintf("%s: %s entries", text.Printable(r.Path), text.Count(r.Entries))
}

func (f *exportFlags) run(cmd *cobra.Command, _ []string) error {
	if f.out == "" {
		return cli.Usagef("give the folder to write in as --out DIR")
	}
	_, set, err := chosenTables(&f.common)
	if err != nil {
		return err
	}
	// A bad folder is better found before the tables are built.
	if err := os.MkdirAll(f.out, 0o777); err != nil {
		return err
	}
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	tables, err := set.Load(cmd.Context(), f.common.Store(progress), tableset.Always)
	if err != nil {
		return err
	}
	out := report.NewRows(progress.Results(cmd.OutOrStdout()), f.common.Format, "path", "entries")
	return export.Tables(cmd.Context(), f.out, tables, f.common.Threads, func(file export.File) error {
		return cmp.Or(out.Write(exportRow(file)), out.Flush())
	})
}
