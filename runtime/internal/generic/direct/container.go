package direct

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// A container's head is all that stands before its first value, or before its count if it has one.
// The heads of the generic profile, for a member or an attachment named k or for item 3, are:
//
//	           object    list of scalars   other list, table
//	root                 ## [n]: a,b       ## [n]
//	member     ## k      k[n]: a,b         ## k [n]
//	attachment .k {}     .k [n]: a,b       .k [n]
//	item       @3 {}     @3 [n]: a,b       @3 [n]
//
// In the dense profile, only the root and its sections have sections and tables. All else is inline.

// hashes is the word for "## ".
const hashes = '#' | '#'<<8 | ' '<<16

// How much deeper than its head the body of a section or an item is, and that of an attachment.
const nestedIndent, attachedIndent = 2, 4

// bodyIndent is that of the rows or items of a list in e, and unless e is a section, that of the members of an object.
func (e *Encoder) bodyIndent() int { return e.indent + int(bodyIndents[e.form&15]) }

var bodyIndents = [16]uint8{items: nestedIndent, row: attachedIndent}

// head writes that of the container at position i as far as the forms agree, with "## " and a space
// around a member's key if spaced is 1. It returns where the rest goes, with lineRoom, or nil.
func (e *Encoder) head(i int, spaced int) (*output, pen) {
	o := e.out
	if e.keys == nil {
		return e.otherHead(i, spaced)
	}
	switch p, key := o.pen(), e.keys.Keys[i]; {
	case o.Lacks(e.lineRoom):
	case e.form == section:
		return o, p.indent(e.indent).put(hashes, 3*spaced).key(key).put(' ', spaced)
	case e.form != row || !e.Columns.numbered:
	case e.next == finished && e.attached == none:
		// After the last cell, an attachment can follow at once.
		e.attached = following
		return o, p.put('^'|'\n'<<8, 2).indent(e.indent).put('.', 1).key(key).put(' ', 1)
	case o.below != nil && !o.below.Lacks(e.lineRoom):
		o.keep(p.put('^'|'|'<<8, 2))
		e.attached = waiting
		return o.below, o.below.pen().indent(e.indent).put('.', 1).key(key).put(' ', 1)
	}
	return e.retryHead(i, spaced)
}

// retryHead removes what has stopped head in a struct.
func (e *Encoder) retryHead(i int, spaced int) (*output, pen) {
	o := e.out
	switch e.form {
	case section:
	case row:
		if o.below == nil {
			o.below = new(output)
			o.below.init(o.payload)
		}
		if !e.Columns.numbered {
			e.renumber()
		}
		o.below.room(e.lineRoom)
	default:
		Fail(e, i, errChanged())
	}
	if e.err != nil || !o.room(e.lineRoom) {
		return nil, pen{}
	}
	return e.head(i, spaced)
}

// otherHead is head in a map, in a list and at the root.
func (e *Encoder) otherHead(i int, spaced int) (*output, pen) {
	o, key := e.out, ""
	if e.isMap {
		key = e.mapKey(i)
	}
	switch {
	case !o.room(e.indent + len(key) + lineRoom):
	case e.form == section:
		return o, o.pen().indent(e.indent).put(hashes, 3*spaced).key(key).put(' ', spaced)
	case e.form == items:
		return o, o.pen().indent(e.indent).number('@', i).put(' ', 1)
	case e.form == atRoot:
		return o, o.pen().put(hashes, 3)
	default:
		Fail(e, i, errChanged())
	}
	return nil, pen{}
}

// takesLines reports whether a container in e may have lines of its own.
func (e *Encoder) takesLines() bool { return e.in == scalar.Generic || e.form <= section }

// Object starts the struct at position i, or writes null. Unless the result is nil, the caller gives it
// the members and calls End.
func Object(e *Encoder, i int, shape *names.Shape, isNil bool) *Encoder {
	switch {
	case isNil:
	case e.form == table:
		// This is a row, so the one before it has ended.
		c, o := e.Columns, e.out
		r := &c.row
		if r.attached != following {
			if r.attached == waiting || c.numbered {
				return e.nextRow(i)
			}
			o.replaceLast('\n')
			r.attached = following
		}
		if o.Lacks(e.indent+lineRoom) || e.isMap || c.numbered && i >= scalar.SmallLimit {
			return e.nextRow(i)
		}
		p := o.pen().indent(e.indent)
		r.position, r.mark, r.next, r.attached = i, o.Len(), int(c.start.next), none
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

// nextRow is Object for any row of the table t.
func (t *Encoder) nextRow(i int) *Encoder {
	c, o := t.Columns, t.out
	r := &c.row
	r.endRow()
	if t.err != nil || !o.room(t.indent+lineRoom) {
		return nil
	}
	p := o.pen().indent(t.indent)
	r.position, r.mark, r.next, r.attached = i, o.Len(), int(c.start.next), none
	if c.numbered {
		p = p.number('@', i).put(' ', 1)
	}
	o.keep(p)
	if t.isMap {
		writeString(r, t.mapKeys[i])
	}
	return r
}

func (e *Encoder) object(i int, shape *names.Shape, isNil bool) *Encoder {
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
	keys := names.Known(shape, e.in)
	if keys == nil {
		keys = names.MembersOf(shape, e.in)
	}
	return e.open(i, keys).startObject(e.in == scalar.Generic || e.form == atRoot || keys.Nests)
}

// startObject writes the head of c, as a section if that is wanted and possible. It returns c, or nil.
func (c *Encoder) startObject(sectioned bool) *Encoder {
	e := c.parent
	switch {
	case e.form == recorded:
		return e.planner.open(c)
	case !sectioned || e.in != scalar.Generic && e.form > section:
		return c.startInline(pairs, '{', ' ')
	case e.form == atRoot:
		c.out = e.out
		c.setIndent(0)
	default:
		o, p := e.head(c.position, 1)
		if o == nil {
			return nil
		}
		if c.out = o; e.form == section {
			c.setIndent(e.indent + nestedIndent)
			p = p.end('\n')
		} else {
			c.setIndent(e.bodyIndent())
			p = p.put('{'|'}'<<8|'\n'<<16, 3)
		}
		o.keep(p)
	}
	c.form, c.delimiter, c.next = section, '\n', finished
	return c
}

// startInline opens c as an inline value of the dense profile.
func (c *Encoder) startInline(f form, opener, delimiter byte) *Encoder {
	e := c.parent
	o := e.out
	// A row has already moved to the cell, and nothing stands before an element.
	if e.form < row && e.form != elements && !e.ready(c.position) || o.Lacks(tokenRoom) && !o.grow(tokenRoom) {
		return nil
	}
	o.keep(o.pen().put(uint64(opener), 1))
	c.out, c.form, c.next, c.delimiter, c.in, c.mark = o, f, unclosed, delimiter, scalar.Inline, o.Len()
	c.setIndent(0)
	if f == elements {
		c.next = 0
	}
	return c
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
// caller loops with Next, or gives it the elements and calls End.
func List(e *Encoder, i int, n Length, scalars bool) *Encoder {
	switch {
	case n != 0 || e.depth >= e.maxDepth || e.form == recorded:
	case e.in != scalar.Generic:
		if o := e.out; e.ready(i) {
			o.keep(o.pen().put('['|']'<<8|uint64(e.delimiter)<<16, 3))
		}
		return nil
	case e.next == i && e.form == row:
		e.pass(i)
		if o, p := e.head(i, 1); o != nil {
			o.keep(p.put('['|'0'<<8|']'<<16|'\n'<<24, 4))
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

// startList writes the head and the count of c. It returns c, or nil.
func (c *Encoder) startList(scalars bool) *Encoder {
	e := c.parent
	switch {
	case e.form == recorded:
		return e.planner.open(c)
	case e.in != scalar.Generic:
		return c.startInline(elements, '[', ',')
	case e.form == section:
		// The official SDK for JavaScript cannot read a list on one line whose name has a bracket.
		scalars = (scalars || c.count == 0) && (!e.config.Spec35 || !strings.Contains(e.names()[c.position], "["))
	default:
		scalars = scalars && c.count > 0
	}
	spaced := 1
	if scalars {
		spaced = 0
	}
	o, p := e.head(c.position, spaced)
	switch {
	case o == nil:
		return nil
	case c.count < scalar.SmallLimit:
		c.out, p = o, p.small('[', c.count)
	default:
		c.out, p = o, p.number('[', c.count)
	}
	if scalars {
		c.form, c.next, c.delimiter, p = elements, 0, ',', p.put(']'|':'<<8|' '<<16, 3)
	} else {
		c.form, c.next, c.delimiter, c.indent, p = items, finished, '\n', e.bodyIndent(), p.put(']'|'\n'<<8, 2)
	}
	o.keep(p)
	return c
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
