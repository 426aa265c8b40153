// Pdbgen builds and inspects pattern databases. docs/pdbgen.md is its manual.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
)

func main() { os.Exit(cli.Main(newCommand())) }

func newCommand() *cobra.Command {
	root := newBuildCommand()
	root.AddCommand(newInspectCommands()...)
	root.AddCommand(newTuneCommand(), newExportCommand())
	return root
}
