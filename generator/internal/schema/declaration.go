package schema

import (
	"go/token"
	"go/types"
	"strconv"
)

// Declaration is a type of the package whose struct the plan depends on. The output repeats that struct,
// so that the compiler notices when it has changed.
type Declaration struct {
	Type      types.Type
	Name      string     // a stem for identifiers
	Structure types.Type // its underlying type, with a type parameter for each part that the output should not spell
	Params    []string
}

// depend notes that the plan rests on the declarations of a written type and of what that is an alias for.
func (b *builder) depend(t types.Type) {
	if alias, ok := t.(*types.Alias); ok {
		b.depend(alias.Rhs())
		if typeName(alias.Rhs()) != nil {
			return
		}
	}
	obj := typeName(t)
	if obj == nil || obj.Pkg() != b.unit.Types || b.unit.Varies(obj) || !b.canSpell(t) || b.declared.At(t) != nil {
		return
	}
	b.declared.Set(t, true)
	d := Declaration{Type: t, Name: b.stem(t)}
	if d.Structure = b.structure(t.Underlying(), &d); d.Structure != nil && holdsStruct(d.Structure) {
		b.current.Declarations = append(b.current.Declarations, d)
	}
}

func holdsStruct(t types.Type) bool {
	if _, ok := t.(*types.Struct); ok {
		return true
	}
	return elem(t) != nil && holdsStruct(elem(t))
}

// structure returns t as the output can spell it in every build, or nil if it cannot.
func (b *builder) structure(t types.Type, d *Declaration) types.Type {
	inner := func(wrap func(types.Type) types.Type) types.Type {
		if s := b.structure(elem(t), d); s != nil {
			return wrap(s)
		}
		return nil
	}
	switch t := t.(type) {
	case *types.Struct:
		return b.structFields(t, d)
	case *types.Pointer:
		return inner(func(s types.Type) types.Type { return types.NewPointer(s) })
	case *types.Slice:
		return inner(func(s types.Type) types.Type { return types.NewSlice(s) })
	case *types.Map:
		if b.canSpell(t.Key()) {
			return inner(func(s types.Type) types.Type { return types.NewMap(t.Key(), s) })
		}
	case *types.Array:
		// The length may be a constant that differs between builds, so it is spelled only where tags depend on it.
		if holdsStruct(t) {
			return inner(func(s types.Type) types.Type { return types.NewArray(s, t.Len()) })
		}
	default:
		if obj := typeName(t); b.canSpell(t) && (obj == nil || obj.Pkg() == nil || obj.Pkg().Path() != "reflect") {
			return t
		}
	}
	return nil
}

// structFields is structure for a struct. The type of an unexported field is left open, so that the
// output imports nothing for it.
func (b *builder) structFields(st *types.Struct, d *Declaration) types.Type {
	fields, tags, mark := make([]*types.Var, st.NumFields()), make([]string, st.NumFields()), len(d.Params)
	for i := range fields {
		f := st.Field(i)
		var t types.Type
		if f.Embedded() && b.canSpell(f.Type()) {
			t = f.Type() // a type parameter cannot be embedded
		} else if f.Exported() && !f.Embedded() {
			t = b.structure(f.Type(), d)
		}
		if !b.canSelect(f) || t == nil && f.Embedded() {
			d.Params = d.Params[:mark]
			return nil
		}
		if t == nil {
			t = b.typeParam(d)
		}
		fields[i], tags[i] = types.NewField(token.NoPos, f.Pkg(), f.Name(), t, f.Embedded()), st.Tag(i)
	}
	return types.NewStruct(fields, tags)
}

func (b *builder) typeParam(d *Declaration) types.Type {
	name := "F" + strconv.Itoa(len(d.Params)+1)
	for b.unit.Declares(name) {
		name += "_"
	}
	d.Params = append(d.Params, name)
	return types.NewTypeParam(types.NewTypeName(token.NoPos, nil, name, nil), nil)
}
