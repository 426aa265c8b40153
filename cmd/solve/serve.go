package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"runtime"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/api"
	"taquin/internal/app/cli"
	"taquin/internal/app/web"
)

type serveCommand struct {
	command
	addr   string
	hosts  []string
	limits api.Limits
}

func newServeCommand() *cobra.Command {
	f := &serveCommand{limits: api.Limits{Searches: min(max(runtime.GOMAXPROCS(0), 4), 8), Timeout: time.Minute}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a page to set up, solve and play boards",
		Long: `Serve a page on which to set up a board, solve it, watch the solution and play
by hand, and the JSON routes behind that page. Ctrl-C stops the server.

--size and --goal say where the page starts. The server uses the tables that
pdbgen has stored, and otherwise small ones that it makes in memory.`,
		Example: `  solve serve
  solve serve --addr 127.0.0.1:9000 --size 3x3 --goal snail`,
		Args: cobra.NoArgs,
		RunE: f.runs(f.run),
	}
	flags := cmd.Flags()
	flags.StringVar(&f.addr, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 takes a free one")
	flags.StringSliceVar(&f.hosts, "allow-host", nil, "answer to this `NAME` too, besides localhost and IP addresses")
	cli.Flag(cmd, &f.limits.Searches, "max-searches", cli.Between(1, 1024), "run at most `N` long searches at once")
	cli.Flag(cmd, &f.limits.Timeout, "timeout", parseServerTimeout, "stop a search after `TIME`")
	cli.Flag(cmd, &f.limits.Memory, "max-memory", cli.Positive(cli.ParseBytes), "stop a search whose nodes take `SIZE` (default 256MB)")
	f.limits.Memory = 256e6
	f.common.AddFlags(cmd)
	_ = flags.MarkHidden("format") // it fails only for a missing flag
	return cmd
}

// A server's limits cannot be the 0 that means "no limit" elsewhere.
func parseServerTimeout(text string) (time.Duration, error) {
	timeout, err := cli.ParseDuration(text)
	if err != nil || timeout == 0 || timeout > 1000*time.Hour {
		return 0, errors.New("it must be a time above 0 and up to 1000h, such as 30s")
	}
	return timeout, nil
}

func (f *serveCommand) run(ctx context.Context, _ []string) error {
	goal, err := f.common.SoleGoal(f.cmd)
	if err != nil {
		return err
	}
	f.warnIfGiven("on a server", "format")
	host, _, err := net.SplitHostPort(f.addr)
	if err != nil {
		return cli.Usagef("--addr: %q is not of the form HOST:PORT, such as 127.0.0.1:8080", f.addr)
	}
	listener, err := net.Listen("tcp", f.addr)
	if err != nil {
		return fmt.Errorf("%w; --addr chooses another address", err)
	}
	defer listener.Close()
	if host != "" {
		f.hosts = append(f.hosts, host)
	}

	server, err := web.New(ctx, web.Config{Hosts: f.hosts, Config: api.Config{
		Store: f.store, Threads: f.common.Threads,
		Goal: goal, Partition: f.common.Partition, Kind: f.common.Kind,
		Limits: f.limits, Notify: f.progress.Notify,
	}})
	if err != nil {
		return err
	}
	bound := listener.Addr().(*net.TCPAddr)
	if !bound.IP.IsLoopback() {
		f.warn("other machines can reach this address, and the server asks for no password")
	}
	if bound.IP.IsUnspecified() {
		host = "localhost"
	}
	fmt.Fprintf(f.out, "Taquin is at http://%s/\n", net.JoinHostPort(host, strconv.Itoa(bound.Port)))
	return server.Serve(ctx, listener)
}
