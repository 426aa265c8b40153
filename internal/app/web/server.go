// Package web serves Taquin's page and the routes of package api over HTTP.
// docs/serve.md is its manual.
package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"time"

	"taquin/internal/app/api"

	"golang.org/x/net/netutil"
	"golang.org/x/sync/semaphore"
)

//go:embed page
var embedded embed.FS

const (
	maxConnections = 512
	maxHeaderBytes = 32 << 10
	// maxBodyBytes holds a board and a goal of the largest size several times over.
	maxBodyBytes = 256 << 10
	// transferTime is how long a client may take to send a request or to accept an answer.
	transferTime = 15 * time.Second
)

// Config sets up a [Server].
type Config struct {
	api.Config
	// Hosts are the names to answer to, besides localhost and IP addresses.
	Hosts []string
}

// Server answers the page's requests over HTTP.
type Server struct {
	config      Config
	service     *api.Service
	full, brief turns
	// queueTime is how long a request waits for its turns.
	queueTime time.Duration
	// shutdownTime is how long Serve waits for the last answers. Browsers open
	// connections ahead of need, and it would otherwise wait for those.
	shutdownTime time.Duration
}

// New returns a server that has the tables of config.Goal in memory.
func New(ctx context.Context, config Config) (*Server, error) {
	searches := int64(config.Limits.Searches)
	s := &Server{
		config:  config,
		service: api.New(config.Config),
		full:    turns{semaphore.NewWeighted(searches), config.Limits.Timeout + tableTime},
		brief:   turns{semaphore.NewWeighted(searches), briefTime},

		queueTime:    2 * time.Second,
		shutdownTime: 2 * time.Second,
	}
	if err := s.service.WarmUp(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, path string, handler http.HandlerFunc) {
		mux.Handle(method+" "+path, handler)
		mux.Handle(path, wrongMethod(method))
	}
	handle("GET", "/api/info", func(w http.ResponseWriter, r *http.Request) { newExchange(w, r).send(s.service.Info()) })
	for _, name := range api.Routes() {
		handle("POST", "/api/"+name, s.route(name))
	}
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
	grace, stop := context.WithTimeout(context.WithoutCancel(ctx), s.shutdownTime)
	defer stop()
	err := server.Shutdown(grace)
	if !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}
