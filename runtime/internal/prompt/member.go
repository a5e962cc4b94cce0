package prompt

import (
	"github.com/gcfgen/gcfgen/internal/tag"
)

// member is what is known of the values at one path. A path passes through lists, and has * for the
// names of a map.
type member struct {
	path, name string
	key        string // of its field, in the descriptions
	role       tag.Role
	start      int // the number of its first value, which sets neighbouring columns apart
	made       int // how many values it has been given

	optional, required, nullable     bool
	isMap, binary, dynamic, duration bool
	ofRows                           bool    // it is inside a list, where it may be a column
	keys                             *member // of a map
	typedKeys                        bool    // not every name is one of them
	length                           int     // of an array
	inner                            bool    // that array is an item of the member
	like                             *string // the path at which its struct is shown in full
	comment                          string
	choices, names                   []string // the named constants of its type and of a map's keys, as they are written
	flags                            bool     // the choices add up
}

func (s *sample) memberAt(path string) *member {
	if s.byPath[path] == nil {
		// Even, so that the first boolean is true, and an optional one is shown.
		s.byPath[path] = &member{path: path, start: 2 * max(len(s.members)-1, 0)}
		s.members = append(s.members, s.byPath[path])
	}
	return s.byPath[path]
}

// next returns the number of the member's next value.
func (m *member) next() int {
	m.made++
	return m.start + m.made - 1
}

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}
