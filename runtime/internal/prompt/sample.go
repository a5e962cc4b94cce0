package prompt

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"time"

	"github.com/gcfgen/gcfgen/internal/tag"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// sample is a made-up value, and what making it has shown about its type.
//
// A list or map has two items, or one inside a later row, which shows that counts differ.
// A struct is shown in full where it first occurs on a path, and once more inside itself, in a first row.
// After that it is bare: it has its first member and those that it cannot omit, and empty lists. That ends
// recursion. A type that is still too large is abridged: a struct is then shown in full at one path only,
// and later rows have no lists of rows.
type sample struct {
	descriptions
	value     reflect.Value
	dense     bool // it is for the dense profile
	isGraph   bool
	careful   bool // it lacks the members that their struct does not survive
	abridged  bool
	members   []*member // in the order of the type, the root first
	byPath    map[string]*member
	shownAt   map[reflect.Type]*member // where a struct is in full
	open      map[reflect.Type]int     // how many values of each type are being filled
	writeOnly []string                 // the paths of members that no reply could fill
	values    int
	refused   int // values that their own unmarshaler does not take
}

// mostValues is the size beyond which a sample is abridged.
const mostValues = 200

// member is what is known of the values at one path. A path passes through lists, and has * for the
// names of a map.
type member struct {
	path, name, comment string
	field               string // its key in the descriptions
	role                tag.Role
	rules               []string
	known               string  // a sentence that lists the named constants of its type
	start, made         int     // the number of its first value, which sets neighbouring columns apart; how many it has had
	keys                *member // of a map
	like                *member // where its struct is shown in full
	shown, hasMembers   bool    // in the example
}

// next returns the number of the member's next value.
func (m *member) next() int {
	m.made++
	return m.start + m.made - 1
}

// position is where one value of a member is.
type position struct {
	*member
	bare   bool // inside a struct that is shown bare
	inList bool // at some depth
	later  bool // inside a row that is not the first
	item   bool // of its member's own list
	quoted bool // by the string option
}

// sampleOf makes the fullest sample that is small enough, and a careful one if that does not survive.
func sampleOf(root *govalue.Coder, dense bool) *sample {
	known := descriptions{map[string]string{}, map[string]map[string]any{}}
	newSample := func(abridged, careful bool) *sample {
		s := &sample{descriptions: known, value: reflect.New(root.Type).Elem(), isGraph: root.ToGraph != nil, dense: dense, abridged: abridged, careful: careful}
		s.byPath, s.shownAt, s.open = map[string]*member{}, map[reflect.Type]*member{}, map[reflect.Type]int{}
		s.fill(s.value, position{member: s.memberAt("")})
		return s
	}
	// A type may be met before the one that describes it, so the first sample only collects descriptions.
	newSample(true, false)
	s := newSample(false, false)
	if s.values > mostValues {
		s = newSample(true, false)
	}
	if !survives(s.value) {
		s = newSample(s.abridged, true)
	}
	return s
}

func (s *sample) memberAt(path string) *member {
	if s.byPath[path] == nil {
		// Even, so that the first boolean is true, and an optional one is shown.
		s.byPath[path] = &member{path: path, start: 2 * max(len(s.members)-1, 0)}
		s.members = append(s.members, s.byPath[path])
	}
	return s.byPath[path]
}

func join(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}

func (s *sample) fill(v reflect.Value, at position) {
	t := v.Type()
	s.values++
	if _, met := s.open[t]; !met {
		s.learn(t)
	}
	s.open[t]++
	switch {
	case s.values > mostValues && !s.abridged: // this sample is given up
	case s.isGraph && roleValues[at.role][0] != nil:
		s.fillRole(v, at)
	case t == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(instant(at.next())))
	case t == reflect.TypeFor[time.Duration]():
		at.note(true, "Write %s in nanoseconds.")
		v.SetInt(int64(digit(at.next())) * int64(time.Second))
	case s.fillConstant(v, at):
	case govalue.HasMethods(t):
		s.fillOpaque(v, at)
	default:
		s.fillKind(v, at)
	}
	s.open[t]--
}

func (s *sample) fillKind(v reflect.Value, at position) {
	switch v.Kind() {
	case reflect.Struct:
		s.fillStruct(v, at)
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		s.fillContainer(v, at)
	case reflect.Interface:
		if v.NumMethod() == 0 {
			// One of each kind, or a model would write an object as JSON, and that would be a string.
			n := at.next()
			v.Set(reflect.ValueOf([]any{map[string]any{word(n + 1): word(n)}, word(n)}[n%2]))
			at.note(!s.dense, "Any value may stand for %s, in GCF and never in JSON.")
			at.note(s.dense, "Any value may stand for %s, such as {a=1 b=[x,y]}.")
		}
	default:
		n := at.next()
		fillScalar(v, n)
		if at.path == keysPath && v.Kind() == reflect.String {
			v.SetString("key" + strconv.Itoa(n-at.start))
		}
	}
}

// keysPath stands for the path of the keys of any map.
const keysPath = "(keys)"

func (s *sample) fillContainer(v reflect.Value, at position) {
	t, count := v.Type(), 2
	at.bare = at.bare || t.Name() != "" && s.open[t] > 1
	if !isScalar(t.Elem()) && (at.bare || at.later && s.abridged && t.Kind() != reflect.Pointer) {
		count = 0
	} else if at.later {
		count = 1
	}
	switch t.Kind() {
	case reflect.Pointer:
		if count > 0 {
			v.Set(reflect.New(t.Elem()).Convert(t))
			s.fill(v.Elem(), at)
		}
		return
	case reflect.Map:
		s.fillMap(v, at, count)
		return
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, count, count))
		at.note(govalue.IsBytes(t), "Write %s in base64.")
	default:
		at.note(!at.item, "%s has exactly "+strconv.Itoa(v.Len())+" items.")
		at.note(at.item, "Each list in %s has exactly "+strconv.Itoa(v.Len())+" items.")
	}
	for i := range v.Len() {
		at.later, at.inList, at.item, at.quoted = at.later || i > 0, true, true, false
		s.fill(v.Index(i), at)
	}
}

// fillMap gives each map at a path other keys than the last, so that they do not pass for fixed names.
func (s *sample) fillMap(v reflect.Value, at position, entries int) {
	t, inner := v.Type(), at
	inner.member, inner.item = s.memberAt(join(at.path, "*")), false
	inner.field = at.field
	// The keys are one ahead of the values, so that they differ from values of the same type.
	at.keys = cmp.Or(at.keys, &member{path: keysPath, start: inner.start, made: 1})
	at.note(true, "Choose the names in %s; quote any that is no identifier.")
	at.note(at.inList && !s.dense, "In columns, the names in %s have ~ where a row lacks one.")
	at.note(t.Key().Kind() != reflect.String || govalue.HasMethods(t.Key()), "The names in %s are of the kind shown.")
	v.Set(reflect.MakeMap(t))
	for i := range entries {
		name, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		inner.later = at.later || i > 0
		s.fill(name, position{member: at.keys})
		s.fill(value, inner)
		v.SetMapIndex(name, value)
	}
	at.known = at.keys.known
}

// fillStruct fills each member of v. In a careful sample or an opaque struct, it takes back a value that v does
// not survive, unless an unmarshaler has refused all others too.
func (s *sample) fillStruct(v reflect.Value, at position) {
	t := v.Type()
	switch first := s.shownAt[t]; {
	case at.bare:
	case first == nil:
		s.shownAt[t] = at.member
	case !s.abridged && !at.later && at.inList && s.open[t] == 2: // once more inside itself
		at.like = first
	case s.open[t] > 1, s.abridged && first != at.member:
		at.bare, at.like = true, first
	}
	members, _ := govalue.Members(t)
	for i, m := range members {
		omits := (m.Tag.OmitEmpty || m.Tag.OmitZero) && !m.Tag.Required
		if m.Name == "" || at.bare && omits && i > 0 {
			continue
		}
		field, inner := govalue.Field(v, m.Index), at
		inner.member, inner.item, inner.quoted = s.memberAt(join(at.path, m.Name)), false, m.Tag.String
		inner.name = m.Name
		if !at.bare {
			_, behindPointer := reflect.Zero(t).FieldByIndexErr(m.Index) // such a member is required only beside its neighbours
			inner.note(m.Tag.Required && behindPointer == nil, requiredRule)
			inner.note(omits && !at.inList, "Optional (omit): %s.")
			inner.note(omits && at.inList, "Optional (~ in a cell, else omit): %s.")
			inner.note(!omits && field.Kind() == reflect.Pointer, "Nullable (-): %s.")
			holder, _ := reader.Pointee(t.FieldByIndex(m.Index[:len(m.Index)-1]).Type) // t, or a struct that it embeds
			inner.field = keyOf(holder, at.field) + "." + t.FieldByIndex(m.Index).Name
			inner.comment, inner.role = s.comments[inner.field], m.Tag.Role
		}
		survived, refused := (s.careful || govalue.HasMethods(t)) && survives(v), s.refused
		s.fill(field, inner)
		if survived && refused == s.refused && !survives(v) {
			field.SetZero()
		}
	}
}

// fillScalar gives v the nth value of its kind. Two in a row differ.
func fillScalar(v reflect.Value, n int) {
	switch {
	case v.Type() == reflect.TypeFor[json.Number]():
		v.SetString(strconv.Itoa(digit(n)))
	case v.Kind() == reflect.String:
		v.SetString(word(n))
	case v.Kind() == reflect.Bool:
		v.SetBool(n%2 == 0)
	case v.CanInt(), v.CanUint():
		v.Set(reflect.ValueOf(digit(n)).Convert(v.Type()))
	case v.CanFloat():
		// A fraction takes two more tokens, and the first row has shown one.
		v.SetFloat(float64(digit(n)) + 0.5*float64(1-n%2))
	}
}

// Each of the words is one token, and none could be taken for a value that is meant.
var words = []string{"foo", "bar", "baz", "abc", "xyz", "alpha", "beta", "gamma", "omega", "sigma", "theta"}

func word(n int) string { return words[n%len(words)] }

func digit(n int) int { return n%9 + 1 }

func instant(n int) time.Time { return time.Date(2001, time.February, n%28+1, 15, 4, 5, 0, time.UTC) }

// isScalar reports whether a value of type t is a scalar, or a pointer to one.
func isScalar(t reflect.Type) bool {
	t, _ = reader.Pointee(t)
	return t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String || t.Kind() == reflect.Interface || t == reflect.TypeFor[time.Time]()
}
