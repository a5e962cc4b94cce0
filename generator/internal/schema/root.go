package schema

import (
	"go/types"
	"slices"
)

// selectable reports whether a type can take the generated methods, and if not, says why.
func (b *builder) selectable(obj *types.TypeName) bool {
	at := site{pos: obj.Pos(), label: obj.Name()}
	methods := Methods
	if b.unit.Described(obj) {
		methods = append(slices.Clip(methods), DescribeMethod)
	}
	b.checkNames(obj, methods)
	problem := b.unselectable(obj, at)
	if problem != "" {
		b.fault(at, problem)
	}
	return problem == ""
}

// checkNames refuses the fields and methods of a type that have the name of a generated method.
func (b *builder) checkNames(obj *types.TypeName, methods []string) {
	at := site{pos: obj.Pos(), label: obj.Name()}
	for _, method := range methods {
		if pos, ok := b.unit.Method(obj.Name(), method); ok {
			b.fault(site{pos: pos, label: obj.Name() + "." + method}, "gcfgen generates this method; remove or rename yours")
		}
	}
	if st, ok := obj.Type().Underlying().(*types.Struct); ok {
		for f := range st.Fields() {
			if slices.Contains(methods, f.Name()) {
				b.fault(b.field(at, obj.Type(), f), "gcfgen generates a method of this name; rename the field")
			}
		}
	}
}

func (b *builder) unselectable(obj *types.TypeName, at site) string {
	named, ok := obj.Type().(*types.Named)
	switch {
	case !ok:
		return `an alias cannot have methods of its own; select the type that it stands for, or remove the "="`
	case named.TypeParams().Len() > 0:
		return "a generic type has no one codec; select a struct that holds an instance, or declare and select one: type My" + obj.Name() + " " + obj.Name() + "[...]"
	case b.unit.Varies(obj, customMethods...):
		return "its marshaling methods differ between builds; declare them without a build constraint, or use gcf.Marshal"
	}
	switch named.Underlying().(type) {
	case *types.Pointer, *types.Interface:
		return "a pointer or interface type cannot have methods; select a struct that holds it, or use gcf.Marshal"
	}
	if reason := b.unknowable(named, at); reason != "" && !b.refused[at] {
		return reason + "; select a struct that holds it"
	}
	return b.lostMarshaler(obj)
}

// lostMarshaler refuses "type Issue other.Issue" if the original has a marshaler. That is how a user
// selects a foreign or generic type, but it drops the methods, and sends what they may be there to hide.
func (b *builder) lostMarshaler(obj *types.TypeName) string {
	original, ok := types.Unalias(b.unit.DefinedFrom(obj)).(*types.Named)
	if !ok || original.Obj().Pkg() == b.unit.Types && original.TypeArgs().Len() == 0 {
		return ""
	}
	lost := ""
	for _, method := range []string{"UnmarshalJSONFrom", "UnmarshalText", "UnmarshalJSON", "MarshalJSONTo", "AppendText", "MarshalText", "MarshalJSON"} {
		if _, own := b.unit.Method(obj.Name(), method); own {
			return ""
		}
		if _, index, _ := types.LookupFieldOrMethod(original, true, nil, method); len(index) == 1 {
			lost = "it lacks the " + method + " of " + b.show(original) + "; to keep that, declare it as struct{ " + b.show(original) + " }"
		}
	}
	return lost
}
