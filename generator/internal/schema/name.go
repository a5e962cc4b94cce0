package schema

import (
	"go/types"
	"strings"

	"github.com/gcfgen/gcfgen/generator/internal/load"
)

// Declared is a type with a name: a *types.Named or a *types.Alias.
type Declared interface {
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

func typeName(t types.Type) *types.TypeName {
	if d, ok := t.(Declared); ok {
		return d.Obj()
	}
	return nil
}

// spelling returns a name for t that the package can write, or nil. It prefers
// the type's own, but an alias may be the only way to an internal type.
func (b *builder) spelling(t types.Type) types.Type {
	if alias, ok := t.(*types.Alias); ok {
		if target := b.spelling(alias.Rhs()); target != nil {
			return target
		}
	}
	if typeName(t) != nil && b.canSpell(t) {
		return t
	}
	return nil
}

func (b *builder) canSpell(t types.Type) bool {
	switch t := t.(type) {
	case Declared:
		for arg := range t.TypeArgs().Types() {
			if !b.canSpell(arg) {
				return false
			}
		}
		pkg := t.Obj().Pkg()
		return pkg == nil || pkg == b.unit.Types || t.Obj().Exported() && b.canImport(pkg)
	case *types.Basic:
		return t.Kind() != types.Invalid && t.Kind() != types.UnsafePointer
	case *types.Map:
		return b.canSpell(t.Key()) && b.canSpell(t.Elem())
	case *types.Pointer, *types.Slice, *types.Array:
		return b.canSpell(elem(t))
	case *types.Interface:
		return t.Empty()
	}
	return false
}

// canImport applies the go command's rule for internal directories.
func (b *builder) canImport(pkg *types.Package) bool {
	path := "/" + pkg.Path() + "/"
	if pkg.Name() == "main" || strings.HasPrefix(path, "/vendor/") {
		return false
	}
	i := strings.LastIndex(path, "/internal/")
	return i < 0 || i > 0 && strings.HasPrefix("/"+b.unit.Path+"/", path[:i+1])
}

// elem returns the element type of a pointer, slice, array, map or channel, or nil.
func elem(t types.Type) types.Type {
	if container, ok := t.(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}

// stem makes a part of an identifier from a type: Order, URLUserinfo, PageInt.
func (b *builder) stem(t types.Type) string {
	switch t := t.(type) {
	case Declared:
		name := load.Title(t.Obj().Name())
		if pkg := t.Obj().Pkg(); pkg != nil && pkg != b.unit.Types {
			name = load.Title(pkg.Name()) + name
		}
		for arg := range t.TypeArgs().Types() {
			name += b.stem(arg)
		}
		return name
	case *types.Basic:
		return load.Title(t.Name())
	case *types.Pointer:
		return b.stem(t.Elem()) + "Ptr"
	case *types.Slice, *types.Array:
		return b.stem(elem(t)) + "List"
	case *types.Map:
		return b.stem(t.Elem()) + "Map"
	}
	return "Any"
}
