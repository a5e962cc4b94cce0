package prompt

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// hasMethods reports whether t has its own way of being written or read, so that only trying a value
// shows whether it will do.
func hasMethods(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return walker.Marshals(t) || p.Implements(reflect.TypeFor[json.Unmarshaler]()) || p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// fillOpaque gives v the first value that survives: one of its constants, one like any other of its kind,
// one that it reads from a common kind of text, one that its errors name, or its zero value.
func (s *sample) fillOpaque(v reflect.Value, at place) {
	if s.fillConstant(v, at) {
		return
	}
	made := at.made
	defer func() { at.made, at.isMap, at.binary, at.length = made+1, false, false, 0 }()
	var complaints []string
	try := func(fill func()) bool {
		v.SetZero()
		err := safely(func() error {
			fill()
			return trial(v)
		})
		if err != nil {
			complaints = append(complaints, err.Error())
		}
		return err == nil && !v.IsZero()
	}
	read := func(text string) bool {
		return try(func() {
			if err := json.Unmarshal([]byte(text), v.Addr().Interface()); err != nil {
				complaints = append(complaints, err.Error())
				v.SetZero()
			}
		})
	}
	// An enumeration has few values, and may spell the others as "Level(7)".
	if (v.CanInt() || v.CanUint()) && (try(func() { fillScalar(v, made%2) }) || try(func() { fillScalar(v, 0) })) {
		return
	}
	// Any bytes might pass for raw text.
	isRaw := (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Type().Elem().Kind() == reflect.Uint8
	byKind := func() { s.fillKind(v, at) }
	if !isRaw && try(byKind) || slices.ContainsFunc(commonTexts(at.start+made), read) || isRaw && try(byKind) {
		return
	}
	// A type that checks its values tends to say which it would take.
	hints := hintsIn(complaints)
	if slices.ContainsFunc(hints, func(hint string) bool { return read(strconv.Quote(hint)) }) {
		return
	}
	v.SetZero()
	readable := survives(v)
	if v.Kind() == reflect.Struct && (readable || fillHint(v, hints)) {
		at.wary = true
		s.fillKind(v, at)
	} else if !readable && at.path != "" {
		s.unreadable = append(s.unreadable, at.path)
	}
}

// hintsIn returns the words that some errors quote.
func hintsIn(complaints []string) (hints []string) {
	isQuote := func(r rune) bool { return r == '"' || r == '\'' || r == '`' }
	for part := range strings.FieldsFuncSeq(strings.Join(complaints, " "), isQuote) {
		if !strings.Contains(part, " ") && !slices.Contains(hints, part) {
			hints = append(hints, part)
		}
	}
	return hints
}

// fillHint looks for the member that says which kind of thing a struct is, and for a hint that it takes.
func fillHint(v reflect.Value, hints []string) (ok bool) {
	members, _ := walker.Members(v.Type())
	for _, m := range members {
		for _, hint := range hints {
			field, _ := reach(v, m.Index)
			err := safely(func() error { return json.Unmarshal([]byte(strconv.Quote(hint)), field.Addr().Interface()) })
			if err == nil && survives(v) {
				return true
			}
			v.SetZero()
		}
	}
	return false
}

// commonTexts returns the nth value of each kind that types commonly read, as JSON.
func commonTexts(n int) []string {
	digit := n%9 + 1
	return []string{
		strconv.Quote(word(n)), strconv.Quote(instant(n).Format(time.RFC3339)), strconv.Quote(instant(n).Format(time.DateOnly)),
		strconv.Itoa(digit), fmt.Sprintf(`"%d"`, digit), fmt.Sprintf(`"%ds"`, digit), fmt.Sprintf(`"1.%d.0"`, digit),
		fmt.Sprintf(`"192.0.2.%d"`, digit), fmt.Sprintf(`"192.0.2.%d/32"`, digit), fmt.Sprintf(`"192.0.2.%d:80"`, digit),
		fmt.Sprintf(`"00000000-0000-4000-8000-00000000000%d"`, digit), "true", "[1,2]", "{}",
	}
}

// trial writes v, and reads that text.
func trial(v reflect.Value) error {
	list := reflect.New(reflect.ArrayOf(1, v.Type()))
	list.Elem().Index(0).Set(v)
	text, err := walker.Append(nil, list.Interface(), config.Default)
	if err != nil {
		return err
	}
	return walker.Unmarshal(text, reflect.New(list.Type().Elem()).Interface(), config.Default, nil)
}

func survives(v reflect.Value) bool { return safely(func() error { return trial(v) }) == nil }

// safely returns an error if a method panics, as one may on a value that no program would give it.
func safely(try func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return try()
}

// spelling returns the token of a scalar that survives.
func spelling(v reflect.Value) string {
	payload, _ := walker.Append(nil, v.Addr().Interface(), config.Default)
	_, body, _ := strings.Cut(string(payload), "\n")
	return strings.TrimPrefix(strings.TrimSpace(body), "=")
}
