package search

import "errors"

// runGeneral runs the chosen algorithm over t.evaluator.
func (t *task) runGeneral() error { return errors.ErrUnsupported }
