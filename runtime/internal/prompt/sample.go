package prompt

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// sample is a made-up value, and what making it has shown about its type.
//
// A list or map has two items, or one inside a later row, which shows that counts differ.
// A struct is shown in full where it first occurs on a path, and once more inside itself, in a first row.
// After that it is bare: it has its first member and those that it cannot omit, and empty lists. That ends recursion. A type that is still too
// large is abridged: a struct is then shown in full at one path only, and later rows have no lists of rows.
type sample struct {
	value      reflect.Value // a pointer
	members    []*member     // in the order of the type
	unreadable []string      // paths of members that can only be written

	style
	values  int
	refused int // values that their own unmarshaler does not take
	byPath  map[string]*member
	open    []reflect.Type          // the named types that are being filled
	shownAt map[reflect.Type]string // the path at which a struct is in full
	*descriptions
}

type style struct {
	abridged bool
	// careful tries each struct after each member, and takes back a value that it does not survive.
	careful bool
}

// mostValues is the size beyond which a sample is abridged.
const mostValues = 200

// place is where a value is.
type place struct {
	*member
	bare   bool // inside a struct that is shown bare
	inList bool // at some depth
	item   bool // of its member's own list
	isKey  bool // of a map
	quoted bool // by the string option
	wary   bool // this struct is filled as in the careful style
	later  bool // inside a row that is not the first
}

func newSample(t reflect.Type, known *descriptions, how style) *sample {
	s := &sample{value: reflect.New(t), style: how, descriptions: known, byPath: map[string]*member{}, shownAt: map[reflect.Type]string{}}
	s.fill(s.value.Elem(), place{member: s.memberAt("")})
	return s
}

func (s *sample) fill(v reflect.Value, at place) {
	s.values++
	if s.values > mostValues && !s.abridged {
		return
	}
	s.learn(v.Type())
	at.ofRows = at.inList
	switch {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(instant(at.next())))
	case v.Type() == reflect.TypeFor[time.Duration]():
		at.duration = true
		v.SetInt(int64(at.next()%9+1) * int64(time.Second))
	case hasMethods(v.Type()):
		s.fillOpaque(v, at)
	case !s.fillConstant(v, at):
		s.fillKind(v, at)
	}
}

func (s *sample) fillKind(v reflect.Value, at place) {
	t := v.Type()
	switch t.Kind() {
	case reflect.Struct:
		s.fillStruct(v, at)
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		if t.Name() != "" {
			at.bare = at.bare || slices.Contains(s.open, t)
			defer s.enter(t)()
		}
		s.fillContainer(v, at)
	case reflect.Interface:
		if t.NumMethod() == 0 {
			at.dynamic = true
			// One of each kind, or a model would write an object as JSON, and that would be a string.
			n := at.next()
			v.Set(reflect.ValueOf([]any{map[string]any{word(n + 1): word(n)}, word(n)}[n%2]))
		}
	default:
		n := at.next()
		fillScalar(v, n)
		if usual, ok := roleWords()[at.role]; ok && t.Kind() == reflect.String {
			v.SetString(usual[n%2])
		} else if at.isKey && t.Kind() == reflect.String {
			v.SetString("key" + strconv.Itoa(n-at.start))
		}
	}
}

func count(types []reflect.Type, t reflect.Type) (n int) {
	for _, other := range types {
		if other == t {
			n++
		}
	}
	return n
}

func (s *sample) enter(t reflect.Type) (leave func()) {
	s.open = append(s.open, t)
	return func() { s.open = s.open[:len(s.open)-1] }
}

func (s *sample) fillStruct(v reflect.Value, at place) {
	t := v.Type()
	switch first, shown := s.shownAt[t]; {
	case at.bare:
	case !shown:
		s.shownAt[t] = at.path
	case !s.abridged && !at.later && at.inList && count(s.open, t) == 1:
		at.like = &first
	case slices.Contains(s.open, t), s.abridged && first != at.path:
		at.bare, at.like = true, &first
	}
	defer s.enter(t)()
	members, _ := govalue.Members(t)
	for i, m := range members {
		optional := (m.Tag.OmitEmpty || m.Tag.OmitZero) && !m.Tag.Required
		if m.Name == "" || at.bare && optional && i > 0 {
			continue
		}
		field, holder := reach(v, m.Index)
		_, behindPointer := reflect.Zero(t).FieldByIndexErr(m.Index) // such a member is required only beside its neighbours
		inner := at
		inner.member, inner.wary, inner.quoted = s.memberAt(join(at.path, m.Name)), false, m.Tag.String
		inner.name, inner.item = m.Name, false
		if !at.bare {
			inner.optional, inner.required, inner.role = optional, m.Tag.Required && behindPointer == nil, m.Tag.Role
			inner.nullable = field.Kind() == reflect.Pointer && !optional
			inner.key = keyOf(holder, at.key) + "." + holder.Field(m.Index[len(m.Index)-1]).Name
			inner.comment = s.comments[inner.key]
		}
		survived, refused := (s.careful || at.wary) && survives(v), s.refused
		before := reflect.New(field.Type()).Elem()
		before.Set(field)
		s.fill(field, inner)
		if survived && refused == s.refused && !survives(v) {
			field.Set(before)
		}
	}
}

// reach returns a field and the struct that declares it, and makes the embedded structs on the way. As
// for a decoder, their types may be unexported.
func reach(v reflect.Value, index []int) (field reflect.Value, holder reflect.Type) {
	for _, i := range index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v)
		holder, v = v.Type(), v.Field(i)
		v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	}
	return v, holder
}
