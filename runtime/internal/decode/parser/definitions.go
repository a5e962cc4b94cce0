package parser

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// definition is what references of one number stand for.
type definition struct {
	value Value
	extent
	text           string // the string that it is, if that has escapes and starts another
	open, resolved bool
}

// separate takes the definitions out of the root, and returns the value that is left. That is
// absent if the payload ends after its definitions.
func (x *expander) separate(root Value) Value {
	if root.Kind != Object {
		return root
	}
	p, mark, data := x.p, len(x.p.stack), Value{}
	for i, name := range p.NameLists[root.N] {
		switch v := p.Values[int(root.First)+i]; {
		case !header.IsReserved(x.mark, name):
			p.keys, p.stack = append(p.keys, name), append(p.stack, v)
		case name == x.mark+header.ReferencesRoot:
			data = v
		case v.Kind == Object && header.ReferenceLen(x.mark, name) < len(name):
			for j, member := range p.Members(&v) {
				x.define(p.NameLists[v.N][j], member)
			}
		default:
			x.define(name, v)
		}
	}
	rest := p.closeObject(int(root.At), mark)
	switch members := len(p.NameLists[rest.N]); {
	case members == 0 && (data.Kind != Absent || len(x.order) > 0):
		return data
	case data.Kind != Absent:
		p.fail(int(data.At), fault.InvalidKey, "%s%s is the whole value, so only definitions may stand beside it", x.mark, header.ReferencesRoot)
	}
	return rest
}

func (x *expander) define(name string, v Value) {
	switch {
	case v.Kind == Absent:
	case header.ReferenceLen(x.mark, name) != len(name) || name == "":
		x.p.fail(int(v.At), fault.InvalidKey, "%s is not the name of a definition: %s and a number", fault.Excerpt(name), x.mark)
	case x.definitions[name] != nil:
		x.p.fail(int(v.At), fault.DuplicateKey, "%s is defined twice", fault.Excerpt(name))
	default:
		d := &definition{value: v}
		x.definitions[name], x.order = d, append(x.order, d)
	}
}
