// Package record encodes what must be seen whole before any of it is written. Its files are named for three steps:
//
//	write   a [Writer] visits each value once, so that a marshaler runs once, and spells it into a record
//	plan    a planner chooses the form of each container, and the role of each column of a table
//	print   a [Printer] spells those forms, for whole payloads, groups, streams and deltas alike
//
// Only the first changes the record.
//
// A record has one Level for each depth. A scalar is a token in its level, followed by a delimiter.
// A container is "^" there, and has its members one level down. For [{"id":1,"tags":["a","b"]},{"id":2}],
// where the second row omits its tags, the levels hold:
//
//	^|
//	^,^,
//	1|^|2|~|
//	a,b,
//
// The cells of an object thus lie side by side, already spelled as a table row, and printing is
// mostly the copying of runs of cells.
package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Level holds the members of all containers at one depth.
type Level struct {
	Buf   []byte // tokens, each followed by its container's delimiter
	Cells []Cell // one for each token, after the one at Nowhere
	Nodes []Node // the containers whose members these are
	Down  *Level
}

// Nowhere is a cell without a token that reads as omitted. It stands for a member that an object
// lacks, and marks the start of Buf. In the top level, the cell after it is the Root.
const (
	Nowhere = iota
	Root
)

// Cell is one member or element.
type Cell struct {
	End uint32 // the offset in Buf after the token's delimiter
	Ref uint32 // what the cell holds
}

// The values of Cell.Ref. From FirstNode on, it numbers a node of the level below.
const (
	Scalar = iota
	Omitted
	FirstNode
)

// IsContainer reports whether c stands for an object or an array.
func (c Cell) IsContainer() bool { return c.Ref >= FirstNode }

// Node is an object or an array.
type Node struct {
	Shape           *names.Shape // nil for an array
	First, Count    uint32       // its cells
	Nested, Omitted uint32       // how many of them are containers, and how many are omitted
	// Places has the bit Place(i) set if cell i is a container, so that a search can skip most scalars.
	Places uint32
	// Pathless says that the node is or holds an array or an empty object, which no path column can stand for.
	Pathless bool

	saving uint32 // where the dense layout keeps a price that it has worked out, or 0
}

// Place returns the bit of Node.Places for a member: 0b100 for the third, and also for the 35th.
func Place(member uint32) uint32 { return 1 << (member & 31) }

// Present returns the number of members that are not omitted.
func (n *Node) Present() uint32 { return n.Count - n.Omitted }

// Span returns the cells from up to to, with the delimiter after each.
func (l *Level) Span(from, to uint32) []byte {
	return l.Buf[l.Cells[from-1].End:l.Cells[to-1].End]
}

// Token returns the text of cell i.
func (l *Level) Token(i uint32) string {
	return memory.String(l.Buf[l.Cells[i-1].End : l.Cells[i].End-1])
}

// IsNull reports whether cell i is null.
func (l *Level) IsNull(i uint32) bool { return l.Token(i) == scalar.Null }

// Child returns the container that c stands for.
func (l *Level) Child(c Cell) *Node { return &l.Down.Nodes[c.Ref-FirstNode] }

// Children returns the containers among the members of n.
func (l *Level) Children(n *Node) []Node {
	if n.Nested == 0 {
		return nil
	}
	i := n.First
	for !l.Cells[i].IsContainer() {
		i++
	}
	return l.Down.Nodes[l.Cells[i].Ref-FirstNode:][:n.Nested]
}

// FlatRow returns the object that cell i stands for, if it holds only scalars, as the rows of a
// grouped table and of a keyed set must. The path of an error starts in the row.
func (l *Level) FlatRow(i uint32) (*Node, *fault.Error) {
	c := l.Cells[i]
	if !c.IsContainer() || l.Child(c).Shape == nil {
		return nil, fault.New(fault.UnsupportedValue, "the row is nil or not an object; leave it out")
	}
	row := l.Child(c)
	if row.Nested > 0 {
		err := fault.New(fault.UnsupportedValue, "a flat row holds only scalars, not an object or an array")
		return nil, fault.InField(err, row.Shape.Names[slices.IndexFunc(l.Down.Cells[row.First:], Cell.IsContainer)])
	}
	return row, nil
}
