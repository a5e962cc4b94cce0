package parser

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// definition is what references of one number stand for, or a container that the rows of a table share.
type definition struct {
	value  Value
	extent        // zero until it is resolved
	text   string // the string that it is, if that has escapes and starts another
	open   bool   // it is being resolved
}

// separate takes the definitions out of the root, and returns the value that is left. That is
// absent if the payload ends after its definitions.
func (x *expander) separate(root Value) Value {
	if root.Kind != Object {
		return root
	}
	mark, data := len(x.stack), Value{}
	for i, name := range x.Names(&root) {
		switch v := x.Values[int(root.First)+i]; {
		case !header.IsReserved(x.mark, name):
			x.keys, x.stack = append(x.keys, name), append(x.stack, v)
		case name == x.mark+header.ReferencesRoot:
			data = v
		case v.Kind == Object && header.ReferenceLen(x.mark, name) < len(name):
			for j, member := range x.Members(&v) {
				x.define(x.Names(&v)[j], member)
			}
		default:
			x.define(name, v)
		}
	}
	rest := x.closeObject(int(root.At), mark)
	switch members := len(x.Names(&rest)); {
	case members == 0 && (data.Kind != Absent || len(x.order) > 0):
		return data
	case data.Kind != Absent:
		x.fail(int(data.At), fault.InvalidKey, "%s%s is the whole value, so only definitions may stand beside it", x.mark, header.ReferencesRoot)
	}
	return rest
}

func (x *expander) define(name string, v Value) {
	switch {
	case v.Kind == Absent:
	case header.ReferenceLen(x.mark, name) != len(name) || name == "":
		x.fail(int(v.At), fault.InvalidKey, "%s is not the name of a definition: %s and a number", fault.Excerpt(name), x.mark)
	case x.definitions[name] != nil:
		x.fail(int(v.At), fault.DuplicateKey, "%s is defined twice", fault.Excerpt(name))
	default:
		d := &definition{value: v}
		x.definitions[name], x.order = d, append(x.order, d)
	}
}
