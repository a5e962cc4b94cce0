package record

import "slices"

// With a shared schema, the arrays in one column are tables of which only the first declares its
// columns (spec 7.4.5.3). Their rows have no attachments and no constants.

// asSharedSchema is that alternative for the arrays of c. It takes what the column saves if they stand in its
// cells, and if each is attached by itself.
func (p *planner) asSharedSchema(c *column, v *values, cells, attachedSaving int) alternative {
	// In the generic profile it is the first row that declares the schema.
	if !p.dense && (p.Example || v.leading == nil || isEmpty(v.leading)) || p.canonical && v.scalars > 0 {
		return alternative{}
	}
	arrays := v.nodes
	if !p.canonical {
		arrays = slices.DeleteFunc(arrays, isEmpty)
	}
	rows, ok := p.rowsOfArrays(v.level, arrays)
	if !ok {
		return alternative{}
	}
	inner, s := p.survey(&rows), site{rows: len(rows.nodes)}
	switch saving := p.columnsSaving(inner, &rows, &s); {
	case p.dense:
		return alternative{sharedSchema, inner, cells + saving - len(arrays)*(c.denseAttachPrice()+openingPrice)}
	case s.blocked || !allDeclarable(inner) || p.canonical && !p.eachHasAll(arrays, rows, inner):
		// A field that is set apart would not be in the declaration, and its rows would need numbers.
		return alternative{}
	}
	return alternative{sharedSchema, inner, attachedSaving + p.headersSaving(arrays, &rows, inner)}
}

// rowsOfArrays lists the rows of two or more arrays on the planner's stack, if all are objects. In the canonical
// layout they hold only scalars, and in the compact one also what may turn out to be flattened.
func (p *planner) rowsOfArrays(l *Level, arrays []*Node) (rows objects, ok bool) {
	rows.level = l.Down
	for _, n := range arrays {
		if n.Nested == 0 || n.Nested != n.Count || !hasRows(l, n) {
			return rows, false
		}
		p.list(&rows, l.Children(n))
		if rows.places != 0 && !p.dense && (p.canonical || rows.pathless) {
			return rows, false
		}
	}
	return rows, len(arrays) > 1 || p.canonical
}

// eachHasAll reports whether each of the arrays would by itself have the given columns, in their order.
func (p *planner) eachHasAll(arrays []*Node, rows objects, all []column) bool {
	if all[0].cells == nil && rows.omitted == 0 {
		return true
	}
	start := p.mark()
	for _, n := range arrays {
		own := p.survey(&objects{level: rows.level, nodes: rows.nodes[:n.Count]})
		if !slices.EqualFunc(all, own, func(a, b column) bool { return a.name() == b.name() }) {
			return false
		}
		rows.nodes = rows.nodes[n.Count:]
		p.drop(start)
	}
	return true
}

// headersSaving is what tables save with one header for all, where each must have a cell in every column.
func (p *planner) headersSaving(arrays []*Node, rows *objects, all []column) (saving int) {
	count, first := len(arrays), objects{level: rows.level, nodes: rows.nodes[:arrays[0].Count]}
	for i := range all {
		c := &all[i]
		// On its own, a table declares only the columns that it has. These are taken to be spread evenly.
		declared, header := min(rows.present(c), count), c.namePrice()+declPrice
		if c.role == paths {
			header *= 2
		}
		saving += int(c.width) * ((declared-1)*header - (count-declared)*len(rows.nodes)/count*(cellPrice+absentPrice))
		// The constants of the first table are taken for those of all.
		if !p.Spec35 && c.role == inCell && first.constant(c) {
			saving -= (len(rows.nodes) - count) * (cellPrice + token + 2*len(rows.level.Token(c.first)))
		}
	}
	return saving
}
