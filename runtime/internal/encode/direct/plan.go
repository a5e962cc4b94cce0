package direct

import (
	"math"
	"math/bits"

	"github.com/gcfgen/gcfgen/internal/column"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// needsPlanner reports whether so many rows hold maps or dynamic objects that the planner, which can give
// their members columns, is worth its time.
func (c *Columns) needsPlanner(rows int) bool {
	const fewest = 4
	return rows >= fewest && 2*c.allLoose() >= rows
}

func (c *Columns) allLoose() int {
	loose := c.loose
	for i := c.hasInner.From(0); i < column.Most; i = c.hasInner.From(i + 1) {
		if inner := c.inner[i]; !inner.blocked && !inner.hasLists() {
			loose += inner.allLoose()
		}
	}
	return loose
}

// hasLists reports whether some struct has a container that no planner flattens. That is where
// it has little to gain on the maps beside them.
func (c *Columns) hasLists() bool {
	var lists uint64
	for w := range c.seen {
		lists |= c.seen[w] & c.masks.Containers[w]
	}
	return lists != 0
}

// plan settles the columns of the table t, and reports whether it is the cheapest form for its rows.
func (c *Columns) plan(t *Encoder) bool {
	nested := c.findColumns()
	if c.width == 0 || !c.row.keys.Declarable {
		return false
	}
	rows := c.sample(t.count)
	if c.cells == c.width*c.rows { // the survey may have ended early
		rows.Values = c.width * t.count
	}
	for i := 0; nested > 0 && i < column.Most; i++ {
		if i = c.hasInner.From(i); i < column.Most && c.tryPaths(i, t.count) {
			nested--
		}
	}
	if rows.Attached = nested; c.Comparing() {
		rows.Constants = c.Same.Count()
	}
	if !rows.TablePays(t.isMap) {
		return false
	}
	if nested == 0 && c.loose == 0 && t.mayShare() && c.flat == (column.Mask{}) {
		c.share(t)
	}
	c.findConstants(t.count)
	if c.width == 0 { // a row needs one cell to be a line at all (spec 7.4.7)
		c.constant.Clear(c.columns.From(0))
		c.width, c.constants = 1, c.constants-1
	}
	c.shared, c.numbered = c.shared[:0], nested > 0 && t.in == scalar.Generic
	return c.width <= t.config.MaxColumns
}

// findColumns gives each member that some struct has one column, and returns how many are of containers.
func (c *Columns) findColumns() (nested int) {
	m, width := c.masks, 0
	c.columns = column.Mask{}
	for w := range m.Words {
		w &= column.Words - 1
		columns := c.seen[w] | m.Always[w]
		c.columns[w], width = columns, width+bits.OnesCount64(columns)
		nested += bits.OnesCount64(columns & (m.Structs[w] | m.Containers[w]))
	}
	c.width, c.constants = width, 0
	return nested
}

// findConstants moves to the header the members that all rows of a table have in common.
func (c *Columns) findConstants(rows int) {
	c.constant = column.Mask{}
	if c.rows != rows || !c.compares {
		return
	}
	m := c.masks
	for w := range m.Words {
		// What is not compared is still constant if it is always null.
		w &= column.Words - 1
		c.constant[w] = c.Same[w] | m.Always[w]&^c.seen[w]
		n := bits.OnesCount64(c.constant[w])
		c.constants, c.width = c.constants+n, c.width-n
	}
}

// sample sums up the structs of c for the planner's prices.
func (c *Columns) sample(rows int) record.Sample {
	return record.Sample{Dense: c.row.in != scalar.Generic, Rows: rows, Objects: c.rows, Columns: c.width, Values: c.cells, NameLength: c.masks.NameLength}
}

// tryPaths flattens the structs in member i if that can be done and pays, or finds them constant. It reports
// whether it did either.
func (c *Columns) tryPaths(i, rows int) bool {
	inner, generic, keys := c.inner[i], c.row.in == scalar.Generic, c.row.keys
	// Below the top of a path, null would read back as an object of nulls.
	hasNull := c.level > 0 && c.masks.Always.Has(i) && inner.rows < c.rows
	if inner.blocked || hasNull || generic && inner.loose > 0 || !inner.row.keys.Flattenable || !keys.Flattenable && !names.Flattenable(keys.Shape.Names[i]) {
		return false
	}
	nested := inner.findColumns()
	if nested > 0 {
		structs := inner.seen
		for w := range structs {
			structs[w] &= inner.masks.Structs[w]
		}
		for j := structs.From(0); j < column.Most; j = structs.From(j + 1) {
			flattened := inner.hasInner.Has(j) && inner.tryPaths(j, rows)
			if !flattened && generic {
				return false
			}
		}
	}
	if inner.findConstants(rows); inner.width == 0 {
		// All of the struct is constant, which is shortest as one inline value.
		c.Same.Set(i)
		return true
	}
	// The generic profile flattens all of a column or none of it, so only the top has a price.
	if inner.width > math.MaxInt16 || (c.level == 0 || !generic) && inner.constants == 0 && !inner.sample(rows).PathsPay(inner.level) {
		return false
	}
	c.flat.Set(i)
	c.width, c.constants, c.cells = c.width+inner.width-1, c.constants+inner.constants, c.cells+inner.cells-inner.rows
	return true
}

// A sharedSchema is the columns that the first row of a table has declared for the tables that are
// attached as one of its members (spec 7.4.5.3).
type sharedSchema struct {
	member, width int
	columns       column.Mask
}

// longTable is the number of rows from which constants are worth more than a shared schema.
const longTable = 16

// mayShare reports whether t is of the sort that has a shared schema.
func (t *Encoder) mayShare() bool {
	return t.parent.form == row && !t.isMap && t.count < longTable && t.parent.parent.count > 1
}

// share makes the columns of t the shared schema if it is in the first row, or else gives it those of
// that schema, unless it has others or would have many empty cells.
func (c *Columns) share(t *Encoder) {
	if outer := t.parent; outer.position == 0 {
		outer.Columns.shared = append(outer.Columns.shared, sharedSchema{t.position, c.width, c.columns})
		c.compares = false
		return
	}
	s := t.schema
	if s == nil || (s.width-c.width)*t.count > c.width {
		return
	}
	for w := range c.columns {
		if c.columns[w]&^s.columns[w] != 0 {
			return
		}
	}
	c.columns, c.width, c.declared = s.columns, s.width, true
}
