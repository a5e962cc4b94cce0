package schema

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/gcfgen/gcfgen/generator/internal/load"
)

type builder struct {
	unit     *load.Unit
	dir      Direction
	defs     []*Def
	byType   typeutil.Map // of *Def
	structs  typeutil.Map // of *types.Struct: the first of each set of identical ones
	declared typeutil.Map // the types that have a Declaration
	current  *Def         // whose body is being planned
	queue    []job
	queued   map[*Def]bool
	refused  map[site]bool
	inline   []types.Type // the types being expanded in the current function
	copies   int          // how many structs the current function has expanded
}

// job is a Def whose body is yet to be planned, and the place that first reached it.
type job struct {
	def *Def
	at  site
}

// maxCopies bounds a function. A struct that has no name is spelled out wherever it
// occurs, so levels that each hold two of the next would double the code each time.
const maxCopies = 500

// Build plans the unit's selected types and all that they reach, selected types
// first. Faults go to the unit's Diags; if there are any, the plan is of no use.
func Build(u *load.Unit) []*Def {
	b := &builder{unit: u, refused: map[site]bool{}}
	for _, obj := range u.Roots {
		if b.selectable(obj) {
			def := b.define(obj.Type())
			def.Root, def.Described = true, u.Described(obj)
		}
	}
	roots := slices.Clone(b.defs)
	for _, b.dir = range []Direction{Encode, Decode} {
		b.queued = map[*Def]bool{}
		for _, def := range roots {
			b.enqueue(def, site{})
		}
		for len(b.queue) > 0 {
			next := b.queue[0]
			b.queue = b.queue[1:]
			next.def.Body[b.dir] = b.body(next)
		}
	}
	for _, def := range roots {
		def.Graph = b.graph(def.Type)
	}
	for _, obj := range u.Heirs {
		b.checkNames(obj, Methods)
	}
	return b.defs
}

func (b *builder) define(t types.Type) *Def {
	def, _ := b.byType.At(t).(*Def)
	if def == nil {
		def = &Def{Type: t, Name: b.stem(t)}
		b.byType.Set(t, def)
		b.defs = append(b.defs, def)
	}
	return def
}

func (b *builder) enqueue(def *Def, at site) {
	if b.queued[def] {
		return
	}
	b.queued[def] = true
	b.queue = append(b.queue, job{def, at})
}

func (b *builder) body(j job) *Value {
	t := types.Unalias(j.def.Type)
	at := b.enter(j.at, t)
	b.copies, b.current = 0, j.def
	b.checkHandWritten(t, at)
	if kind, ok := b.custom(t); ok {
		return b.byMethod(kind, t)
	}
	b.depend(j.def.Type)
	return b.expand(t, at)
}

// value plans one occurrence of a type.
func (b *builder) value(written types.Type, at site) *Value {
	t := types.Unalias(written)
	if reason := b.unknowable(written, at); reason != "" {
		return b.dynamic(t, at, reason)
	}
	if kind, ok := b.custom(t); ok {
		b.checkHandWritten(t, b.enter(at, t))
		return b.byMethod(kind, t)
	}
	if isEndless(t) {
		return b.refuseEndless(t, at)
	}
	name := b.spelling(written)
	if def, ok := b.byType.At(t).(*Def); ok {
		// An alias may have given a name to a type that lacks one here.
		name = def.Type
	}
	if name != nil && isComposite(t) {
		def := b.define(name)
		b.enqueue(def, at)
		return &Value{Kind: Call, Type: t, Def: def}
	}
	b.depend(written)
	b.checkHandWritten(t, b.enter(at, t))
	if containsType(b.inline, t) {
		return b.dynamic(t, at, b.show(t)+" is recursive, and this package cannot name it")
	}
	if _, isStruct := t.Underlying().(*types.Struct); isStruct {
		b.copies++
		if b.copies > maxCopies {
			return b.dynamic(t, at, "the type holds too many structs that this package cannot name")
		}
	}
	b.inline = append(b.inline, t)
	defer func() { b.inline = b.inline[:len(b.inline)-1] }()
	return b.expand(t, at)
}

// expand plans a type by its structure.
func (b *builder) expand(t types.Type, at site) *Value {
	if b.declaresNewerMethod(t) && !b.unit.Strict {
		// Its fields need no form where the method is called, so they are not judged here.
		return &Value{Kind: Dynamic, Type: t}
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		if kind, ok := scalar(t); ok {
			return &Value{Kind: kind, Type: t}
		}
	case *types.Pointer:
		if pointsToItself(t) {
			return b.refuse(t, at, b.show(t)+" points only to pointers, so it has no GCF form; "+at.hide())
		}
		if st, anonymous := types.Unalias(u.Elem()).(*types.Struct); anonymous {
			if kind, ok := b.customBehindPointer(st); ok {
				return &Value{Kind: Pointer, Type: t, Elem: &Value{Kind: kind, Type: st}}
			}
		}
		return &Value{Kind: Pointer, Type: t, Elem: b.value(u.Elem(), at)}
	case *types.Slice:
		if isBytes(u) {
			return &Value{Kind: Bytes, Type: t}
		}
		return &Value{Kind: Slice, Type: t, Elem: b.value(u.Elem(), at)}
	case *types.Array:
		return &Value{Kind: Array, Type: t, Elem: b.value(u.Elem(), at)}
	case *types.Map:
		if reason := b.unknowable(u.Key(), at); reason != "" {
			return b.dynamic(t, at, reason)
		}
		switch {
		case b.isKey(u.Key()):
		case isNewerKey(u.Key()):
			b.warnOfNewerKey(u.Key(), at)
		default:
			return b.refuse(t, at, b.show(u.Key())+" cannot be a key in GCF; use a string, an integer or a type with MarshalText")
		}
		return &Value{Kind: Map, Type: t, Elem: b.value(u.Elem(), at)}
	case *types.Struct:
		return b.object(t, at)
	case *types.Interface:
		return b.dynamic(t, at, b.show(t)+" is an interface")
	}
	return b.refuse(t, at, b.show(t)+" has no GCF form; "+at.hide())
}

// unknowable says why the source does not settle what a type is, or returns "".
func (b *builder) unknowable(t types.Type, at site) string {
	pos := at.pos
	for link := t; ; {
		obj := typeName(link)
		if obj == nil {
			break
		}
		if b.unit.Varies(obj, customMethods...) {
			return obj.Name() + " differs between builds"
		}
		if obj.Pkg() == b.unit.Types {
			pos = obj.Pos()
		}
		alias, ok := link.(*types.Alias)
		if !ok {
			break
		}
		link = alias.Rhs()
	}
	if t.Underlying() != types.Typ[types.Invalid] {
		return ""
	}
	reason, cgo := b.unit.Explain(pos)
	if cgo {
		return "its type comes from C"
	}
	b.fault(at, reason+"; correct that first")
	return reason
}

func isComposite(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Struct, *types.Array, *types.Map:
		return true
	case *types.Slice:
		return !isBytes(u)
	}
	return false
}
