package fit

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
)

// Rows selects from the rows of a stream, one by one. A name that one row lacks may come in the next, so
// the paths are judged on all of them together.
type Rows struct {
	// For each step, whether some row has excused it, and if not what was first wrong with it.
	excused []bool
	faults  []*fault.Error
}

// Select is the function of that name, but leaves a path that matches nothing to Unmatched.
func (r *Rows) Select(root *record.Level, c *config.Config) (_ *record.Level, release func(), _ *fault.Error) {
	return apply(root, c, r.note)
}

func (r *Rows) note(s *selector) *fault.Error {
	if r.faults == nil {
		r.excused, r.faults = make([]bool, len(s.steps)), make([]*fault.Error, len(s.steps))
	}
	for i := range s.steps {
		switch step := &s.steps[i]; {
		case step.excused():
			r.excused[i], r.faults[i] = true, nil
		case step.wrong() && !r.excused[i] && r.faults[i] == nil:
			r.faults[i] = s.noSuchName(step)
		}
	}
	return nil
}

// Unmatched returns the error for the first path of Fields that has matched nothing in any row.
func (r *Rows) Unmatched() *fault.Error { return cmp.Or(r.faults...) }
