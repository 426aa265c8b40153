package web

import (
	"cmp"
	"net/http"

	"taquin/internal/version"
	"taquin/puzzle"
	"taquin/search"
)

type serverInfo struct {
	Version    string             `json:"version"`
	Size       string             `json:"size"`
	Goal       string             `json:"goal"`
	Algorithms []search.Algorithm `json:"algorithms"`
	Informed   []search.Algorithm `json:"informed"`
	Heuristics []search.Heuristic `json:"heuristics"`
	Timeout    float64            `json:"timeout"`
	Searches   int                `json:"max_searches"`
	Memory     int64              `json:"max_memory"`
}

func (s *Server) info(w http.ResponseWriter, r *http.Request) {
	goal, limits := s.config.Goal, s.config.Limits
	info := serverInfo{
		Version: version.String(), Size: goal.Size().String(), Goal: cmp.Or(puzzle.GoalName(goal), goal.String()),
		Algorithms: search.Algorithms(), Heuristics: search.Heuristics(),
		Timeout: limits.Timeout.Seconds(), Searches: limits.Searches, Memory: limits.Memory,
	}
	for _, algorithm := range info.Algorithms {
		if algorithm.Informed() && algorithm != search.Quick {
			info.Informed = append(info.Informed, algorithm)
		}
	}
	newExchange(w, r).send(info)
}
