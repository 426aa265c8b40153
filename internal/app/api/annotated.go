package api

import (
	"encoding/json"

	"taquin/internal/app/report"
)

// annotated is the commands' JSON object of a result, with further fields after its own.
type annotated struct {
	record report.Record
	more   map[string]any
}

func (a annotated) MarshalJSON() ([]byte, error) {
	object, err := json.Marshal(a.record)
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
