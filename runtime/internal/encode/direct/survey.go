package direct

import (
	"math/bits"

	"github.com/gcfgen/gcfgen/internal/column"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Columns is what a survey finds out about the rows of a table, or about the structs in one of its
// columns, and then the plan for writing them.
type Columns struct {
	findings
	masks *column.Masks
	table *Encoder
	inner []*Columns // by member
	level int        // how long a path to here is

	columns, constant column.Mask // the members that the header names, and those whose value stands there
	start             step        // leads to the first that has a cell
	width             int         // how many cells they take in a row
	constants         int         // how many stand in the header, with those of inner structs
	path              []byte      // what stands before their names there
	shared            []sharedSchema
	numbered          bool // the last row had attachments, so the next one likely has

	row Encoder // writes one of them
}

// findings is the part of Columns that each survey starts anew.
type findings struct {
	// Same has the members that have been equal in all the structs.
	Same     column.Mask
	seen     column.Mask // those that some of them have, and not as null
	hasInner column.Mask // those that have Columns of their own
	flat     column.Mask // those of them that become path columns
	rows     int
	cells    int  // how many members the structs have in all
	loose    int  // how many maps or dynamic objects they hold, which only the planner can flatten
	blocked  bool // one of them can be no row, or no path columns
	compares bool // the header may have constants
	declared bool // an earlier header has named the columns
}

// maxInner bounds the structs that one row is surveyed for, which in a cyclic value have no end.
const maxInner = 1 << 10

// newColumns starts the survey of structs that e holds, in the table t.
func (e *Encoder) newColumns(keys *names.Members, t *Encoder) *Columns {
	p := e.payload
	if p.surveys == len(p.columns) {
		c := new(Columns)
		c.row.payload, c.row.Columns = p, c
		p.columns = append(p.columns, c)
	}
	c := p.columns[p.surveys]
	p.surveys++
	r := &c.row
	c.masks, c.table, r.keys, r.parent = &keys.Masks, t, keys, e
	c.findings = findings{}
	r.depth, r.in, r.position, c.level, c.blocked = e.depth+1, e.in, 0, e.depth-t.depth, e.depth >= p.maxDepth
	return c
}

// startComparing lets the header have constants. In the dense profile, lists may be among them.
func (c *Columns) startComparing() {
	c.Same, c.compares = c.masks.Compared, true
	if c.row.in == scalar.Generic || c.row.depth >= c.row.maxDepth {
		return
	}
	for w := range c.Same {
		c.Same[w] |= c.masks.Lists[w]
	}
}

// Survey moves Index to the next row, which the caller then shows to Columns. It reports false after the
// last, or as soon as more rows could change nothing.
func (e *Encoder) Survey() bool {
	c := e.Columns
	e.Index++
	return e.Index < e.count && !c.blocked && (!c.masks.Fixed || c.Comparing())
}

// NilRow tells a table that one of its rows is nil, so that it is none.
func NilRow(e *Encoder) { e.Columns = &e.unsurveyed }

// Row counts one struct. unusual has a bit for each optional member that it has, and for each other one
// that is null.
func (c *Columns) Row(unusual uint64) {
	c.count(c.note(0, unusual))
}

// WideRow is Row for more members than a word has bits.
func (c *Columns) WideRow(unusual ...uint64) {
	var solid, containers uint64
	for w, word := range unusual[:min(len(unusual), column.Words)] {
		s, n := c.note(w, word)
		solid, containers = solid|s, containers|n
	}
	c.count(solid, containers)
}

func (c *Columns) note(w int, unusual uint64) (solid, containers uint64) {
	m := c.masks
	present, valued := unusual|m.Always[w], unusual^m.Always[w]
	c.seen[w] |= valued
	c.Same[w] &= present
	c.cells += bits.OnesCount64(present)
	return valued & m.Solid[w], valued & m.Containers[w]
}

func (c *Columns) count(solid, containers uint64) {
	c.rows++
	// An object with nothing but nulls would read back as null itself (spec 7.4.6.2). Only the dense
	// profile has a place for a container below a path.
	if c.level > 0 && (solid == 0 || containers != 0 && c.row.in == scalar.Generic) {
		c.blocked = true
	}
}

// Comparing reports whether some column may still be constant.
func (c *Columns) Comparing() bool { return c.Same[0]|c.Same[1]|c.Same[2]|c.Same[3] != 0 }

// Struct returns the Columns for the structs in member i, or nil if they can no longer become path columns.
func (c *Columns) Struct(i int, shape *names.Struct) *Columns {
	if c.blocked {
		return nil
	}
	if !c.hasInner.Has(i) {
		return c.addInner(i, shape)
	}
	if inner := c.inner[i]; !inner.blocked {
		return inner
	}
	Pathless(c)
	return nil
}

// Pathless notes that a surveyed struct holds what cannot be flattened, so that in the generic profile,
// where every leaf of a path is a scalar, neither can the struct.
func Pathless(c *Columns) { c.blocked = c.blocked || c.level > 0 && c.row.in == scalar.Generic }

func (c *Columns) addInner(i int, shape *names.Struct) *Columns {
	t := c.table
	if c.level == record.MaxSteps || t.surveys-t.height > maxInner {
		return nil
	}
	inner := c.row.newColumns(membersOf(shape, t.in), t)
	if t.in != scalar.Generic && t.Columns.compares {
		inner.startComparing()
	}
	inner.row.position = i
	if i >= len(c.inner) {
		c.inner = append(c.inner, make([]*Columns, i+1-len(c.inner))...)
	}
	c.inner[i] = inner
	c.hasInner.Set(i)
	return inner
}
