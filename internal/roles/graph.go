package roles

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// Part is the struct type of a graph, of its symbols or of its edges.
type Part[T any] struct {
	Type   T
	Fields []Field[T] // those with a role that holds one string or number
	Faults []Fault
}

// Field is a member with a role.
type Field[T any] struct {
	Role  tag.Role
	Index []int
	Type  T
	Class Class
}

// Counterpart names the field of the runtime's graph, symbol or edge that has the same role.
func (f Field[T]) Counterpart() string {
	switch f.Role {
	case tag.QName:
		return "Name"
	case tag.PackRoot:
		return "PackRoot"
	default:
		return strings.ToUpper(string(f.Role[:1])) + string(f.Role[1:])
	}
}

// List is the field that holds a graph's symbols or edges, and their type.
type List[T any] struct {
	Field    Field[T]
	Item     Part[T]
	Pointers bool // the elements point to the items
}

// Graph is a type that takes the graph profile as the root of a payload. If it or one of its
// items has Faults, the rest is of no use.
type Graph[T any] struct {
	Part[T]
	Lists []List[T] // the symbols, then any edges
	// Lacks is the roles for which a payload may have content and the type has no field.
	Lacks []tag.Role
}

// form is what one kind of struct holds.
type form struct {
	noun               string
	required, optional []tag.Role
}

var forms = map[tag.Owner]form{
	tag.Graph:  {"a graph", []tag.Role{tag.Symbols}, []tag.Role{tag.Edges, tag.Tool, tag.Budget, tag.Tokens, tag.PackRoot}},
	tag.Symbol: {"a symbol", []tag.Role{tag.QName, tag.Kind, tag.Score, tag.Provenance}, []tag.Role{tag.Distance}},
	tag.Edge:   {"an edge", []tag.Role{tag.Source, tag.Target, tag.Type}, []tag.Role{tag.Status}},
}

// needs returns the class of type that a role takes, and its description.
func needs(role tag.Role) (Class, string) {
	switch role {
	case tag.Symbols, tag.Edges:
		return Slice, "a slice of structs or of pointers to structs"
	case tag.Budget, tag.Tokens, tag.Distance:
		return Integer, "an integer"
	case tag.Score:
		return Float, "a float64 or a float32"
	}
	return String, "a string"
}

// GraphOf returns the roles of t, or nil if it is not a struct with the role symbols.
func GraphOf[T any](src Source[T], t T) *Graph[T] {
	if src.Describe(t).Class != Struct || !has(src.Members(t), tag.Symbols) {
		return nil
	}
	g := new(Graph[T])
	g.Part = g.part(src, t, tag.Graph)
	return g
}

func (g *Graph[T]) part(src Source[T], t T, owner tag.Owner) Part[T] {
	members, form, self := src.Members(t), forms[owner], src.Describe(t)
	p := Part[T]{Type: t, Faults: Check(members)}
	var missing []string
	for _, role := range form.required {
		if !has(members, role) {
			missing = append(missing, string(role))
		}
	}
	for _, role := range form.optional {
		if !has(members, role) {
			g.Lacks = append(g.Lacks, role)
		}
	}
	switch {
	case self.Method != "":
		p.Faults = append(p.Faults, bypassed(nil, self))
	case len(missing) > 0:
		p.Faults = append(p.Faults, faultf(nil, `%s needs a field for each of these roles: %s; tag them as in gcf:",%s"`, form.noun, strings.Join(missing, ", "), missing[0]))
	}
	for _, m := range members {
		switch role := m.Tag.Role; {
		case slices.ContainsFunc(p.Faults, func(f Fault) bool { return slices.Equal(f.Field, m.Index) }):
		case role == "":
			p.Faults = append(p.Faults, faultf(m.Index, `%s has no place for this field, so it would be lost; give it a role, or tag it gcf:"-"`, form.noun))
		case role.Owner() != owner:
			p.Faults = append(p.Faults, faultf(m.Index, "the role %s belongs in %s, and this struct is %s; move the field, or change its role", role, forms[role.Owner()].noun, form.noun))
		default:
			g.add(src, &p, m)
		}
	}
	return p
}

// add checks the type of a member whose role belongs in p.
func (g *Graph[T]) add(src Source[T], p *Part[T], m fields.Field) {
	f := Field[T]{Role: m.Tag.Role, Index: m.Index, Type: src.FieldType(p.Type, m.Index)}
	is := src.Describe(f.Type)
	class, wanted := needs(f.Role)
	f.Class = class
	fits := true
	switch {
	case is.Class == Unknown:
	case is.Method != "":
		p.Faults = append(p.Faults, bypassed(m.Index, is))
	case is.Class != class:
		fits = false
	case class == Slice:
		fits = g.addList(src, f, is.Elem)
	default:
		p.Fields = append(p.Fields, f)
	}
	if !fits {
		p.Faults = append(p.Faults, faultf(m.Index, "the role %s needs %s, not %s; change the type", f.Role, wanted, is.Name))
	}
}

// addList reports whether elem can be the element type of the slice f.
func (g *Graph[T]) addList(src Source[T], f Field[T], elem T) bool {
	list, is := List[T]{Field: f}, src.Describe(elem)
	list.Pointers = is.Class == Pointer
	if list.Pointers {
		elem = is.Elem
		is = src.Describe(elem)
	}
	if is.Class != Struct {
		return is.Class == Unknown
	}
	owner, at := tag.Symbol, 0
	if f.Role == tag.Edges {
		owner, at = tag.Edge, len(g.Lists)
	}
	list.Item = g.part(src, elem, owner)
	g.Lists = slices.Insert(g.Lists, at, list)
	return true
}

// bypassed refuses a type with a method of its own, which may be there to hide something.
func bypassed[T any](field []int, t Type[T]) Fault {
	return faultf(field, "%s has %s, which the graph profile would not call; use a type without it", t.Name, t.Method)
}
