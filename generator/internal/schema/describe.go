package schema

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/gcfgen/gcfgen/generator/internal/load"
	"github.com/gcfgen/gcfgen/internal/fields"
)

// DescribeMethod is the method that a type gets under -describe.
const DescribeMethod = "GCFDescribe"

// Description is what only the source says about some types and all that they reach.
type Description struct {
	Comments  map[Key]string
	Constants map[Key][]Constant // sorted by name
}

// Key names a type or a field as reflection can: "Order", "Order.ID", or "Order.Ship.City" for a
// field of an anonymous struct. A promoted field goes by the struct that declares it.
type Key struct{ Package, Name string }

// Constant is a named value: a string, an int64, a uint64 or a float64.
type Constant struct {
	Name  string
	Value any
}

// describer walks types and not their plans, which stop where reflection takes over.
type describer struct {
	*builder
	seen    typeutil.Map
	fields  map[Key]*types.Var
	scalars []*types.TypeName
}

// Describe returns the description of the given types.
func Describe(u *load.Unit, defs []*Def) Description {
	d := describer{builder: &builder{unit: u, dir: Encode}, fields: map[Key]*types.Var{}}
	for _, def := range defs {
		d.visit(def.Type, Key{})
	}
	var objects []types.Object
	for _, f := range d.fields {
		objects = append(objects, f)
	}
	for _, obj := range d.scalars {
		objects = append(objects, obj)
	}
	source := u.SourceOf(objects)
	found := Description{map[Key]string{}, map[Key][]Constant{}}
	for key, f := range d.fields {
		if comment := source.Comment(f); comment != "" {
			found.Comments[key] = comment
		}
	}
	for _, obj := range d.scalars {
		if list := constantsOf(obj, source.Constants(obj)); len(list) > 0 {
			found.Constants[keyOf(obj.Type(), Key{})] = list
		}
	}
	return found
}

// keyOf returns the key of t, which is that of its holder if it has no name.
func keyOf(t types.Type, holder Key) Key {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil {
		return Key{named.Obj().Pkg().Path(), named.Obj().Name()}
	}
	return holder
}

func (d *describer) visit(t types.Type, holder Key) {
	t = types.Unalias(t)
	key := keyOf(t, holder)
	if named, ok := t.(*types.Named); ok {
		if d.seen.Set(t, true) != nil || isEndless(t) || d.unit.Varies(named.Obj(), customMethods...) {
			return
		}
		if basic, ok := t.Underlying().(*types.Basic); ok && basic.Info()&types.IsOrdered != 0 {
			d.scalars = append(d.scalars, named.Obj())
		}
	}
	// A marshaler may be there to hide the fields.
	if _, custom := d.custom(t); custom || d.declaresNewerMethod(t) {
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		d.visitMembers(t, key)
	case *types.Map:
		if _, basic := u.Key().Underlying().(*types.Basic); basic {
			d.visit(u.Key(), key)
		}
		d.visit(u.Elem(), key)
	case *types.Pointer:
		if st, anonymous := types.Unalias(u.Elem()).(*types.Struct); anonymous {
			if _, custom := d.customBehindPointer(st); custom {
				return
			}
		}
		d.visit(u.Elem(), key)
	case *types.Slice:
		d.visit(u.Elem(), key)
	case *types.Array:
		d.visit(u.Elem(), key)
	}
}

func (d *describer) visitMembers(t types.Type, owner Key) {
	members, _ := fields.Of(d.builder, d.structOf(t))
	for _, m := range members {
		path, _ := d.follow(t, m.Index, site{})
		key, leaf := owner, path[len(path)-1]
		for _, embedded := range path[:len(path)-1] {
			key.Name += "." + embedded.Name()
			key = keyOf(pointee(embedded.Type()), key)
		}
		key.Name += "." + leaf.Name()
		d.fields[key] = leaf
		d.visit(leaf.Type(), key)
	}
}

// constantsOf returns the values of the constants that a type offers: those that are exported, if
// it and any of them are.
func constantsOf(typ *types.TypeName, all []*types.Const) (list []Constant) {
	onlyExported := typ.Exported() && slices.ContainsFunc(all, (*types.Const).Exported)
	info := typ.Type().Underlying().(*types.Basic).Info()
	for _, c := range all {
		if onlyExported && !c.Exported() || c.Val().Kind() == constant.Unknown {
			continue
		}
		var value any
		switch {
		case info&types.IsString != 0:
			value = constant.StringVal(c.Val())
		case info&types.IsFloat != 0:
			value, _ = constant.Float64Val(c.Val())
		case info&types.IsUnsigned != 0:
			value, _ = constant.Uint64Val(constant.ToInt(c.Val()))
		default:
			value, _ = constant.Int64Val(constant.ToInt(c.Val()))
		}
		list = append(list, Constant{c.Name(), value})
	}
	return list
}
