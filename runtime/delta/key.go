package delta

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue/walker"
)

// keyAt is a deltawire.KeyFinder.
func (p *Producer[T]) keyAt(way []string) []string {
	if key := p.engine.Config.Delta.Key; key != nil {
		return key
	}
	key := []string{walker.KeyAt(p.form.Type, way)}
	if deltawire.CheckKey(key) != nil {
		return nil // no field has the tag, or a header cannot hold its name
	}
	return key
}

// matchesOf returns what t says of each path of a key. A value cannot say as much: its nil list
// looks like any null, and a part of the key that it lacks may be optional or misspelt.
func matchesOf(t reflect.Type, paths []string) (matches []deltawire.Match) {
	for _, path := range paths {
		matches = append(matches, matchInLists(t, strings.Split(path, "."), nil))
	}
	return matches
}

// matchInLists returns the best match among the rows of the lists and maps that objects lead to from t.
func matchInLists(t reflect.Type, steps []string, within []reflect.Type) deltawire.Match {
	if slices.Contains(within, t) {
		return deltawire.Never
	}
	within, best := append(within, t), deltawire.Never
	switch kind := t.Kind(); {
	case isDynamic(t):
		return deltawire.Maybe
	case kind == reflect.Pointer:
		return matchInLists(t.Elem(), steps, within)
	case kind == reflect.Slice, kind == reflect.Array:
		return matchInRow(t.Elem(), steps, nil)
	case kind == reflect.Map:
		return max(matchInRow(t.Elem(), steps, nil), matchInLists(t.Elem(), steps, within))
	case kind == reflect.Struct:
		members, _ := walker.Members(t)
		for _, m := range members {
			best = max(best, matchInLists(t.FieldByIndex(m.Index).Type, steps, within))
		}
	}
	return best
}

// matchInRow follows a path from t. pointers are those that have led to t, which may form a cycle.
func matchInRow(t reflect.Type, steps []string, pointers []reflect.Type) deltawire.Match {
	best := deltawire.Never
	switch kind := t.Kind(); {
	case kind == reflect.Pointer && !slices.Contains(pointers, t):
		return matchInRow(t.Elem(), steps, append(pointers, t))
	case len(steps) == 0 && (isDynamic(t) || !isContainer(t)):
		return deltawire.Declared
	case len(steps) == 0:
	case isDynamic(t), kind == reflect.Map:
		return deltawire.Maybe
	case kind == reflect.Struct:
		members, _ := walker.Members(t)
		for _, m := range members {
			switch m.Name {
			case steps[0]:
				return matchInRow(t.FieldByIndex(m.Index).Type, steps[1:], nil)
			case "": // the field that holds the rest
				best = deltawire.Maybe
			}
		}
	}
	return best
}

// isDynamic reports whether only a value of t shows what it is written as.
func isDynamic(t reflect.Type) bool {
	return t.Kind() == reflect.Interface || walker.Marshals(t) || walker.HandWritten(t)
}

func isContainer(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.Struct || kind == reflect.Map || kind == reflect.Array || kind == reflect.Slice && t.Elem().Kind() != reflect.Uint8
}
