package graphs

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// identity is what makes a symbol the same one (spec 9.1). The kind is abbreviated.
type identity struct{ kind, name string }

func identityOf(s *Symbol) identity { return identity{Abbreviate(s.Kind), s.Name} }

// nameIndex finds symbols by the name that an edge has for them.
type nameIndex struct {
	index  shape.Index
	first  []int32           // for each name, the first symbol that has it
	shared map[identity]bool // the later symbols of each name, and that name under no kind
}

func (x *nameIndex) reset() {
	x.index.Reset()
	x.first, x.shared = x.first[:0], nil
}

// add enters symbol i, and refuses one that is there already.
func (x *nameIndex) add(symbols []Symbol, i int) *fault.Error {
	if first, added := x.enter(symbols[i].Name, i); !added {
		return x.share(&symbols[i], symbols[first].Kind)
	}
	return nil
}

// enter gives a new name to symbol i. It returns the first symbol that has the name.
func (x *nameIndex) enter(name string, i int) (first int32, added bool) {
	n, added := x.index.Add(name)
	if added {
		x.first = append(x.first, int32(i))
	}
	return x.first[n], added
}

// share records that s has the name of an earlier symbol. If it refuses s, it changes nothing.
func (x *nameIndex) share(s *Symbol, firstKind string) *fault.Error {
	id := identityOf(s)
	if id.kind == Abbreviate(firstKind) || x.shared[id] {
		return fault.New(fault.DuplicateSymbol, "%s %s occurs twice; a kind and a name identify one symbol", s.Kind, fault.Excerpt(s.Name))
	}
	if x.shared == nil {
		x.shared = make(map[identity]bool)
	}
	x.shared[identity{name: s.Name}], x.shared[id] = true, true
	return nil
}

// checkUnique refuses the name of an edge's end if it fits several symbols.
func (x *nameIndex) checkUnique(name string) *fault.Error {
	if x.shared == nil || !x.shared[identity{name: name}] {
		return nil
	}
	return fault.New(fault.AmbiguousEdge, "%s names symbols of several kinds, so an edge cannot tell them apart; give them different names", fault.Excerpt(name))
}

// find returns the symbol with the given name, or -1.
func (x *nameIndex) find(name string) int32 {
	if n := x.index.Find(name); n >= 0 {
		return x.first[n]
	}
	return -1
}

// resolve finds the ends of an edge. The source is -1 for a dangling edge that may be dropped.
func (x *nameIndex) resolve(e *Edge, drop bool) (ends, *fault.Error) {
	found := ends{x.find(e.Source), x.find(e.Target)}
	if found.source < 0 || found.target < 0 {
		missing := e.Source
		if found.source >= 0 {
			missing = e.Target
		}
		if drop {
			return ends{source: -1}, nil
		}
		return found, fault.New(fault.UnknownEdgeReference, "no symbol is named %s; add it, or use graph.DropDanglingEdges", fault.Excerpt(missing))
	}
	if err := x.checkUnique(e.Source); err != nil {
		return found, err
	}
	return found, x.checkUnique(e.Target)
}
