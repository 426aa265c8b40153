package search

import "errors"

// runQuick runs the Quick algorithm.
func (t *task) runQuick() error { return errors.ErrUnsupported }
