// Package fields decides which of a struct's fields are members of its object,
// under which names and in which order, by encoding/json's rules for embedding,
// visibility and conflicts. It works on go/types and on reflect alike.
package fields

import (
	"cmp"
	"slices"

	"github.com/gcfgen/gcfgen/internal/tag"
)

// Source describes struct types. Identical types must be equal values of T.
type Source[T comparable] interface {
	// Fields returns every field that the struct type t declares, in order.
	Fields(t T) []Declared[T]
}

// Declared is a field as its struct declares it.
type Declared[T comparable] struct {
	Name     string // the Go name
	Exported bool
	Tag      tag.Tag
	// Embeds is S if the field is an embedded struct S or *S, and otherwise zero.
	Embeds T
	// Rest says that the field holds the members that no other field has.
	Rest bool
}

// Field is a member of an object.
type Field struct {
	Name  string // empty for the field that holds the rest
	Index []int  // the way to the field through embedded structs, as for reflect's FieldByIndex
	Tag   tag.Tag
}

// Clash is a name that several fields at the same depth claim. A field that a
// shallower one hides is no clash: that is how a struct overrides what it embeds.
type Clash struct {
	Name   string
	Fields []Field // two or more, in order
	Winner *Field  // the only one that a tag names; nil if all are dropped
}

// Of returns the members of the struct type root in declaration order, and the
// clashes that it settled on the way.
func Of[T comparable](src Source[T], root T) ([]Field, []Clash) {
	var (
		members []Field
		clashes []Clash
	)
	taken := map[string]bool{}
	opened := map[T]bool{root: true}
	level := []*embedding[T]{{typ: root, routes: [][]int{nil}}}
	for len(level) > 0 {
		var claims map[string][]Field
		claims, level = open(src, level, opened)
		for name, rivals := range claims {
			if taken[name] {
				continue
			}
			taken[name] = true
			winner := settle(rivals)
			if winner != nil {
				members = append(members, *winner)
			}
			if len(rivals) > 1 {
				rivals = slices.SortedFunc(slices.Values(rivals), byIndex)
				clashes = append(clashes, Clash{Name: name, Fields: rivals, Winner: winner})
			}
		}
	}
	slices.SortFunc(members, byIndex)
	slices.SortFunc(clashes, func(a, b Clash) int { return byIndex(a.Fields[0], b.Fields[0]) })
	return members, clashes
}

// embedding is a struct type at one depth, with each route that leads to it.
type embedding[T comparable] struct {
	typ    T
	routes [][]int
}

// open returns the names that the structs of one depth claim, and the structs
// of the next depth. A type is opened at its least depth only, which also ends
// recursive embedding.
func open[T comparable](src Source[T], level []*embedding[T], opened map[T]bool) (map[string][]Field, []*embedding[T]) {
	var (
		none T
		next []*embedding[T]
	)
	claims := map[string][]Field{}
	for _, e := range level {
		for i, d := range src.Fields(e.typ) {
			switch {
			case d.Tag.Skip, !d.Exported && d.Embeds == none:
			case d.Embeds == none || d.Tag.Name != "":
				name := cmp.Or(d.Tag.Name, d.Name)
				if d.Rest {
					name = ""
				}
				for _, route := range e.routes {
					claims[name] = append(claims[name], Field{Name: name, Index: extend(route, i), Tag: d.Tag})
				}
			default:
				// Only the first route goes deeper: in encoding/json, a struct that is
				// embedded twice loses its own fields but keeps those that it embeds.
				route := extend(e.routes[0], i)
				if !opened[d.Embeds] {
					opened[d.Embeds] = true
					next = append(next, &embedding[T]{typ: d.Embeds})
				}
				if at := slices.IndexFunc(next, func(n *embedding[T]) bool { return n.typ == d.Embeds }); at >= 0 {
					next[at].routes = append(next[at].routes, route)
				}
			}
		}
	}
	return claims, next
}

// settle picks the field that gets a name, or nil if none does.
func settle(rivals []Field) *Field {
	if len(rivals) > 1 {
		rivals = slices.DeleteFunc(slices.Clone(rivals), func(f Field) bool { return f.Tag.Name == "" })
	}
	if len(rivals) != 1 {
		return nil
	}
	return &rivals[0]
}

func extend(route []int, i int) []int { return append(slices.Clip(route), i) }

func byIndex(a, b Field) int { return slices.Compare(a.Index, b.Index) }
