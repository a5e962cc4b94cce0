package direct

import (
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// In a full table each member has a cell, so the type of the rows gives the columns. It takes no plan, and
// no survey unless it might have constants. That is what makes many small tables cheap.

// mayBeFull reports whether t is best as a full table, if it has no constants. Two rows do not pay for
// the attachments of their lists.
func (t *Encoder) mayBeFull(m *names.Members) bool {
	return m.Fixed && m.Declarable && (t.count > 2 || !m.Nests) && !t.isMap && t.in == scalar.Generic && t.depth < t.maxDepth && len(m.Keys) <= t.config.MaxColumns
}

// useFullColumns gives t the Columns that it keeps for full tables, in which each step leads to the next member.
func (t *Encoder) useFullColumns(m *names.Members) {
	if t.full == nil {
		c := &Columns{findings: findings{blocked: true}}
		t.initChild(&c.row)
		t.full, c.row.Columns, c.row.form, c.row.delimiter, c.row.keys = c, c, row, '|', m
	}
	r := &t.full.row
	last := len(r.keys.Keys) - 1
	r.steps[uint8(last)].next = int16(last + 1)
	r.steps[uint8(len(m.Keys)-1)].next = finished
	t.Columns, r.keys, r.depth = t.full, m, t.depth+1
}

// startFullTable is startTable for one.
func (t *Encoder) startFullTable() *Encoder {
	e, c := t.parent, t.full
	o, p := e.head(t.position, 1)
	if o == nil {
		return nil
	}
	r, m := &c.row, c.row.keys
	t.out, t.next, t.indent = o, unclosed, e.bodyIndent()
	r.out, r.attached, c.shared, c.numbered = o, following, c.shared[:0], m.Nests
	r.setIndent(t.indent)
	p = p.number('[', t.count)
	if t.schema != nil {
		o.keep(p.put(']'|'\n'<<8, 2))
		return t
	}
	o.keep(p.put(']'|'{'<<8, 2))
	if !o.room(len(m.Header) + lineRoom) {
		return nil
	}
	o.keep(o.pen().key(m.Header))
	if !m.Nests && t.mayShare() && e.position == 0 {
		e.Columns.shared = append(e.Columns.shared, sharedSchema{t.position, len(m.Keys), m.Always})
	}
	return t
}
