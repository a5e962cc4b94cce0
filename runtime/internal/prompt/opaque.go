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
	made := at.made
	defer func() { at.made, at.traits, at.length = made+1, at.traits&^(isMap|binary), 0 }()
	try := func(fill func()) bool {
		v.SetZero()
		fill()
		return !v.IsZero() && survives(v)
	}
	reads := func(text string) bool {
		return try(func() {
			if safely(func() error { return json.Unmarshal([]byte(text), v.Addr().Interface()) }) != nil {
				v.SetZero()
			}
		})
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
	switch readable := survives(v); {
	case readable && v.Kind() == reflect.Struct:
		s.fillStruct(v, at, true)
	case readable: // the zero value will do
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

func survives(v reflect.Value) bool {
	list := reflect.New(reflect.ArrayOf(1, v.Type())).Elem()
	list.Index(0).Set(v)
	text, err := write(list, config.Default)
	return err == nil && read(text, list.Type()) == nil
}

func write(v reflect.Value, c *config.Config) (string, error) {
	var text []byte
	err := safely(func() (err error) {
		text, err = govalue.Append(nil, v.Addr().Interface(), c)
		return err
	})
	return string(text), err
}

func read(text string, t reflect.Type) error {
	return safely(func() error { return govalue.Unmarshal([]byte(text), reflect.New(t).Interface(), config.Default, nil) })
}

// safely returns an error if a method panics, as one may on a value that no program would give it.
func safely(try func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New(fault.Marshaler, "a method of the type panics on a made-up value: %v", cause)
		}
	}()
	return try()
}
