package direct

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// These give a container that has been opened its output and its form. Each returns it, or nil if nothing more is to be written.

// startObject writes the head of c, as a section if that is wanted and possible.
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

// startList writes the head and the count of c.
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
