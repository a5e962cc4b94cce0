package wire

import (
	"github.com/gcfgen/gcfgen/runtime/internal/encode/direct"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// Each of these writes null for a nil slice or map. They are generic so that generated code never has to
// name a type, which it may not be able to.

func length[S ~[]E, E any](s S) direct.Length {
	if s == nil {
		return direct.Nil
	}
	return direct.Length(len(s))
}

// List opens a list of scalars.
func List[S ~[]E, E any](e *Encoder, i int, s S) *Encoder { return direct.List(e, i, length(s), true) }

// Table opens a list of structs of a shape, which are surveyed before they are written.
func Table[S ~[]E, E any](e *Encoder, i int, s S, rows *Shape) *Encoder {
	return direct.Table(e, i, length(s), nil, rows)
}

// PlannedList opens a list of values whose type does not tell their members, such as maps.
func PlannedList[S ~[]E, E any](e *Encoder, i int, s S) *Encoder {
	return direct.Planned(e, i, length(s), nil)
}

// Items opens any other list.
func Items[S ~[]E, E any](e *Encoder, i int, s S) *Encoder {
	return direct.List(e, i, length(s), false)
}

// Map opens an object with the sorted keys of m, and also returns copies of its values in that order.
func Map[M ~map[K]V, K comparable, V any](e *Encoder, i int, m M) ([]V, *Encoder) {
	keys, values := sorted(e, i, m)
	if keys == nil {
		return nil, nil
	}
	return values, direct.Map(e, i, keys)
}

// KeyedTable is [Map] for the elements of a [Table].
func KeyedTable[M ~map[K]V, K comparable, V any](e *Encoder, i int, m M, rows *Shape) ([]V, *Encoder) {
	keys, values := sorted(e, i, m)
	if keys == nil {
		return nil, nil
	}
	return values, direct.Table(e, i, direct.Length(len(values)), keys, rows)
}

// PlannedMap is [Map] for the elements of a [PlannedList].
func PlannedMap[M ~map[K]V, K comparable, V any](e *Encoder, i int, m M) ([]V, *Encoder) {
	keys, values := sorted(e, i, m)
	if keys == nil {
		return nil, nil
	}
	return values, direct.Planned(e, i, direct.Length(len(values)), keys)
}

// sorted returns no keys if it has dealt with m itself.
func sorted[M ~map[K]V, K comparable, V any](e *Encoder, i int, m M) ([]string, []V) {
	if m == nil || !direct.Wants(e) {
		e.Null(i)
		return nil, nil
	}
	w := direct.Keys(e)
	keys, values := govalue.Sort(w, m)
	if keys == nil {
		direct.Fail(e, i, record.Err(w))
	}
	return keys, values
}
