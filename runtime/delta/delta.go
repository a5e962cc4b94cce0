// Package delta answers a repeated query with only what has changed since the reader's last answer.
//
// Each answer names its content by a hash, the pack root. The reader sends that root with its next
// query, and a [Producer] replies that nothing has changed, with a delta, or with a full payload.
// A [Consumer] takes any of the three, and checks the result against the root.
//
// The value may be of any type. A delta names the rows of its largest list that have changed, if a
// field of theirs is tagged gcf:",key" or [Key] names one, or else the members of a map. It also has
// the members around the list that have changed, and the new order.
//
// The format itself defines deltas for two kinds of value, and those get its payloads. A graph is a
// struct with a field tagged gcf:",symbols". A keyed set is a slice, or a struct whose one field is a
// slice, of structs that hold only scalars and a tagged key. Its delta cannot say a new order, which
// is therefore sent in full. For any other value, the root and the delta are an extension of gcfgen's.
//
// The scalars of a keyed set are strings, numbers, booleans, times, []byte, types with MarshalText,
// and pointers to those. For an interface or a type with MarshalJSON, its value decides. A row is not
// nil, and embeds no pointer. The key and the table are named with letters, digits and underscores,
// and no column's name holds ">", a tab or a line feed. A value that breaks one of these rules gets
// the extension.
package delta

import (
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
)

// Check returns the error that every call of a [Producer] or [Consumer] of T would return, as for a
// graph with wrong tags, or nil.
func Check[T any]() error {
	return new(deltawire.SetupOf(reflect.TypeFor[T](), config.Default)).Check()
}
