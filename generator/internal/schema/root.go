package schema

import (
	"go/token"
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
	problem := b.unselectable(obj, at)
	if problem != "" {
		b.fault(at, problem)
	}
	return problem == ""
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
	return ""
}

// warnOfHeirs warns of each struct that would get MarshalGCF from a type that it
// embeds, and so would silently drop its other fields. It must run last: it
// gives the selected types a method, to let go/types work out the promotion.
func (b *builder) warnOfHeirs() {
	pkg := b.unit.Types
	var others []*types.TypeName
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok {
			continue
		}
		named, ok := obj.Type().(*types.Named)
		switch {
		case !ok:
		case b.unit.Selected(obj):
			receiver := types.NewParam(token.NoPos, pkg, "", types.NewPointer(named))
			named.AddMethod(types.NewFunc(token.NoPos, pkg, hookMethod, types.NewSignatureType(receiver, nil, nil, nil, nil, false)))
		default:
			others = append(others, obj)
		}
	}
	for _, obj := range others {
		method, index, _ := types.LookupFieldOrMethod(obj.Type(), true, pkg, hookMethod)
		if st, ok := obj.Type().Underlying().(*types.Struct); ok && method != nil && len(index) > 1 {
			from := st.Field(index[0]).Name()
			b.warn(site{pos: obj.Pos(), label: obj.Name()}, "it inherits MarshalGCF from "+from+", which writes only that part of it; select "+obj.Name()+" too, or use gcf.Marshal")
		}
	}
}
