package wire

import (
	"slices"

	"github.com/gcfgen/gcfgen/internal/column"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/direct"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// Columns learns which columns some structs need, before any is written. A survey shows it one struct,
// and calls no marshaler. Its methods are:
//
//	Row(...uint64)              count the struct, with a [Bit] for each optional member that it has
//	                            and each other one that is nil, 64 to a word
//	Struct(int, *Shape) *Columns   return those for the struct in a member, or nil if none are wanted
//	Comparing() bool            report whether some column may still be constant
type Columns = direct.Columns

// Bit returns that of member i if set is true.
func Bit(i uint, set bool) uint64 {
	var bit uint64
	if set {
		bit = 1
	}
	return bit << (i % column.WordSize)
}

// Compare shows c member i of a struct, and that of the first one.
func Compare[T comparable](c *Columns, i uint, v, first T) {
	if same, bit := &c.Same[i/column.WordSize], uint64(1)<<(i%column.WordSize); *same&bit != 0 && v != first {
		*same ^= bit
	}
}

// CompareTargets is [Compare] for pointers.
func CompareTargets[P ~*T, T comparable](c *Columns, i uint, v, first P) {
	if same, bit := &c.Same[i/column.WordSize], uint64(1)<<(i%column.WordSize); *same&bit != 0 && v != first && (v == nil || first == nil || *v != *first) {
		*same ^= bit
	}
}

// CompareLists is [Compare] for lists of scalars.
func CompareLists[S ~[]E, E comparable](c *Columns, i uint, v, first S) {
	if c.Same.Has(int(i)) && ((v == nil) != (first == nil) || !slices.Equal(v, first)) {
		c.Same.Clear(int(i))
	}
}

// CompareEmpty is [Compare] for other lists, which count as equal only if they are empty.
func CompareEmpty[S ~[]E, E any](c *Columns, i uint, v, first S) {
	if c.Same.Has(int(i)) && ((v == nil) != (first == nil) || len(v) > 0) {
		c.Same.Clear(int(i))
	}
}

// Or returns first, unless it is nil.
func Or[T any](first, v *T) *T {
	if first == nil {
		return v
	}
	return first
}

// FindNil tells a table whether one of its rows is nil. It comes before the survey.
func FindNil[S ~[]P, P ~*T, T any](t *Encoder, rows S) {
	if slices.Contains(rows, nil) {
		direct.NilRow(t)
	}
}

// SurveyMap shows c a member that is a map.
func SurveyMap[M ~map[K]V, K comparable, V any](c *Columns, m M) {
	if len(m) > 0 {
		direct.Loose(c)
	} else if m != nil {
		direct.Pathless(c)
	}
}

// SurveyAny shows c a member whose type is not known until run time.
func SurveyAny(c *Columns, v any) {
	if !govalue.IsScalar(v) {
		direct.Loose(c)
	}
}

// SurveyJSON shows c a member that has a MarshalJSON.
func SurveyJSON(c *Columns) { direct.Unknown(c) }

// SurveyRaw is [SurveyJSON] for bytes, which are likely the JSON itself.
func SurveyRaw[S ~[]byte](c *Columns, raw S) {
	if len(raw) > 0 && raw[0] == '{' {
		direct.Loose(c)
	} else {
		direct.Unknown(c)
	}
}
