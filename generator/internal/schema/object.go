package schema

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/generator/internal/load"
	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// Fields makes the builder a fields.Source.
func (b *builder) Fields(st *types.Struct) []fields.Declared[*types.Struct] {
	all := make([]fields.Declared[*types.Struct], st.NumFields())
	for i := range all {
		f := st.Field(i)
		all[i].Name, all[i].Exported = f.Name(), f.Exported()
		all[i].Tag, _ = load.ReadTag(f.Name(), st.Tag(i), false) // inspect reports faults
		if f.Embedded() {
			all[i].Embeds = b.structOf(pointee(f.Type()))
		}
	}
	return all
}

// structOf returns the same pointer for identical types, or nil for other than
// a struct. Distinct named types keep apart even if their structs are identical.
func (b *builder) structOf(t types.Type) *types.Struct {
	st, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	if first, ok := b.structs.At(t).(*types.Struct); ok {
		return first
	}
	// After "type B A", both have the one *types.Struct.
	tags := make([]string, st.NumFields())
	for i := range tags {
		tags[i] = st.Tag(i)
	}
	st = types.NewStruct(slices.Collect(st.Fields()), tags)
	b.structs.Set(t, st)
	return st
}

// pointee returns T for *T, and any other type as it is.
func pointee(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return t
}

// object plans a struct. If generated code cannot reach one of its members, or
// cannot tell when to omit it, the walker takes the whole struct.
func (b *builder) object(t types.Type, at site) *Value {
	members, clashes := fields.Of(b, b.structOf(t))
	for _, clash := range clashes {
		b.reportClash(t, clash, at)
	}
	b.warnOfCommas(t, members, at)
	v := &Value{Kind: Struct, Type: t}
	walked := !b.inspect(t, at, map[*types.Struct]bool{})
	if len(members) == 0 && !walked {
		b.warnOfPrivate(t, at)
	}
	b.reportRoles(t, roles.Check(members), at)
	for i, m := range members {
		path, here := b.follow(t, m.Index, at)
		leaf := path[len(path)-1].Type()
		f := Field{Name: m.Name, Tag: m.Tag, Value: b.value(leaf, here)}
		if m.Tag.String {
			b.quote(f.Value)
		}
		obstacle := b.route(&f, t, path, m.Index)
		if obstacle == "" && (m.Tag.OmitEmpty || m.Tag.OmitZero || m.Tag.String || m.Tag.Required) {
			obstacle = b.unknowable(leaf, here)
		}
		if obstacle == "" && m.Tag.String {
			obstacle = b.unknowable(pointee(leaf), here)
		}
		if obstacle == "" && b.dir == Encode {
			f.Keep, obstacle = b.keep(leaf, m.Tag)
		}
		if obstacle != "" {
			b.dynamic(t, here, obstacle)
			walked = true
		}
		v.Fields = append(v.Fields, f)
		if m.Tag.Required {
			v.Required = append(v.Required, require(members, i, path))
		}
	}
	if walked {
		return &Value{Kind: Dynamic, Type: t}
	}
	return v
}

// inspect reports faults in the tags of a struct and of those that it embeds,
// and returns whether the source settles what all of them embed.
func (b *builder) inspect(t types.Type, at site, seen map[*types.Struct]bool) bool {
	st := b.structOf(t)
	if st == nil || seen[st] {
		return true
	}
	seen[st] = true
	settled := true
	for i := range st.NumFields() {
		f := st.Field(i)
		here := b.field(at, t, f)
		own, err := load.ReadTag(f.Name(), st.Tag(i), here.foreign == "")
		switch {
		case tag.IsOpaque(reflect.StructTag(st.Tag(i))):
			b.refuse(t, at, b.show(t)+": "+tag.ErrOpaque.Error())
			return false
		case !f.Exported() && !f.Embedded():
			if own.HasGCF {
				b.warn(here, "the gcf tag has no effect on an unexported field; export the field, or remove the tag")
			}
		case err != nil:
			b.fault(here, err.Error())
		case own.Skip:
			b.warnOfHiddenRole(st.Tag(i), here)
		case f.Embedded():
			inner := pointee(f.Type())
			if reason := b.unknowable(inner, here); reason != "" {
				b.dynamic(t, here, reason)
				settled = false
			} else if own.Name == "" {
				b.depend(inner)
				b.checkHandWritten(types.Unalias(inner), b.enter(here, types.Unalias(inner)))
				settled = b.inspect(inner, here, seen) && settled
			}
		}
	}
	return settled
}

// follow returns the fields along an index, and the site of the last.
func (b *builder) follow(t types.Type, index []int, at site) ([]*types.Var, site) {
	var path []*types.Var
	for _, i := range index {
		f := b.structOf(t).Field(i)
		path, at = append(path, f), b.field(at, t, f)
		t = pointee(f.Type())
	}
	return path, at
}

// route fills in the selectors that lead to a field, or says why there are none.
// Promotion is the only way past another package's unexported embedded struct.
func (b *builder) route(f *Field, t types.Type, path []*types.Var, index []int) (obstacle string) {
	var names []string
	from := 0
	for i, step := range path {
		_, isPointer := types.Unalias(step.Type()).(*types.Pointer)
		last := i == len(path)-1
		if !b.canSelect(step) {
			if last || isPointer {
				return "the embedded " + b.show(step.Type()) + " is not exported"
			}
			continue
		}
		if from < i {
			if _, found, _ := types.LookupFieldOrMethod(t, true, b.unit.Types, step.Name()); !slices.Equal(found, index[from:i+1]) {
				return "another field or method hides " + step.Name() + ", inside an unexported embedded struct"
			}
		}
		names = append(names, step.Name())
		t, from = step.Type(), i+1
		if isPointer && !last {
			f.Through = append(f.Through, strings.Join(names, "."))
		}
	}
	f.Selector = strings.Join(names, ".")
	return ""
}

func (b *builder) canSelect(f *types.Var) bool { return f.Exported() || f.Pkg() == b.unit.Types }
