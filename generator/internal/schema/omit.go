package schema

import (
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/gcfgen/gcfgen/internal/tag"
)

// maxParts bounds the condition for a struct that is tested field by field. Levels
// that each hold two of the next would double it each time.
const maxParts = 500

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
	if name := b.varyingPart(t, new(typeutil.Map)); name != "" {
		return nil, b.show(t) + " has omitzero, and its part " + name + " differs between builds"
	}
	budget := maxParts
	tests, ok := b.notZero(t, "", &budget)
	if budget < 0 {
		return nil, b.show(t) + " has omitzero, but neither IsZero nor ==, and too many fields to test one by one"
	}
	if !ok {
		return nil, b.show(t) + " has omitzero, but neither IsZero nor =="
	}
	return []Condition{tests}, ""
}

func notEmpty(t types.Type) []Condition {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if _, ok := scalar(t); ok {
			return []Condition{{{Op: basicOp(t)}}}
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

// varyingPart names a type inside a value of type t that builds declare differently, or
// returns "". A test that suits one declaration may not compile for another.
func (b *builder) varyingPart(t types.Type, seen *typeutil.Map) string {
	if obj := typeName(t); obj != nil && b.unit.Varies(obj) {
		return obj.Name()
	}
	if alias, ok := t.(*types.Alias); ok {
		return b.varyingPart(alias.Rhs(), seen)
	}
	if seen.At(t) != nil {
		return ""
	}
	seen.Set(t, true)
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		for _, part := range parts(u) {
			if name := b.varyingPart(part, seen); name != "" {
				return name
			}
		}
	}
	return ""
}

// notZero fails if generated code cannot test some part, or if the parts use up the budget.
func (b *builder) notZero(t types.Type, part string, budget *int) (Condition, bool) {
	*budget--
	if *budget < 0 {
		return nil, false
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return Condition{{basicOp(t), part}}, u.Kind() != types.Invalid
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
			tests, ok := b.notZero(f.Type(), part+"."+f.Name(), budget)
			if !ok || !b.canSelect(f) {
				return nil, false
			}
			all = append(all, tests...)
		}
		return all, true
	}
	return Condition{{NotNil, part}}, true
}

func basicOp(t types.Type) Op {
	switch u := t.Underlying().(*types.Basic); {
	case u.Info()&types.IsBoolean != 0:
		if types.Identical(t, u) {
			return IsTrue
		}
		// && and || do not mix a named boolean with others.
		return NotDefault
	case u.Info()&types.IsString != 0:
		return NotBlank
	case u.Kind() == types.UnsafePointer:
		return NotNil
	}
	return NotNought
}
