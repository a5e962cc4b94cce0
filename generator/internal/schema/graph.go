package schema

import (
	"go/types"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/roles"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// Graph is the plan for copying a selected type to and from the runtime's graph.
type Graph struct {
	Dynamic bool // by the reflection walker, so the rest is of no use
	Header  []Slot
	Lists   []List
	Lacks   []tag.Role // the optional roles that no field has
}

// Slot is a field with a role.
type Slot struct {
	roles.Field[types.Type]
	Selector string // as in Field
	Through  []string
}

// List is the field for symbols or edges.
type List struct {
	Slot
	Pointers bool // the elements point to the items
	Item     []Slot
}

// graphBuilder plans one Graph. It is a roles.Source.
type graphBuilder struct {
	*builder
	root     site
	obstacle string // why only reflection can copy the type
}

// graph returns nil if t is no graph. It must run after the generic plan, which reports what is
// wrong with the same types for other reasons.
func (b *builder) graph(t types.Type) *Graph {
	gb := &graphBuilder{builder: b, root: b.enter(site{}, t)}
	found := roles.GraphOf[types.Type](gb, t)
	if found == nil {
		return nil
	}
	g := &Graph{Header: gb.slots(found.Part, gb.root), Lacks: found.Lacks}
	for _, l := range found.Lists {
		slot, at := gb.slot(t, l.Field, gb.root)
		g.Lists = append(g.Lists, List{slot, l.Pointers, gb.slots(l.Item, b.enter(at, types.Unalias(l.Item.Type)))})
	}
	// With -strict, the generic plan has met the same obstacle and refused it.
	g.Dynamic = gb.obstacle != ""
	return g
}

func (b *graphBuilder) slots(part roles.Part[types.Type], at site) []Slot {
	b.reportRoles(part.Type, part.Faults, at)
	b.settleEmbedded(part.Type, map[*types.Struct]bool{})
	all := make([]Slot, len(part.Fields))
	for i, f := range part.Fields {
		all[i], _ = b.slot(part.Type, f, at)
	}
	return all
}

func (b *graphBuilder) slot(owner types.Type, f roles.Field[types.Type], at site) (Slot, site) {
	path, here := b.follow(owner, f.Index, at)
	var way Field
	if obstacle := b.route(&way, owner, path, f.Index); obstacle != "" {
		b.obstacle = obstacle
	}
	return Slot{f, way.Selector, way.Through}, here
}

// reportRoles reports the faults of the struct t, except where there is one already.
func (b *builder) reportRoles(t types.Type, faults []roles.Fault, at site) {
	for _, f := range faults {
		if _, here := b.follow(t, f.Field, at); !b.refused[here] {
			b.fault(here, f.Message)
		}
	}
}

// settled reports whether the source settles what t is.
func (b *graphBuilder) settled(t types.Type) bool {
	reason := "a type is unknown"
	if t.Underlying() != types.Typ[types.Invalid] {
		reason = b.unknowable(t, b.root)
	}
	if reason != "" {
		b.obstacle = reason
	}
	return reason == ""
}

// settleEmbedded looks for an embedded struct that may have other fields in another build.
func (b *graphBuilder) settleEmbedded(t types.Type, seen map[*types.Struct]bool) {
	st := b.structOf(t)
	if st == nil || seen[st] {
		return
	}
	seen[st] = true
	for i, f := range b.Fields(st) {
		if inner := pointee(st.Field(i).Type()); st.Field(i).Embedded() && !f.Tag.Skip && b.settled(inner) {
			b.settleEmbedded(inner, seen)
		}
	}
}

func (b *graphBuilder) Members(t types.Type) []fields.Field {
	members, _ := fields.Of(b.builder, b.structOf(t))
	return members
}

func (b *graphBuilder) FieldType(t types.Type, index []int) types.Type {
	path, _ := b.follow(t, index, b.root)
	return path[len(path)-1].Type()
}

func (b *graphBuilder) Describe(t types.Type) roles.Type[types.Type] {
	if !b.settled(t) {
		return roles.Type[types.Type]{Class: roles.Unknown}
	}
	d := roles.Type[types.Type]{Name: b.show(t), Elem: elem(t.Underlying())}
	for _, method := range []*types.Interface{jsonMethod[Encode], textMethod[Encode], jsonMethod[Decode], textMethod[Decode]} {
		if d.Method == "" && has(types.NewPointer(t), method) {
			d.Method = method.Method(0).Name()
		}
	}
	switch t.Underlying().(type) {
	case *types.Struct:
		d.Class = roles.Struct
	case *types.Pointer:
		d.Class = roles.Pointer
	case *types.Slice:
		d.Class = roles.Slice
	default:
		if kind, ok := scalar(t); ok {
			d.Class = scalarClasses[kind]
		}
	}
	return d
}

var scalarClasses = map[Kind]roles.Class{
	String: roles.String, Int: roles.Integer, Uint: roles.Integer, Float32: roles.Float, Float64: roles.Float,
}
