// Package direct is what a generated encoder calls. It prints straight to the output, with no record.
//
// Each open object or list has an Encoder, and each call gives it one value and the value's position: a
// member's number in its shape, or an element's index. Positions rise, and an omitted member has no
// call. The Encoder's form says what stands around the value, so one generated function serves for a
// section, a row and an inline value. For e.Int(1, 7) on the shape {id, qty}:
//
//	section   qty=7     row      ~|7|     inline   {qty=7}
//
// Every token is written with its delimiter, and the last one is replaced when the container ends.
//
// A list of structs is first surveyed, which finds its columns and touches no text. What a survey cannot
// judge goes through the record and the planner.
//
// Only what generated code calls is a method of Encoder. The rest of the runtime uses functions.
package direct

import (
	"slices"

	"github.com/gcfgen/gcfgen/internal/column"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// form is how an Encoder writes its values. The order matters, since the hot paths test ranges: section and
// pairs have keys, the forms up to section may hold lines in the dense profile, those from constants on
// have Columns of their own, and those from row on write cells.
type form uint8

const (
	atRoot    form = iota // the one value of a payload
	section               // a line for each member
	pairs                 // the members of an inline object
	items                 // a line for each element, after its number
	elements              // elements side by side: a list of scalars, or any inline list
	recorded              // handed on to the record
	table                 // a row for each element or member
	sampling              // the first of those, before the header
	constants             // of that row, only the values that the header needs
	row                   // cells
	paths                 // cells of an object that is flattened into a row
)

// Encoder.next has these values where no cell is due. As unsigned numbers they come after every member.
const (
	finished = -1 // End has nothing to do
	unclosed = -2
)

// Encoder writes the values of one container. Each has a child for the container that is open in it,
// so opening one allocates nothing, and the parents are the path of an error.
type Encoder struct {
	out  *output
	next int // the member whose cell is due
	*payload
	form       form
	delimiter  byte
	in         scalar.Context
	attached   attachments
	indent     int
	memberRoom int // what the line of any member of a struct needs
	depth      int
	keys       *names.Members // of a struct, or nil
	isMap      bool
	mapKeys    []string
	position   int // in the parent
	mark       int // the length of out when the container, its row or its last token began

	parent, child *Encoder

	// Index is the element that Survey or Next has moved to, and Columns what Survey fills.
	Index   int
	Columns *Columns
	limit   int // the Index at which Next has more to do than count
	count   int
	height  int           // of the stack of Columns below this table
	schema  *sharedSchema // the one that this table may use
	full    *Columns      // those of its full tables
	taken   int           // how many members have been handed on to the record

	// steps is about the members that have cells in a row. In any other form each leads to the next position.
	steps [column.Most]step
}

// step leads from one position to the next that is due.
type step struct {
	next  int16 // after the last member of a row, finished
	extra int16 // how many more cells than one the member takes
}

// pass moves past position i, which is next.
func (e *Encoder) pass(i int) { e.next = int(e.steps[uint8(i)].next) }

// due reports whether position i is next, so that nothing stands before its token, and if so moves past it.
// That is the usual case in a row, and otherwise the caller tries seek.
func (e *Encoder) due(i int) bool {
	if e.next != i {
		return false
	}
	e.pass(i)
	return true
}

// ready is due or seek, and then makes tokenRoom.
func (e *Encoder) ready(i int) bool {
	if o := e.out; e.form == section || e.form == pairs {
		if e.isMap || o.Lacks(e.memberRoom) {
			return e.anyKey(i)
		}
		o.keep(o.pen().indent(e.indent).key(e.keys.Keys[i]).put('=', 1))
		return true
	}
	if e.form >= row {
		return e.seekCell(i)
	}
	return (e.due(i) || e.seek(i)) && e.out.room(tokenRoom)
}

func (e *Encoder) anyKey(i int) bool {
	o, key := e.out, e.key(i)
	if need := e.indent + len(key) + lineRoom; o.Lacks(need) && !o.grow(need) {
		return false
	}
	o.keep(o.pen().indent(e.indent).key(key).put('=', 1))
	return true
}

func (e *Encoder) setIndent(n int) {
	e.indent = n
	if e.keys != nil {
		e.memberRoom = n + e.keys.Longest + lineRoom
	}
}

func (e *Encoder) isList() bool { return e.keys == nil && !e.isMap }

// names returns those of the members of an object.
func (e *Encoder) names() []string {
	if e.isMap {
		return e.mapKeys
	}
	return e.keys.Shape.Names
}

// key returns the name of member i as a key. A block of readable bytes follows it.
func (e *Encoder) key(i int) string {
	if e.isMap {
		return e.mapKey(i)
	}
	return e.keys.Keys[i]
}

func (e *Encoder) mapKey(i int) string {
	name := e.mapKeys[i]
	e.keyText = slices.Grow(scalar.AppendKey(e.keyText[:0], name, e.in), memory.Block)
	return memory.String(e.keyText)
}

// seek writes what stands before the token at position i, and reports whether that token is wanted.
func (e *Encoder) seek(i int) bool {
	switch e.form {
	case section, pairs:
		return e.ready(i)
	case row, paths:
		return e.seekCell(i)
	case constants:
		return e.Columns.constant.Has(i)
	case atRoot:
		e.out.add("=")
	case items:
		if o, p := e.head(i, 0); o != nil {
			o.keep(p.put('=', 1))
		}
	case recorded:
		e.planner.seek(e, i)
	case table, sampling:
		Fail(e, i, errChanged())
	default:
	}
	return e.err == nil
}

// enter reports whether a container at position i is wanted and may open. In a row it moves to its cell.
func (e *Encoder) enter(i int) bool {
	if e.child == nil {
		e.addChild()
	}
	switch {
	case e.form == constants && !e.Columns.constant.Has(i):
		return false
	case e.depth < e.maxDepth:
		return e.form < row || e.due(i) || e.seekCell(i)
	case e.err == nil:
		Fail(e, i, e.config.DepthError())
	}
	return false
}

// open returns the Encoder of the container at position i, which the caller gives an output and a form.
// There must be a child, as there is after enter.
func (e *Encoder) open(i int, keys *names.Members) *Encoder {
	c := e.child
	c.keys, c.isMap, c.position, c.depth, c.in = keys, false, i, e.depth+1, e.in
	return c
}

func (e *Encoder) addChild() {
	e.child = new(Encoder)
	e.initChild(e.child)
}

func (e *Encoder) initChild(c *Encoder) {
	c.payload, c.parent = e.payload, e
	for i := range c.steps {
		c.steps[i].next = int16(i + 1)
	}
	e.encoders++
}

// membersOf returns the names of a struct as they are written in a context.
func membersOf(shape *names.Struct, in scalar.Context) *names.Members {
	if m := names.Known(shape, in); m != nil {
		return m
	}
	return names.MembersOf(shape, in)
}

// End closes an object.
func (e *Encoder) End() {
	if e.next != finished {
		e.end()
	}
}

func (e *Encoder) end() {
	switch o := e.out; {
	case e.form >= row:
		e.fill('~', e.passOmitted(column.Most))
	case e.form == table:
		e.Columns.row.endRow()
	case e.form == recorded:
		e.planner.end(e)
	case e.in != scalar.Inline:
		o.replaceLast('\n')
	case !o.Lacks(tokenRoom) || o.grow(tokenRoom):
		closer := byte('}')
		if e.form == elements {
			closer = ']'
		}
		p := o.pen()
		if o.Len() > e.mark {
			p = p.skip(-1) // over the last delimiter
		}
		o.keep(p.put(uint64(closer)|uint64(e.parent.delimiter)<<8, 2))
	}
}

// Fail reports err as the fault of the value at position i.
func Fail(e *Encoder, i int, err *fault.Error) {
	p := e.payload
	if p.err != nil {
		return
	}
	for ; e.parent != nil; e, i = e.parent, e.position {
		if e.isList() {
			fault.InElement(err, i)
		} else {
			fault.InField(err, e.names()[i])
		}
	}
	p.stop(err)
}

// errChanged is the error for a value that no longer is as the survey saw it.
func errChanged() *fault.Error {
	return fault.New(fault.UnsupportedValue, "the value changed while it was being encoded; no marshaler or other goroutine may change it")
}
