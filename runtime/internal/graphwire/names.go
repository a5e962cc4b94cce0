package graphwire

import (
	"cmp"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// Identity is what makes a symbol the same one (spec 9.1). The kind is abbreviated.
type Identity struct{ kind, name string }

// IdentityOf returns the identity of s.
func IdentityOf(s *Symbol) Identity { return Identity{Abbreviate(s.Kind), s.Name} }

// nameIndex finds symbols by the name that an edge has for them.
type nameIndex struct {
	index  names.Index
	first  []int32           // for each name, the first symbol that has it
	shared map[Identity]bool // the later symbols of each name, and that name under no kind
}

func (x *nameIndex) reset() {
	x.index.Reset()
	x.first, x.shared = x.first[:0], nil
}

// addAll empties x and enters the symbols.
func (x *nameIndex) addAll(symbols []Symbol) *fault.Error {
	x.reset()
	x.index.Reserve(len(symbols))
	var list [names.Batch]string
	i := 0
	for added := names.Batch; added == names.Batch; i += added {
		batch := symbols[i:min(i+names.Batch, len(symbols))]
		for j := range batch {
			list[j] = batch[j].Name
		}
		added = x.addNew(list[:len(batch)])
	}
	for ; i < len(symbols); i++ {
		if err := x.add(symbols, i); err != nil {
			err.Option, err.Remedy = "graph.MergeDuplicates", "give them different names, or use graph.MergeDuplicates"
			return inSymbol(err, i)
		}
	}
	return nil
}

// addNew enters a batch of symbols up to the first whose name is taken, and returns how many that
// were. No name may be shared yet.
func (x *nameIndex) addNew(list []string) int {
	added := x.index.AddBatch(list)
	for range added {
		x.first = append(x.first, int32(len(x.first)))
	}
	return added
}

// add enters symbol i, and refuses one that is there already.
func (x *nameIndex) add(symbols []Symbol, i int) *fault.Error {
	first, added := x.enter(symbols[i].Name, i)
	if !added {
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
	id := IdentityOf(s)
	if id.kind == Abbreviate(firstKind) || x.shared[id] {
		return fault.New(fault.DuplicateSymbol, "%s %s occurs twice; a kind and a name identify one symbol", s.Kind, fault.Excerpt(s.Name))
	}
	if x.shared == nil {
		x.shared = make(map[Identity]bool)
	}
	x.shared[Identity{name: s.Name}], x.shared[id] = true, true
	return nil
}

// checkUnique refuses the name of an edge's end if it fits several symbols.
func (x *nameIndex) checkUnique(name string) *fault.Error {
	if x.shared == nil || !x.shared[Identity{name: name}] {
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
		if drop {
			return ends{source: -1}, nil
		}
		missing := e.Source
		if found.source >= 0 {
			missing = e.Target
		}
		return found, fault.New(fault.UnknownEdgeReference, "no symbol is named %s; add it, or use %s", fault.Excerpt(missing), fault.Option("graph.DropDanglingEdges"))
	}
	return found, cmp.Or(x.checkUnique(e.Source), x.checkUnique(e.Target))
}

// resolveAll is resolve for each edge.
func (x *nameIndex) resolveAll(found []ends, edges []Edge, drop bool) *fault.Error {
	var list [names.Batch]string
	var numbers [names.Batch]int32
	for i := 0; i < len(edges); {
		batch := edges[i:min(i+names.Batch/2, len(edges))]
		for j := range batch {
			list[2*j], list[2*j+1] = batch[j].Source, batch[j].Target
		}
		x.index.FindBatch(numbers[:], list[:2*len(batch)])
		for j := range batch {
			// For as long as no name is shared, a name's number is its symbol's.
			found[i] = ends{numbers[2*j], numbers[2*j+1]}
			if x.shared != nil || min(found[i].source, found[i].target) < 0 {
				var err *fault.Error
				found[i], err = x.resolve(&batch[j], drop)
				if err != nil {
					return inEdge(err, i)
				}
			}
			i++
		}
	}
	return nil
}
