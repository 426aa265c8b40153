// Package web serves Taquin's page and the JSON routes behind it. docs/serve.md is its manual.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"
	"golang.org/x/sync/semaphore"

	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

//go:embed page
var embedded embed.FS

// Config sets up a [Server]. All but Partition, Kind and Hosts are required.
type Config struct {
	Store   *pdb.Store
	Threads int
	// Goal is where the page starts, and the goal of requests of its size that name none.
	Goal puzzle.Board
	// Partition, if set, is the default for Goal.
	Partition string
	Kind      pdb.Kind
	// Hosts are the names to answer to, besides localhost and IP addresses.
	Hosts  []string
	Limits Limits
	// Notify receives what the server's owner should know, such as a damaged table.
	Notify func(message string)
}

// Server answers the page's requests, all with one solver.
type Server struct {
	config Config
	solver *search.Solver
	slots  *semaphore.Weighted
}

// New returns a server that has the tables of config.Goal in memory.
func New(ctx context.Context, config Config) (*Server, error) {
	s := &Server{
		config: config,
		solver: search.NewSolver(search.Config{Threads: config.Threads, Tables: config.Store, NoBuild: true, Notify: config.Notify}),
		slots:  semaphore.NewWeighted(int64(config.Limits.Searches)),
	}
	options, err := s.options(config.Goal, "")
	if err == nil {
		err = s.warmUp(ctx, config.Goal, options)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, path string, handler http.Handler) {
		mux.Handle(method+" "+path, handler)
		mux.Handle(path, wrongMethod(method))
	}
	handle("GET", "/api/info", http.HandlerFunc(s.info))
	handle("POST", "/api/board", route(s, s.board))
	handle("POST", "/api/scramble", route(s, s.scramble))
	handle("POST", "/api/solve", route(s, s.solve))
	handle("POST", "/api/hint", route(s, s.hint))
	handle("POST", "/api/explain", route(s, s.explain))
	handle("POST", "/api/compare", route(s, s.compare))
	handle("POST", "/api/trace", route(s, s.trace))
	mux.HandleFunc("/api/", unknownRoute)

	page, _ := fs.Sub(embedded, "page") // it fails only for a malformed name
	mux.Handle("/", http.FileServerFS(page))
	return s.guard(mux)
}

// Serve answers requests until ctx ends. It then cancels the searches, lets
// their clients know, and closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	requests, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cancel(nil)
	server := &http.Server{
		Handler:        s.handler(),
		BaseContext:    func(net.Listener) context.Context { return requests },
		ReadTimeout:    transferTime,
		WriteTimeout:   transferTime,
		IdleTimeout:    transferTime,
		MaxHeaderBytes: maxHeaderBytes,
	}
	// Shutdown misses a listener that server.Serve has not yet taken up.
	defer listener.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	cancel(errShuttingDown)
	// Browsers open connections ahead of need, and Shutdown would wait for those.
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer stop()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
