package schema

import (
	"go/types"

	"github.com/gcfgen/gcfgen/internal/tag"
)

// keep returns when a field of type t is written, or why only reflection can tell.
func (b *builder) keep(t types.Type, options tag.Tag) (all []Condition, obstacle string) {
	if options.OmitEmpty {
		all = notEmpty(t)
	}
	if !options.OmitZero {
		return all, ""
	}
	_, isPointer := t.Underlying().(*types.Pointer)
	switch {
	case types.IsInterface(t) && has(t, zeroMethod):
		// It may hold a nil pointer, on which IsZero must not be called.
		return nil, b.show(t) + " has omitzero, and is an interface with IsZero"
	case isPointer && has(t, zeroMethod):
		return []Condition{{{Op: NotNil}}, {{Op: NotIsZero}}}, ""
	case has(types.NewPointer(t), zeroMethod):
		return append(all, Condition{{Op: NotIsZero}}), ""
	case len(all) > 0:
		// What is not empty is not zero, and an array of no elements is both.
		return all, ""
	}
	tests, ok := b.notZero(t, "")
	if !ok {
		return nil, b.show(t) + " has omitzero, but neither IsZero nor =="
	}
	return []Condition{tests}, ""
}

func notEmpty(t types.Type) []Condition {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if _, ok := scalar(t); ok {
			return []Condition{{{Op: basicOp(u)}}}
		}
	case *types.Pointer, *types.Interface:
		return []Condition{{{Op: NotNil}}}
	case *types.Slice, *types.Map:
		return []Condition{{{Op: HasLength}}}
	case *types.Array:
		if u.Len() == 0 {
			return []Condition{nil}
		}
	}
	return nil
}

func (b *builder) notZero(t types.Type, part string) (Condition, bool) {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return Condition{{basicOp(u), part}}, u.Kind() != types.Invalid
	case *types.Array:
		return Condition{{NotDefault, part}}, types.Comparable(t)
	case *types.Struct:
		if types.Comparable(t) {
			return Condition{{NotDefault, part}}, true
		}
		var all Condition
		for f := range u.Fields() {
			if f.Name() == "_" {
				continue
			}
			tests, ok := b.notZero(f.Type(), part+"."+f.Name())
			if !ok || !b.canSelect(f) {
				return nil, false
			}
			all = append(all, tests...)
		}
		return all, true
	}
	return Condition{{NotNil, part}}, true
}

func basicOp(t *types.Basic) Op {
	switch {
	case t.Info()&types.IsBoolean != 0:
		return IsTrue
	case t.Info()&types.IsString != 0:
		return NotBlank
	case t.Kind() == types.UnsafePointer:
		return NotNil
	}
	return NotNought
}
