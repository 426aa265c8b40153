package api

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"taquin/internal/app/report"
	"taquin/internal/app/stages"
	"taquin/internal/engine/catalog"
	"taquin/internal/grid/rules"
	"taquin/puzzle"
	"taquin/search"
)

// job is a request on its way to its answer.
type job struct {
	*Service
	client Client
	asked  request

	// read sets these. plan is nil unless the request names stages.
	puzzle.Question
	game *rules.Game
	plan *stages.Plan

	// start sets these.
	ctx     context.Context
	options search.Options
}

// quickTime is the seconds that the quick search takes unasked. It uses all that it is given.
const quickTime = 1

// start chooses the search within the service's limits, and waits for its turn.
func (j *job) start() (err error) {
	r, o := j.asked, &j.options
	*o, err = j.optionsFor(j.Goal, r.Partition)
	if err != nil {
		return err
	}
	if j.game.Kind != 0 && r.Partition != "" {
		return Invalidf("%v", j.game.Kind.Refusal("partition: a choice of tables"))
	}
	if j.game.Kind != 0 || j.plan != nil {
		o.Partition = ""
	}
	o.Rules, o.Algorithm, o.Heuristic, o.Weight, o.Fallback = j.Rules, r.Algorithm, r.Heuristic, r.Weight, r.Fallback
	o.Limits.MaxNodes, o.Limits.MaxDepth = r.MaxNodes, r.MaxDepth
	entry := catalog.Find(r.Algorithm)
	if entry != nil && entry.Anytime {
		r.Timeout = cmp.Or(r.Timeout, quickTime)
	}
	if r.Timeout > 0 && r.Timeout < o.Limits.Timeout.Seconds() {
		o.Limits.Timeout = max(time.Duration(r.Timeout*float64(time.Second)), 1)
	}
	j.ctx, err = j.client.Admit()
	return err
}

// annotated is the commands' JSON object of a result, with further fields after its own.
type annotated struct {
	report.Record
	more map[string]any
}

func (j *job) newAnswer() annotated {
	return annotated{report.Record{ID: "1", Question: j.Question}, map[string]any{}}
}

func (a annotated) MarshalJSON() ([]byte, error) {
	object, err := json.Marshal(a.Record)
	if err != nil || len(a.more) == 0 {
		return object, err
	}
	more, err := json.Marshal(a.more)
	if err != nil {
		return nil, err
	}
	object[len(object)-1] = ','
	return append(object, more[1:]...), nil
}
