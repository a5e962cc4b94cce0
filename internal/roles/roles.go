// Package roles decides whether the key and graph roles in a type's tags make sense, and which
// field plays each. The generator and the reflection walker both use it, so they refuse the same
// types in the same words.
package roles

import (
	"fmt"
	"slices"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// Fault is a reason to refuse a struct.
type Fault struct {
	Field   []int  // the index of the member at fault; nil for the struct as a whole
	Message string // "problem; remedy"
}

func faultf(field []int, format string, args ...any) Fault {
	return Fault{field, fmt.Sprintf(format, args...)}
}

// Key returns the position of the member that is a struct's key, or -1.
func Key(members []fields.Field) int {
	return slices.IndexFunc(members, func(m fields.Field) bool { return m.Tag.Key })
}

// Keyed reports whether a struct has a key.
func Keyed(members []fields.Field) bool { return Key(members) >= 0 }

func has(members []fields.Field, role tag.Role) bool {
	return slices.ContainsFunc(members, func(m fields.Field) bool { return m.Tag.Role == role })
}

// Check returns the faults that a struct's members have wherever it is used, at most one for each.
func Check(members []fields.Field) []Fault {
	var faults []Fault
	for i, m := range members {
		switch role := m.Tag.Role; {
		case m.Tag.Key && Keyed(members[:i]):
			faults = append(faults, faultf(m.Index, "an earlier field is the key already; keep one, or join them in one field"))
		case role != "" && m.Tag.Required:
			faults = append(faults, faultf(m.Index, "the graph profile has its own rules for what a payload must have, so a field with the role %s cannot be required; remove that option", role))
		case role != "" && has(members[:i], role):
			faults = append(faults, faultf(m.Index, "an earlier field has the role %s already; keep one", role))
		case role.Owner() == tag.Graph && !has(members, tag.Symbols):
			faults = append(faults, faultf(m.Index, `the role %s belongs in a graph, and this struct has no symbols; tag a field gcf:",symbols", or remove the role`, role))
		}
	}
	return faults
}
