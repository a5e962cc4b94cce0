package fit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

// A path of Fields is wrong if one of its names was looked for, and fitted nothing. An empty list, a
// null or an omitted field shows no names, so nothing is looked for there.

// lookAt notes that the steps of p have met names, or a scalar.
func (s *selector) lookAt(p *scope) {
	if !p.seen {
		p.seen = true
		for _, i := range p.steps {
			s.steps[i].scopes = append(s.steps[i].scopes, p)
		}
	}
}

// passOver notes that the steps of p have met something that shows no names.
func (s *selector) passOver(p *scope) {
	if !p.passed {
		p.passed = true
		for _, i := range p.steps {
			s.steps[i].unknown = true
		}
	}
}

// Rows selects from the rows of a stream, one by one. A name that one row lacks may come in the next, so
// the paths are judged on all of them together.
type Rows struct {
	// For each step, whether some row has excused it, and if not what was first wrong with it.
	excused []bool
	faults  []*fault.Error
}

// note judges the steps by one more row.
func (r *Rows) note(s *selector) {
	if r.faults == nil {
		r.excused, r.faults = make([]bool, len(s.steps)), make([]*fault.Error, len(s.steps))
	}
	for i, step := range s.steps {
		switch {
		// After a wildcard, the names of one member say nothing of another that shows none.
		case step.list == dropping || step.matched || step.loose && step.unknown:
			r.excused[i], r.faults[i] = true, nil
		case len(step.scopes) > 0 && !r.excused[i] && r.faults[i] == nil:
			r.faults[i] = s.noSuchName(&step)
		}
	}
}

// Unmatched returns the error for the first path of Fields that has matched nothing in any row.
func (r *Rows) Unmatched() *fault.Error { return cmp.Or(r.faults...) }

func (s *selector) noSuchName(wrong *step) *fault.Error {
	const most = 200
	var offered []string
	for _, p := range wrong.scopes {
		// What the other options leave out is not offered.
		others := s.scopeOf(slices.DeleteFunc(slices.Clone(p.steps), func(i int) bool { return s.steps[i].list == wrong.list }), true)
		for _, shape := range p.shapes {
			for _, name := range shape.Names {
				if len(offered) <= most && !slices.Contains(offered, name) && s.follow(others, name) != nil {
					offered = append(offered, name)
				}
			}
		}
	}
	const problem = "the path %s matches nothing: there is no %s"
	switch path, name := fault.Excerpt(wrong.path), fault.Excerpt(wrong.pattern); {
	case len(offered) == 0:
		return fault.New(fault.UnknownField, problem+"; end the path before it, since the value there has no members", path, name)
	case len(offered) > most:
		offered[most] = "…"
		fallthrough
	default:
		err := fault.New(fault.UnknownField, problem, path, name)
		err.Remedy = "the names at that place are " + strings.Join(offered, ", ")
		return err
	}
}
