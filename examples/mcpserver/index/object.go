package index

import (
	"go/types"
	"strings"
)

// symbolOf returns nil for an object that has no qualified name, such as a local variable. Symbols
// go by name, because a package and its test variant have separate objects for one declaration.
func (b *builder) symbolOf(obj types.Object) *symbol {
	if obj == nil || obj.Pkg() == nil {
		return nil
	}
	switch member := obj.(type) {
	case *types.Func:
		obj = member.Origin()
	case *types.Var:
		obj = member.Origin()
	}
	if s, ok := b.objects[obj]; ok {
		return s
	}
	s := &symbol{path: obj.Pkg().Path(), pkgName: obj.Pkg().Name(), local: obj.Name(), kind: kindOf(obj)}
	switch owner := b.ownersIn(obj.Pkg())[obj]; {
	case owner != nil:
		s.local = owner.Name() + "." + s.local
	case s.kind == "function", obj.Parent() == obj.Pkg().Scope():
	default:
		return nil
	}
	if known := b.symbols[s.name()]; known != nil {
		s = known
	}
	b.symbols[s.name()], b.objects[obj] = s, s
	return s
}

func kindOf(obj types.Object) string {
	switch obj := obj.(type) {
	case *types.Func:
		if obj.Signature().Recv() != nil {
			return "method"
		}
		return "function"
	case *types.TypeName:
		if types.IsInterface(obj.Type()) {
			return "interface"
		}
		return "type"
	case *types.Var:
		if obj.IsField() {
			return "field"
		}
		return "var"
	}
	return "const"
}

// ownersIn maps the fields and methods of a package to the types that declare them.
func (b *builder) ownersIn(p *types.Package) map[types.Object]*types.TypeName {
	if owners, ok := b.owners[p]; ok {
		return owners
	}
	owners := map[types.Object]*types.TypeName{}
	for _, t := range typeNames(p) {
		// After "type B A" both have A's members. They belong to the type declared last before them.
		claim := func(member types.Object) {
			if rival := owners[member]; rival == nil || t.Pos() <= member.Pos() && (rival.Pos() < t.Pos() || rival.Pos() > member.Pos()) {
				owners[member] = t
			}
		}
		switch shape := t.Type().Underlying().(type) {
		case *types.Struct:
			for field := range shape.Fields() {
				claim(field)
			}
		case *types.Interface:
			for method := range shape.ExplicitMethods() {
				claim(method)
			}
		}
		if named, ok := t.Type().(*types.Named); ok {
			for method := range named.Methods() {
				owners[method] = t
			}
		}
	}
	b.owners[p] = owners
	return owners
}

func typeNames(p *types.Package) []*types.TypeName {
	var found []*types.TypeName
	for _, name := range p.Scope().Names() {
		if t, ok := p.Scope().Lookup(name).(*types.TypeName); ok {
			found = append(found, t)
		}
	}
	return found
}

// signature describes obj without its name, and a struct or interface without its members.
func signature(obj types.Object) string {
	qualify := func(p *types.Package) string {
		if p == obj.Pkg() {
			return ""
		}
		return p.Name()
	}
	switch obj := obj.(type) {
	case *types.Const:
		return shorten(strings.TrimPrefix(types.TypeString(obj.Type(), qualify), "untyped ") + " = " + obj.Val().String())
	case *types.TypeName:
		if alias, ok := obj.Type().(*types.Alias); ok {
			return shorten("= " + types.TypeString(alias.Rhs(), qualify))
		}
		switch shape := obj.Type().Underlying().(type) {
		case *types.Struct:
			return "struct"
		case *types.Interface:
			return "interface"
		default:
			return shorten(types.TypeString(shape, qualify))
		}
	}
	return shorten(types.TypeString(obj.Type(), qualify))
}
