package names

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/column"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Members is a shape as a generated encoder needs it, in one profile. A memory.Block of readable bytes
// follows each of its texts, so that they are copied without a branch on their length.
type Members struct {
	Keys    []string
	Leaves  []string // the keys as the last step of a path column, up to the comma after that
	Longest int      // of either
	Header  string   // all keys as columns, to the end of the line
	column.Masks

	Shape       *Shape
	Flattenable bool // every name is
	Declarable  bool // every name can be a column

	dense *Members // in those of the generic profile, the others
}

// Known returns the Members of s, or nil before the first call of MembersOf. It takes no call.
func Known(s *Struct, in scalar.Context) *Members {
	m := s.members.Load()
	if m != nil && in != scalar.Generic {
		return m.dense
	}
	return m
}

// MembersOf makes them. That waits for the first use, so that a generated Struct is static data.
func MembersOf(s *Struct, in scalar.Context) *Members {
	m := makeMembers(s, scalar.Generic)
	m.dense = makeMembers(s, scalar.Dense)
	m.Shape = &Shape{Names: s.Names, Key: s.Key}
	m.dense.Shape = m.Shape
	s.members.Store(m)
	return Known(s, in)
}

func makeMembers(s *Struct, in scalar.Context) *Members {
	m := &Members{Masks: column.MasksOf(s.Names, s.Kinds), Flattenable: true, Declarable: !slices.ContainsFunc(s.Names, HasSeparator)}
	padded := func(text string) string { return (text + strings.Repeat(" ", memory.Block))[:len(text)] }
	for _, name := range s.Names {
		key := string(scalar.AppendKey(nil, name, in))
		leaf := Step(key, in) + PathEnd(in) + ","
		m.Keys, m.Leaves = append(m.Keys, padded(key)), append(m.Leaves, padded(leaf))
		m.Longest, m.Flattenable = max(m.Longest, len(leaf)), m.Flattenable && Flattenable(name)
	}
	m.Header = padded(strings.Join(m.Keys, ",") + "}\n")
	return m
}
