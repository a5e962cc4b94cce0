package narrow

import (
	"encoding/binary"
	"slices"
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

	matched bool     // some name fitted it
	unknown bool     // it was looked for where the value shows no names
	places  []*place // where it was looked for among names or in a scalar
}

// dropping is the list of the paths of Without.
const dropping = -1

// place is what the paths have left to say at some point of a value. All members that are reached by the
// same steps share one, so names are matched once for each shape, and not for each row.
type place struct {
	steps        []int // those that are looked for among the members here
	partial      bool  // some call of Fields has not selected all of this
	named        bool  // the way here was spelled out, without a wildcard
	seen, passed bool  // see lookAt and passOver
	members      map[*names.Shape][]*place
	shapes       []*names.Shape // the keys of members, in order
}

// parse splits the paths into steps, and returns the place of the root.
func (s *selector) parse(c *config.Selection) (*place, *fault.Error) {
	var first []int
	for list, paths := range slices.Concat([][]string{c.Without}, c.Fields) {
		for _, path := range paths {
			patterns := strings.Split(path, ".")
			if slices.Contains(patterns, "") {
				return nil, fault.New(fault.UnsupportedValue, "the path %s has an empty name; write names joined by dots, such as items.user.login", fault.Excerpt(path))
			}
			first = append(first, len(s.steps))
			for i, pattern := range patterns {
				s.steps = append(s.steps, step{pattern: pattern, path: path, list: list + dropping, last: i == len(patterns)-1})
			}
		}
	}
	return s.placeOf(first, true), nil
}

// placeOf returns the place at which the given steps are looked for.
func (s *selector) placeOf(steps []int, named bool) *place {
	p := &place{named: named}
	for _, i := range steps {
		p.steps, p.partial = append(p.steps, i), p.partial || s.steps[i].list != dropping
		// Any depth includes none.
		for ; s.steps[i].pattern == anyDepth && !s.steps[i].last; i++ {
			s.steps[i].matched, p.steps = true, append(p.steps, i+1)
		}
	}
	slices.Sort(p.steps)
	p.steps = slices.Compact(p.steps)
	key := []byte{0}
	if named {
		key[0] = 1
	}
	for _, i := range p.steps {
		key = binary.AppendUvarint(key, uint64(i))
	}
	if known := s.places[string(key)]; known != nil {
		return known
	}
	s.places[string(key)], p.members = p, make(map[*names.Shape][]*place)
	return p
}

// membersOf returns the place of each member of a shape, or nil for one that is left out.
func (s *selector) membersOf(p *place, shape *names.Shape) []*place {
	members, known := p.members[shape]
	if !known {
		members = make([]*place, len(shape.Names))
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

// follow returns the place of a member, or nil if it is left out.
func (s *selector) follow(p *place, name string) *place {
	var next []int
	kept, named := true, false
	// The steps of one list are neighbours.
	for rest := p.steps; len(rest) > 0; {
		list, before, whole := s.steps[rest[0]].list, len(next), false
		for ; len(rest) > 0 && s.steps[rest[0]].list == list; rest = rest[1:] {
			step := &s.steps[rest[0]]
			if !matches(step.pattern, name) {
				continue
			}
			step.matched, whole = true, whole || step.last
			named = named || list != dropping && step.pattern == name
			if step.pattern == anyDepth {
				next = append(next, rest[0])
			} else if !step.last {
				next = append(next, rest[0]+1)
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
	return s.placeOf(next, named)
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
