// Package cli holds what Taquin's commands share: flags, exit statuses, signals and progress.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"taquin/internal/invalid"
	"taquin/internal/text"
	"taquin/internal/version"
	"taquin/internal/wholefile"
)

// Main runs a command and returns its exit status. Ctrl-C, SIGTERM and SIGHUP cancel
// the command's context, and a second Ctrl-C or SIGTERM ends the process at once.
func Main(root *cobra.Command) int {
	delayFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	// Listening would undo nohup. A closing terminal may hang up twice, through its
	// shell and through the system, so this signal is caught to the end.
	if !signal.Ignored(syscall.SIGHUP) {
		var stopHangUps context.CancelFunc
		ctx, stopHangUps = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stopHangUps()
	}

	root.Version = version.String()
	root.SilenceErrors, root.SilenceUsage = true, true
	ran := false
	noteRun(root, &ran)
	cmd, err := root.ExecuteContextC(ctx)

	status, silent := errors.AsType[Exit](err)
	_, isRefusal := errors.AsType[*wholefile.Refusal](err)
	switch {
	case err == nil || silent || isClosedPipe(err):
		return int(status)
	case !ran:
		status, err = ExitUsage, fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		status, err = ExitInterrupted, errors.New("interrupted")
	case isRefusal || errors.Is(err, invalid.Err):
		status = ExitUsage
	default:
		status = ExitFailure
	}
	fmt.Fprintf(root.ErrOrStderr(), "%s: %s\n", root.Name(), text.PrintableLines(err.Error()))
	return int(status)
}

// delayFirstCollection lets the heap grow to 16 MB, not 4, before garbage is first
// collected. A run of a few milliseconds then has no collection at all.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
		runtime.AddCleanup(new(*int), func(struct{}) { CollectAsUsual() }, struct{}{})
	}
}

// CollectAsUsual ends the delay of the first collection. A long run gains nothing by it, and would keep the memory.
func CollectAsUsual() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(100)
	}
}

// noteRun tells cobra's own errors, which all concern usage, from the command's.
// It also keeps every command from appending to its own input, and from dropping a flag.
func noteRun(cmd *cobra.Command, ran *bool) {
	if cmd.RunE != nil {
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*ran = true
			if err := checkStreams(cmd); err != nil {
				return err
			}
			return run(cmd, args)
		}
	}
	heedFlags(cmd)
	for _, sub := range cmd.Commands() {
		noteRun(sub, ran)
	}
}

// Before adds a step that follows the parsing of a command's flags. Its error is one of usage.
func Before(cmd *cobra.Command, step func() error) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		err := step()
		if err != nil || earlier == nil {
			return err
		}
		return earlier(cmd, args)
	}
}

// isClosedPipe recognises `solve | head` on Windows. Elsewhere SIGPIPE ends the process quietly.
func isClosedPipe(err error) bool {
	const errorNoData = syscall.Errno(232)
	return runtime.GOOS == "windows" && errors.Is(err, errorNoData)
}
