// Package api answers the page's requests, from JSON to JSON. It knows nothing of how
// they travel: package web brings them over HTTP, and package browser within a browser.
// docs/serve.md describes the routes.
package api

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"taquin/pdb"
	"taquin/puzzle"
	"taquin/search"
)

// Config sets up a [Service]. Store, Goal, Limits and Notify are required.
type Config struct {
	Store   *pdb.Store
	Threads int
	// Goal is where the page starts, and the goal of requests of its size that name none.
	Goal puzzle.Board
	// Partition, if set, is the default for Goal.
	Partition string
	Kind      pdb.Kind
	// BuildMemory, if above 0, lets requests build and store tables that take up to this many
	// bytes. Otherwise they use stored tables, or small ones that are made in memory.
	BuildMemory int64
	// CancelLoads is as in search.Config. A browser needs it, as work there gives way only through its request's context.
	CancelLoads bool
	Limits      Limits
	// Notify receives what the owner should know, such as a damaged table.
	Notify func(message string)
}

// Limits bound what requests can spend. Each must be above 0.
type Limits struct {
	// Searches is how many long searches a [Client] admits at once.
	Searches int
	// Timeout is the longest that one request may search.
	Timeout time.Duration
	// Memory is the most bytes of nodes that one search may store.
	Memory int64
}

// Client is the sender of one request.
type Client interface {
	// Admit is called once a request is found sound, if it needs tables or a search.
	// It may wait, and returns the context of that work.
	Admit() (context.Context, error)
	// Stream says that lines of progress may come before the answer, and returns what sends one.
	Stream() (send func(line any))
}

// Service answers requests, all with one solver. It is safe for concurrent use.
type Service struct {
	config Config
	solver *search.Solver
}

// New returns a service. It loads no tables.
func New(config Config) *Service {
	solver := search.NewSolver(search.Config{Threads: config.Threads, Tables: config.Store, NoBuild: config.BuildMemory == 0, CancelLoads: config.CancelLoads, Notify: config.Notify})
	return &Service{config, solver}
}

// route is what answers a request, and the fields that it takes beside those of a board.
type route struct {
	answer func(*job) (any, error)
	fields string
}

const (
	boardFields  = "board size layout goal default_goal metric cost alike lock rules "
	limitFields  = "partition timeout max_nodes "
	searchFields = limitFields + "algorithm heuristic weight max_depth "
)

var routes = map[string]route{
	"board":    {(*job).describe, ""},
	"scramble": {(*job).scramble, "length seed"},
	"solve":    {(*job).solve, searchFields + "fallback stages progress"},
	"hint":     {(*job).hint, limitFields + "fallback stages"},
	"check":    {(*job).check, limitFields + "moves notation stages"},
	"explain":  {(*job).explain, "partition"},
	"compare":  {(*job).compare, limitFields + "algorithms heuristics progress"},
	"trace":    {(*job).trace, searchFields},
}

// Routes lists the routes that [Service.Answer] takes.
func Routes() []string { return slices.Sorted(maps.Keys(routes)) }

// Answer returns the last line of a request's answer. A request changes nothing but
// the tables at hand, so it can be repeated. [RefusalOf] says which errors a client caused.
func (s *Service) Answer(client Client, name string, body []byte) (any, error) {
	route, known := routes[name]
	if !known {
		return nil, Invalidf("there is no route %q", name)
	}
	j := &job{Service: s, client: client}
	if err := j.asked.decode(body, strings.Fields(boardFields+route.fields)); err != nil {
		return nil, err
	}
	// A scramble needs a board only to tell which tiles are alike.
	if err := j.read(name != "scramble" || j.asked.Board != ""); err != nil {
		return nil, err
	}
	return route.answer(j)
}
