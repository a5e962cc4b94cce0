package schema

import (
	"go/types"
	"slices"
)

// A type parameter flows into another where a declaration passes it on. In
//
//	type Grow[T any] struct{ Next *Grow[[]T] }
//
// T flows into itself, and grows on the way, so each instance needs a larger one.
type flow struct {
	generic *types.Named
	param   int
	grown   bool
}

// isEndless reports whether t is an instance of a generic type that expands for
// ever. The compiler refuses those, but go/types looks only in a package with no other error.
func isEndless(t types.Type) bool {
	named, ok := t.(*types.Named)
	if !ok {
		return false
	}
	for i := range named.TypeArgs().Len() {
		reached := map[flow]bool{}
		flow{named.Origin(), i, false}.spread(reached)
		if reached[flow{named.Origin(), i, true}] {
			return true
		}
	}
	return false
}

// refuseEndless reports t, once, where the package declares it or else where it is used.
func (b *builder) refuseEndless(t types.Type, at site) *Value {
	if obj := typeName(t); obj.Pkg() == b.unit.Types {
		at = site{pos: t.(*types.Named).Origin().Obj().Pos(), label: obj.Name()}
	}
	b.fault(at, "the generic type expands without end; run go vet and correct it")
	return &Value{Kind: Dynamic, Type: t}
}

// spread adds f to reached, with all that it flows into.
func (f flow) spread(reached map[flow]bool) {
	if reached[f] || f.param >= f.generic.TypeParams().Len() {
		return
	}
	reached[f] = true
	param := f.generic.TypeParams().At(f.param)
	var mentions func(t types.Type) bool
	mentions = func(t types.Type) bool {
		t = types.Unalias(t)
		instance, isNamed := t.(*types.Named)
		found := t == param
		for i, part := range parts(t) {
			if !mentions(part) {
				continue
			}
			found = true
			if isNamed {
				flow{instance.Origin(), i, f.grown || types.Unalias(part) != param}.spread(reached)
			}
		}
		return found
	}
	mentions(f.generic.Underlying())
}

// parts returns the types that are written inside the expression for t.
func parts(t types.Type) (all []types.Type) {
	switch t := t.(type) {
	case *types.Named:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Struct:
		for f := range t.Fields() {
			all = append(all, f.Type())
		}
	case *types.Tuple:
		for v := range t.Variables() {
			all = append(all, v.Type())
		}
	case *types.Interface:
		for m := range t.ExplicitMethods() {
			all = append(all, m.Type())
		}
		return slices.AppendSeq(all, t.EmbeddedTypes())
	case *types.Signature:
		return []types.Type{t.Params(), t.Results()}
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case *types.Pointer, *types.Slice, *types.Array, *types.Chan:
		return []types.Type{elem(t)}
	}
	return all
}

// pointsToItself reports whether t leads, through pointers alone, round in a circle.
func pointsToItself(t types.Type) bool {
	var seen []types.Type
	for !containsType(seen, t) {
		p, ok := t.Underlying().(*types.Pointer)
		if !ok || isEndless(types.Unalias(t)) {
			return false
		}
		seen, t = append(seen, t), p.Elem()
	}
	return true
}

func containsType(all []types.Type, t types.Type) bool {
	return slices.ContainsFunc(all, func(other types.Type) bool { return types.Identical(other, t) })
}
