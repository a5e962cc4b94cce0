package fit

import (
	"encoding/binary"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

const anyDepth = "**"

// step is one name of one path. The steps of a path follow each other in selector.steps.
type step struct {
	pattern string
	path    string
	list    int // which call of Fields has the path, or dropping
	last    bool
	loose   bool // a wildcard comes before it

	matched bool     // some name fitted it
	unknown bool     // it was looked for where the value shows no names
	scopes  []*scope // where it was looked for among names or in a scalar
}

// dropping is the list of the paths of Without.
const dropping = -1

// scope is what the paths have left to say at some point of a value. All members that are reached by the
// same steps share one, so names are matched once for each shape, and not for each row.
type scope struct {
	steps        []int // those that are looked for among the members here
	partial      bool  // some call of Fields has not selected all of this
	named        bool  // the way here was spelled out, without a wildcard
	seen, passed bool  // see lookAt and passOver
	members      map[*names.Shape][]*scope
	shapes       []*names.Shape // the keys of members, in order
}

// parse splits the paths into steps, and returns the scope of the root.
func (s *selector) parse(c *config.Selection) (*scope, *fault.Error) {
	var first []int
	for list, paths := range slices.Concat([][]string{c.Without}, c.Fields) {
		for _, path := range paths {
			patterns := strings.Split(path, ".")
			if slices.Contains(patterns, "") {
				return nil, fault.New(fault.UnsupportedValue, "the path %s has an empty name; write names joined by dots, such as items.user.login", fault.Excerpt(path))
			}
			first = append(first, len(s.steps))
			loose := false
			for i, pattern := range patterns {
				s.steps = append(s.steps, step{pattern: pattern, path: path, list: list + dropping, last: i == len(patterns)-1, loose: loose})
				loose = loose || strings.Contains(pattern, "*")
			}
		}
	}
	return s.scopeOf(first, true), nil
}

// scopeOf returns the scope at which the given steps are looked for.
func (s *selector) scopeOf(steps []int, named bool) *scope {
	var all []int
	partial := false
	for _, i := range steps {
		all, partial = append(all, i), partial || s.steps[i].list != dropping
		// Any depth includes none.
		for ; s.steps[i].pattern == anyDepth && !s.steps[i].last; i++ {
			s.steps[i].matched, all = true, append(all, i+1)
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	key := strconv.AppendBool(make([]byte, 0, 32), named)
	for _, i := range all {
		key = binary.AppendUvarint(key, uint64(i))
	}
	p := s.scopes[string(key)]
	if p == nil {
		p = &scope{steps: all, partial: partial, named: named, members: make(map[*names.Shape][]*scope)}
		s.scopes[string(key)] = p
	}
	return p
}

// membersOf returns the scope of each member of a shape, or nil for one that is left out.
func (s *selector) membersOf(p *scope, shape *names.Shape) []*scope {
	members, known := p.members[shape]
	if !known {
		members = make([]*scope, len(shape.Names))
		for i, name := range shape.Names {
			members[i] = s.follow(p, name)
		}
		if len(members) > 0 {
			s.lookAt(p)
		}
		p.members[shape], p.shapes = members, append(p.shapes, shape)
	}
	return members
}

// follow returns the scope of a member, or nil if it is left out.
func (s *selector) follow(p *scope, name string) *scope {
	var next []int
	kept, named := true, false
	// The steps of one list are neighbours.
	for rest := p.steps; len(rest) > 0; {
		list, before, whole := s.steps[rest[0]].list, len(next), false
		for ; len(rest) > 0 && s.steps[rest[0]].list == list; rest = rest[1:] {
			for i, pattern := range s.fitting(rest[0], name) {
				whole = whole || s.steps[i].last
				named = named || list != dropping && pattern == name
				if pattern == anyDepth {
					next = append(next, i)
				} else if !s.steps[i].last {
					next = append(next, i+1)
				}
			}
		}
		switch {
		case list == dropping:
			kept = !whole
		case whole:
			next = next[:before]
		case len(next) == before:
			kept = false
		}
	}
	if !kept {
		return nil
	}
	return s.scopeOf(next, named)
}

// fitting yields each step at which a name that starts at the step first can end, with the pattern that
// it fits. A name with dots spans several: in labels.app.kubernetes.io, app.kubernetes.io may be one.
func (s *selector) fitting(first int, name string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		pattern := s.steps[first].pattern
		start, _, dotted := strings.Cut(name, ".")
		spans := dotted && start == pattern
		for last := first; ; last++ {
			if matches(pattern, name) {
				for i := first; i <= last; i++ {
					s.steps[i].matched = true
				}
				if !yield(last, pattern) {
					return
				}
			}
			if !spans || s.steps[last].last || s.steps[last+1].pattern == anyDepth {
				return
			}
			pattern += "." + s.steps[last+1].pattern
		}
	}
}

// matches reports whether a name fits a pattern, in which * stands for any run of characters.
func matches(pattern, name string) bool {
	prefix, pattern, wild := strings.Cut(pattern, "*")
	name, ok := strings.CutPrefix(name, prefix)
	if !wild {
		return ok && name == ""
	}
	for ok {
		part, rest, more := strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(name, part)
		}
		_, name, ok = strings.Cut(name, part)
		pattern = rest
	}
	return false
}
