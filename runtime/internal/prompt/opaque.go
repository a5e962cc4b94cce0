package prompt

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// A type that has its own way of being written or read is opaque: only trying a value shows whether it
// will do. A value "survives" if it can be written, and that text read.

// fillOpaque gives v the first value that survives: one like any other of its kind, one that it reads from a
// common kind of text, or its zero value.
func (s *sample) fillOpaque(v reflect.Value, at position) {
	// The rules of its kind need not hold for what it writes.
	made, rules := at.made, at.rules
	defer func() { at.made, at.rules = made+1, rules }()
	try := func(fill func()) bool {
		v.SetZero()
		fill()
		return !v.IsZero() && survives(v)
	}
	reads := func(text string) bool {
		defer catch(new(error))
		v.SetZero()
		return json.Unmarshal([]byte(text), v.Addr().Interface()) == nil && !v.IsZero() && survives(v)
	}
	// An enumeration has few values, and may spell the others as "Level(7)".
	if (v.CanInt() || v.CanUint()) && (try(func() { fillScalar(v, made%2) }) || try(func() { fillScalar(v, 0) })) {
		return
	}
	// Any bytes might pass for raw text, so they come last.
	isRaw := (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) && v.Type().Elem().Kind() == reflect.Uint8
	byKind := func() { s.fillKind(v, at) }
	if !isRaw && try(byKind) || slices.ContainsFunc(commonTexts(at.start+made), reads) || isRaw && try(byKind) {
		return
	}
	v.SetZero()
	switch {
	case survives(v):
	case (!govalue.Unmarshals(v.Type()) || v.Type().Name() == "") && at.path != "":
		// No reply could fill it: it has no unmarshaler, or one that encoding/json does not call.
		s.writeOnly = append(s.writeOnly, at.path)
	default:
		// Reading the example back fails here, unless the caller leaves the member out.
		s.refused++
		s.fillKind(v, at)
	}
}

// commonTexts returns the nth value of each kind that types commonly read, as JSON.
func commonTexts(n int) []string {
	const kinds = `# "#" "#s" "1.#.0" "192.0.2.#" "192.0.2.#/32" "192.0.2.#:80" "00000000-0000-4000-8000-00000000000#" true [1,2] {}`
	first := []string{strconv.Quote(word(n)), strconv.Quote(instant(n).Format(time.RFC3339)), strconv.Quote(instant(n).Format(time.DateOnly))}
	return append(first, strings.Fields(strings.ReplaceAll(kinds, "#", strconv.Itoa(digit(n))))...)
}

// survives tries v inside a list, where even a graph is a plain value.
func survives(v reflect.Value) bool {
	text, err := write([]any{v.Interface()}, config.Default)
	return err == nil && read(text, reflect.New(reflect.SliceOf(v.Type())).Interface()) == nil
}

func write(v any, c *config.Config) (_ string, err error) {
	defer catch(&err)
	text, err := govalue.Append(nil, v, c)
	return string(text), err
}

func read(text string, target any) (err error) {
	defer catch(&err)
	return govalue.Unmarshal([]byte(text), target, config.Default, nil)
}

// catch is deferred. It makes an error of a panic, as of a method with a value that no program would give it.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fault.New(fault.Marshaler, "a method of the type panics on a made-up value: %v", cause)
	}
}
