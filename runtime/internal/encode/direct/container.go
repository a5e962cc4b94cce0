package direct

import (
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// takesLines reports whether a container in e may have lines of its own.
func (e *Encoder) takesLines() bool { return e.in == scalar.Generic || e.form <= section }

// Object starts the struct at position i, or writes null. Unless the result is nil, the caller gives it
// the members and calls End.
func Object(e *Encoder, i int, shape *names.Struct, isNil bool) *Encoder {
	switch {
	case isNil:
	case e.form == table:
		// This is nextRow where the line before, which may be the header, needs no more than its line feed.
		c, o := e.Columns, e.out
		r := &c.row
		if r.attached == waiting || c.numbered && (r.attached == none || i >= scalar.SmallLimit) || e.isMap || o.Lacks(e.indent+lineRoom) {
			return e.nextRow(i)
		}
		r.position, r.mark, r.next, r.attached = i, o.Len(), int(c.start.next), none
		p := o.pen().end('\n').indent(e.indent)
		if c.numbered {
			p = p.small('@', i).put(' ', 1)
		}
		o.keep(p)
		return r
	case e.next == i && e.steps[uint8(i)].extra > 0:
		// This is startPaths for the usual case.
		c := e.Columns.inner[i]
		e.pass(i)
		c.row.next = int(c.start.next)
		return &c.row
	}
	return e.object(i, shape, isNil)
}

func (e *Encoder) object(i int, shape *names.Struct, isNil bool) *Encoder {
	switch {
	case isNil:
		e.Null(i)
		return nil
	case e.form < sampling && e.depth < e.maxDepth && e.child != nil:
	case e.form == sampling:
		return e.Columns.sampler()
	case e.form >= constants && e.Columns.flat.Has(i):
		return e.startPaths(i)
	case !e.enter(i):
		return nil
	}
	keys := names.Known(shape, e.in) // membersOf, without the call
	if keys == nil {
		keys = names.MembersOf(shape, e.in)
	}
	return e.open(i, keys).startObject(e.in == scalar.Generic || e.form == atRoot || keys.Nests)
}

// A Length is that of a list or a map, or Nil.
type Length int

// Nil is the Length of one that is written as null.
const Nil Length = -1

// openList is enter and open for a list, or for a map with the given keys.
func (e *Encoder) openList(i int, n Length, keys []string) *Encoder {
	switch {
	case n == Nil:
		e.Null(i)
		return nil
	case e.depth < e.maxDepth && e.child != nil && e.next == i:
		e.pass(i)
	case e.depth < e.maxDepth && e.child != nil && e.form < constants:
	case !e.enter(i):
		return nil
	}
	c := e.open(i, nil)
	if keys != nil {
		c.isMap, c.mapKeys = true, keys
	}
	c.Index, c.count, c.limit, c.height = -1, int(n), int(n), e.surveys
	return c
}

// List starts the list at position i, whose elements may be all scalars. Unless the result is nil, the
// caller gives it the elements and calls End.
func List(e *Encoder, i int, n Length, scalars bool) *Encoder {
	switch {
	case uint(n) >= scalar.SmallLimit || e.depth >= e.maxDepth || e.form == recorded:
	case e.in != scalar.Generic:
		if n > 0 {
			break
		}
		if o := e.out; e.ready(i) {
			o.keep(o.pen().put('['|']'<<8|uint64(e.delimiter)<<16, 3))
		}
		return nil
	case e.next == i && e.form == row && (n == 0 || scalars && e.child != nil):
		// This is openList and startList for the usual attachments.
		e.pass(i)
		o, p := e.head(i, 1)
		switch {
		case o == nil:
		case n == 0:
			o.keep(p.put('['|'0'<<8|']'<<16|'\n'<<24, 4))
		default:
			o.keep(p.small('[', int(n)).put(']'|':'<<8|' '<<16, 3))
			c := e.open(i, nil)
			c.out, c.form, c.next, c.delimiter = o, elements, 0, ','
			return c
		}
		return nil
	}
	if c := e.openList(i, n, nil); c != nil {
		return c.startList(scalars)
	}
	return nil
}

// Map is List for an object with the given keys.
func Map(e *Encoder, i int, keys []string) *Encoder {
	if c := e.openList(i, Length(len(keys)), keys); c != nil {
		return c.startObject(e.in == scalar.Generic || e.form == atRoot)
	}
	return nil
}

// Next moves Index to the next element, which the caller then writes. After the last it closes the
// container and reports false.
func (e *Encoder) Next() bool {
	e.Index++
	return e.Index < e.limit || e.turn()
}

// turn is Next after a survey, after the sample of a table, and after the last element.
func (e *Encoder) turn() bool {
	if e.limit < 0 {
		if e.Index, e.limit = 0, e.count; e.startRows() == nil {
			e.next = finished
		} else if e.count > 0 {
			return true
		}
	}
	e.End()
	e.surveys = e.height
	return false
}
