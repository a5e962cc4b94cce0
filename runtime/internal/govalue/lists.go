package govalue

import (
	"reflect"
	"slices"
	"strings"
)

// List is a slice in a value that is not inside another.
type List struct {
	Path []string // the names of the members that lead to it
	Type reflect.Type
}

// Lists returns those of v, which is not cyclic. Behind a nil pointer and in an empty map it goes by the type.
func Lists(v any) []List {
	s := listSearch{absent: map[reflect.Type]bool{}}
	s.visit(reflect.ValueOf(v), nil)
	return s.found
}

type listSearch struct {
	found  []List
	absent map[reflect.Type]bool // the types that have been searched without a value
}

func (s *listSearch) visit(v reflect.Value, path []string) {
	if !v.IsValid() || v.Kind() != reflect.Interface && Marshals(v.Type()) {
		return
	}
	switch t, kind := v.Type(), v.Kind(); {
	case kind == reflect.Slice:
		s.found = append(s.found, List{slices.Clone(path), t})
	case kind == reflect.Pointer && v.IsNil():
		s.visitType(t.Elem(), path)
	case kind == reflect.Pointer, kind == reflect.Interface:
		s.visit(v.Elem(), path)
	case kind == reflect.Map && v.Len() == 0:
		s.visitType(t.Elem(), append(path, ""))
	case kind == reflect.Map && t.Key().Kind() == reflect.String:
		for _, key := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) }) {
			s.visit(v.MapIndex(key), append(path, key.String()))
		}
	case kind == reflect.Struct:
		members, _ := membersOf(t) // encoding reports a fault
		for _, m := range members {
			field, err := v.FieldByIndexErr(m.Index)
			switch {
			case err != nil:
				s.visitType(t.FieldByIndex(m.Index).Type, append(path, m.Name))
			case m.Name == "": // its members are those of the struct
				s.visit(field, path)
			default:
				s.visit(field, append(path, m.Name))
			}
		}
	}
}

func (s *listSearch) visitType(t reflect.Type, path []string) {
	if !s.absent[t] {
		s.absent[t] = true
		s.visit(reflect.Zero(t), path)
	}
}
