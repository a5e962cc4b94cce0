package graphwire

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// identity is what makes a symbol the same one (spec 9.1). The kind is abbreviated.
type identity struct{ kind, name string }

func identityOf(s *Symbol) identity { return identity{Abbreviate(s.Kind), s.Name} }

// nameIndex finds symbols by the name that an edge has for them. Each symbol takes one entry, so the number
// of a name is that of its symbol. One whose name is taken is entered as "kind name", which no name can be.
type nameIndex struct {
	index     names.Index
	kinds     []string        // for each symbol
	ambiguous map[string]bool // the entries that an edge cannot use
}

func (x *nameIndex) reset() {
	x.index.Reset()
	clear(x.kinds)
	x.kinds, x.ambiguous = x.kinds[:0], nil
}

// add enters the next symbol. It refuses one that is there already, and then changes nothing.
func (x *nameIndex) add(name, kind string) *fault.Error {
	if first, added := x.index.Add(name); !added {
		entry := Abbreviate(kind) + " " + name
		if Abbreviate(kind) == Abbreviate(x.kinds[first]) || x.ambiguous[entry] {
			return fault.New(fault.DuplicateSymbol, "%s %s occurs twice; a kind and a name identify one symbol", kind, fault.Excerpt(name))
		}
		if x.ambiguous == nil {
			x.ambiguous = make(map[string]bool)
		}
		x.index.Add(entry)
		x.ambiguous[name], x.ambiguous[entry] = true, true
	}
	x.kinds = append(x.kinds, kind)
	return nil
}

// resolve finds the ends of an edge. The source is -1 for a dangling edge that may be dropped.
func (x *nameIndex) resolve(e *Edge, drop bool) (ends, *fault.Error) {
	found := ends{int32(x.index.Find(e.Source)), int32(x.index.Find(e.Target))}
	dangles := found.source < 0 || found.target < 0
	if dangles && drop {
		return ends{source: -1}, nil
	}
	if !dangles && x.ambiguous == nil {
		return found, nil
	}
	return found, cmp.Or(x.checkEnd(e.Source), x.checkEnd(e.Target))
}

// checkEnd refuses the name of an edge's end unless it fits exactly one symbol.
func (x *nameIndex) checkEnd(name string) *fault.Error {
	if x.index.Find(name) < 0 {
		return fault.New(fault.UnknownEdgeReference, "no symbol is named %s; add it, or use %s", fault.Excerpt(name), fault.Option("graph.DropDanglingEdges"))
	}
	if x.ambiguous[name] {
		return fault.New(fault.AmbiguousEdge, "%s names symbols of several kinds, so an edge cannot tell them apart; give them different names", fault.Excerpt(name))
	}
	return nil
}
