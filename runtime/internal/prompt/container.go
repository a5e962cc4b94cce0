package prompt

import (
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

func (s *sample) fillContainer(v reflect.Value, at place) {
	t, rows := v.Type(), 2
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
		v.Set(reflect.MakeMap(t))
		at.isMap = true
		key, inner := place{member: &member{}}, at
		inner.member = s.memberAt(join(at.path, "*"))
		inner.key = at.key
		for i := range rows {
			name, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			inner.later = at.later || i > 0
			s.fill(name, key)
			s.fill(value, inner)
			v.SetMapIndex(name, value)
		}
		at.names = key.choices
		return
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, rows, rows))
		at.binary = at.binary || t.Elem().Kind() == reflect.Uint8 && !walker.Marshals(t.Elem())
	default:
		at.length = v.Len()
	}
	for i := range v.Len() {
		at.later, at.inList, at.quoted = at.later || i > 0, true, false
		s.fill(v.Index(i), at)
	}
}

// isScalar reports whether a value of type t is a scalar, or a pointer to one.
func isScalar(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String || t.Kind() == reflect.Interface || t == reflect.TypeFor[time.Time]()
}
