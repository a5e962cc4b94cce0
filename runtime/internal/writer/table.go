package writer

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// table is the plan for writing the objects of one container as rows.
type table struct {
	level   *level // where the rows' cells are
	rows    []node
	columns []column
	runs    []run
	loose   bool // some column has looseRole
	scalars bool // a row is nothing but runs of its cells
}

// appendTable writes the members of n as a table, from the end of its count bracket on. If n is
// an object, the table is keyed.
func (w *Writer) appendTable(out []byte, l *level, n *node, indent int, pos position) []byte {
	t := table{level: l.down, rows: l.children(n)}
	s := survey{uniform: true}
	if n.uneven != 0 {
		s = surveyOf(t.rows)
	}
	t.level.reserve(short) // lets appendBytes copy the last cells as a block too
	p := &w.plan
	columnStart, runStart := len(p.columns), len(p.runs)
	if w.planTable(&t, s, pos); w.fitsTable(out, &t) {
		if pos != inShared {
			out = w.appendDeclaration(out, &t, n.shape != nil)
		}
		out = w.appendRows(append(out, '\n'), &t, l, n, indent)
	}
	p.columns, p.runs = p.columns[:columnStart], p.runs[:runStart]
	return out
}

// planTable settles the role of each column, and the runs that make up a row.
func (w *Writer) planTable(t *table, s survey, pos position) {
	p := &w.plan
	if t.columns = w.pushColumns(t.level, t.rows, s); w.err != nil {
		return
	}
	// The runs of flattened columns are made while their roles are tried, but their neighbours
	// are not known until the constants are. So they are pushed twice, the second time in place.
	flat := len(p.runs)
	for i := range t.columns {
		c, names := &t.columns[i], t.rows[0].shape
		if c.role = w.roleOf(t.level, t.rows, c.field, s); !shape.Plain(names) && shape.Loose(names.Names[c.field]) {
			c.role, c.shares = looseRole, c.role == sharedRole
		}
	}
	if pos == inSection && !w.config.Spec35 {
		t.level.factor(t.rows, t.columns)
	}
	start, open := len(p.runs), false
	for _, c := range t.columns {
		switch c.role {
		case constantRole:
		case looseRole:
			t.loose = true
		case flatRole:
			end := flat + 1 + int(p.runs[flat].inner)
			p.runs = append(p.runs, p.runs[flat:end]...)
			flat, open = end, false
		case inlineRole:
			p.runs, open = append(p.runs, run{kind: schemaRun, from: c.field}), false
		default:
			p.pushCell(c.field, open)
			open = true
		}
	}
	t.runs, t.scalars = p.runs[start:], !s.nested && !t.loose
}

// fitsTable checks the table against the limits before any of it is written.
func (w *Writer) fitsTable(out []byte, t *table) bool {
	width := 0
	for i := 0; i < len(t.runs); i += 1 + int(t.runs[i].inner) {
		width += max(int(t.runs[i].leaves), 1)
	}
	if width > w.config.MaxColumns {
		w.fail(w.config.ColumnsError())
	}
	return w.fits(out, int(min(2*uint64(width)*uint64(len(t.rows)), uint64(w.config.MaxOutput)+1)))
}

// appendDeclaration writes the names of the columns, in braces.
func (w *Writer) appendDeclaration(out []byte, t *table, keyed bool) []byte {
	l, names := t.level, t.rows[0].shape.Names
	plain := shape.Plain(t.rows[0].shape)
	out = append(out, '{')
	if keyed {
		out = append(t.appendKeyLabel(out), ',')
	}
	for _, c := range t.columns {
		switch c.role {
		case looseRole:
		case flatRole:
			row := int(c.firstRow)
			for !l.cells[t.rows[row].first+c.field].isContainer() {
				row++
			}
			out = w.appendPaths(out, l.down, l.child(l.cells[t.rows[row].first+c.field]), names[c.field])
		case constantRole:
			out = append(appendKey(out, names[c.field], plain), '=')
			out = append(scalar.AppendConstant(out, l.token(t.rows[0].first+c.field)), ',')
		default:
			out = append(appendKey(out, names[c.field], plain), ',')
		}
	}
	return endDeclaration(out)
}

// appendKeyLabel writes the name of a keyed table's first column: "key", with underscores in
// front until no field has that name (spec 7.2a.2).
func (t *table) appendKeyLabel(out []byte) []byte {
	const label = "key"
	start, names := len(out), t.rows[0].shape.Names
	out = append(out, label...)
	for slices.ContainsFunc(t.columns, func(c column) bool { return names[c.field] == string(out[start:]) }) {
		out = append(append(out[:len(out)-len(label)], '_'), label...)
	}
	return out
}
