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
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

// hasMethods reports whether t has its own way of being written or read, so that only trying a value
// shows whether it will do.
func hasMethods(t reflect.Type) bool { return govalue.Marshals(t) || hasUnmarshaler(t) }

func hasUnmarshaler(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return p.Implements(reflect.TypeFor[json.Unmarshaler]()) || p.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// fillOpaque gives v the first value that survives: one of its constants, one like any other of its kind,
// one that it reads from a common kind of text, or its zero value.
func (s *sample) fillOpaque(v reflect.Value, at place) {
	if s.fillConstant(v, at) {
		return
	}
	made := at.made
	defer func() { at.made, at.isMap, at.binary, at.length = made+1, false, false, 0 }()
	try := func(fill func()) bool {
		v.SetZero()
		return safely(func() error {
			fill()
			return trial(v)
		}) == nil && !v.IsZero()
	}
	read := func(text string) bool {
		return try(func() {
			if json.Unmarshal([]byte(text), v.Addr().Interface()) != nil {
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
	v.SetZero()
	switch readable := survives(v); {
	case readable && v.Kind() == reflect.Struct:
		at.wary = true
		s.fillKind(v, at)
	case readable:
	case (!hasUnmarshaler(v.Type()) || v.Type().Name() == "") && at.path != "":
		// No reply could fill it: it has no unmarshaler, or one that encoding/json does not call.
		s.unreadable = append(s.unreadable, at.path)
	default:
		// Reading the example back fails here, unless the caller leaves the member out.
		s.refused++
		s.fillKind(v, at)
	}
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
	text, err := govalue.Append(nil, list.Interface(), config.Default)
	if err != nil {
		return err
	}
	return govalue.Unmarshal(text, reflect.New(list.Type().Elem()).Interface(), config.Default, nil)
}

func survives(v reflect.Value) bool { return safely(func() error { return trial(v) }) == nil }

// safely returns an error if a method panics, as one may on a value that no program would give it.
func safely(try func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.AsError(fault.New(fault.Marshaler, "a method of the type panics on a made-up value: %v", cause))
		}
	}()
	return try()
}

// spelling returns the token of a scalar that survives.
func spelling(v reflect.Value) string {
	payload, _ := govalue.Append(nil, v.Addr().Interface(), config.Default)
	_, body, _ := strings.Cut(string(payload), "\n")
	return strings.TrimPrefix(strings.TrimSpace(body), "=")
}
