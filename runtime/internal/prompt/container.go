package prompt

import (
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

func (s *sample) fillContainer(v reflect.Value, at place) {
	t, rows := v.Type(), 2
	if at.later {
		rows = 1
	}
	if !isScalar(t.Elem()) && (at.bare || at.later && s.abridged && t.Kind() != reflect.Pointer) {
		rows = 0
	}
	switch t.Kind() {
	case reflect.Pointer:
		if rows > 0 {
			v.Set(reflect.New(t.Elem()).Convert(t))
			s.fill(v.Elem(), at)
		}
		return
	case reflect.Map:
		s.fillMap(v, at, rows)
		return
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, rows, rows))
		at.binary = at.binary || t.Elem().Kind() == reflect.Uint8 && !govalue.Marshals(t.Elem())
	default:
		at.length, at.inner = v.Len(), at.item
	}
	for i := range v.Len() {
		at.later, at.inList, at.item, at.quoted = at.later || i > 0, true, true, false
		s.fill(v.Index(i), at)
	}
}

// fillMap gives each map at a path other keys than the last, so that they do not pass for fixed names.
func (s *sample) fillMap(v reflect.Value, at place, entries int) {
	t, inner := v.Type(), at
	v.Set(reflect.MakeMap(t))
	inner.member, inner.item = s.memberAt(join(at.path, "*")), false
	inner.key = at.key
	if at.keys == nil {
		// One ahead of the values, so that a key differs from a value of the same type.
		at.keys = &member{start: inner.start, made: 1}
	}
	for i := range entries {
		name, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		inner.later = at.later || i > 0
		s.fill(name, place{member: at.keys, isKey: true})
		s.fill(value, inner)
		v.SetMapIndex(name, value)
	}
	at.isMap, at.names, at.typedKeys = true, at.keys.choices, t.Key().Kind() != reflect.String || hasMethods(t.Key())
}

// isScalar reports whether a value of type t is a scalar, or a pointer to one.
func isScalar(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String || t.Kind() == reflect.Interface || t == reflect.TypeFor[time.Time]()
}
