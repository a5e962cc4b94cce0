package direct

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Table starts a list of structs at position i, or with keys a map of them. Unless the result is nil, the
// caller loops with Survey and then with Next. It becomes a table if the survey finds that to pay.
func Table(e *Encoder, i int, n Length, keys []string, rows *names.Struct) *Encoder {
	t := e.openList(i, n, keys)
	if t == nil {
		return nil
	}
	t.form, t.limit, t.schema = table, -1, nil
	if n == 0 || e.form == recorded || !e.takesLines() || t.isMap && n == 1 {
		t.Columns = &e.unsurveyed
		return t
	}
	members := membersOf(rows, t.in)
	if t.mayShare() {
		for j := range e.Columns.shared {
			if s := &e.Columns.shared[j]; s.member == i {
				t.schema = s
			}
		}
	}
	// The generic profile has no constants in a keyed table, nor in a shared schema.
	compares := t.schema == nil && n > 1 && !e.config.Spec35 && (!t.isMap || e.in != scalar.Generic)
	if !compares && t.mayBeFull(members) {
		t.useFullColumns(members)
		return t
	}
	t.Columns = t.newColumns(members, t)
	if compares {
		t.Columns.startComparing()
	}
	return t
}

// startRows starts t after its survey, or after its sample. It returns t, or nil.
func (t *Encoder) startRows() *Encoder {
	switch c := t.Columns; {
	case c == t.full:
		return t.startFullTable()
	case t.form == sampling:
		return t.startTable()
	case c.blocked:
	case !c.Comparing() && t.mayBeFull(c.row.keys):
		t.useFullColumns(c.row.keys)
		return t.startFullTable()
	case t.planner != nil && c.needsPlanner(t.count):
		return t.planner.open(t)
	case !c.plan(t):
	case c.constants == 0:
		return t.startTable()
	default:
		// The values of the constants come from generated code, which is given the first row one more time.
		t.form, t.limit = sampling, -1
		t.aside.Truncate(0)
		return t
	}
	if t.isMap {
		return t.startObject(true)
	}
	return t.startList(false)
}

// startTable writes the head and the header of t.
func (t *Encoder) startTable() *Encoder {
	e, c := t.parent, t.Columns
	o, p := e.head(t.position, 1)
	if o == nil {
		return nil
	}
	t.out, t.form, t.next, t.indent, p = o, table, unclosed, e.bodyIndent(), p.number('[', t.count)
	switch {
	case c.declared:
		o.keep(p.put(']'|'\n'<<8, 2))
	case !t.isMap:
		o.keep(p.put(']'|'{'<<8, 2))
	default:
		o.keep(p.put(':'|']'<<8|'{'<<16, 3))
		o.add(names.KeyLabel(c.row.keys.Shape.Names))
		o.add(",")
	}
	c.path = c.path[:0]
	c.declare(t, row, memory.String(t.aside.Bytes()))
	if t.err != nil || !o.room(lineRoom) {
		return nil
	}
	if !c.declared {
		o.keep(o.pen().end('}').put('\n', 1))
	}
	c.row.attached = following // no row is open
	return t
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

// declareConstant gives the column that was just declared the first value of a sample, and returns the rest.
func (t *Encoder) declareConstant(sample string) string {
	o := t.out
	end := strings.IndexByte(sample, '\n')
	if end < 0 {
		Fail(t, 0, errChanged())
		return ""
	}
	o.replaceLast('=')
	if token := sample[:end]; strings.IndexByte(token, '}') >= 0 && (t.in == scalar.Generic || token[0] != '[' && token[0] != '{') {
		o.Set(append(scalar.AppendConstant(o.Bytes(), token, t.in), ','))
	} else if o.room(end + lineRoom) {
		o.keep(o.pen().text(token).put(',', 1))
	}
	return sample[end+1:]
}
