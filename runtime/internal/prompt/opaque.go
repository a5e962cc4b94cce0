package prompt

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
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
// one that it reads from a common kind of text, or its zero value.
func (s *sample) fillOpaque(v reflect.Value, at place) {
	if s.fillConstant(v, at) {
		return
	}
	made := at.made
	tries := []func(){func() { s.fillKind(v, at) }}
	for _, text := range commonTexts(at.start + made) {
		tries = append(tries, func() { _ = json.Unmarshal([]byte(text), v.Addr().Interface()) })
	}
	if isSmall := v.CanInt() || v.CanUint(); isSmall {
		// An enumeration has few values, and may spell the others as "Level(7)".
		tries = append([]func(){func() { fillScalar(v, made%2) }, func() { fillScalar(v, 0) }}, tries...)
	} else if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		tries = tries[1:] // any bytes might pass for raw text
	}
	defer func() { at.made, at.isMap, at.binary = made+1, false, false }()
	for _, try := range tries {
		v.SetZero()
		if safely(func() bool { try(); return !v.IsZero() }) && survives(v) {
			return
		}
	}
	v.SetZero()
	if !survives(v) && at.path != "" {
		s.unreadable = append(s.unreadable, at.path)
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

// survives reports whether v can be written, and that text be read.
func survives(v reflect.Value) bool {
	return safely(func() bool {
		list := reflect.Append(reflect.Zero(reflect.SliceOf(reflect.PointerTo(v.Type()))), v.Addr())
		text, err := walker.Append(nil, list.Interface(), config.Default)
		return err == nil && walker.Unmarshal(text, reflect.New(list.Type()).Interface(), config.Default, nil) == nil
	})
}

// safely returns false if a method panics, as one may on a value that no program would give it.
func safely(try func() bool) (ok bool) {
	defer func() { _ = recover() }()
	return try()
}

// spelling returns the token of a scalar that survives.
func spelling(v reflect.Value) string {
	payload, _ := walker.Append(nil, v.Addr().Interface(), config.Default)
	_, body, _ := strings.Cut(string(payload), "\n")
	return strings.TrimPrefix(strings.TrimSpace(body), "=")
}
