package writer

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// FinishGrouped is Finish for an array of flat rows, which it clusters by the value of one field
// (spec 7.4.8). key and by are the positions of two different fields in the rows' shape.
func FinishGrouped(w *Writer, key, by int) ([]byte, error) {
	rows, err := RowsAt(w, 1)
	if err != nil || rows.Len() == 0 {
		return w.Finish(nil)
	}
	defer Release(w)
	groups, err := rows.cluster(key, by)
	if err != nil {
		return nil, err
	}
	out := w.appendGroups(rows.level.down, groups, uint32(key), uint32(by))
	if w.err != nil {
		return nil, w.err
	}
	return out, nil
}

// cluster returns the numbers of the rows in each group, all in the order they are first seen.
func (r Rows) cluster(key, by int) (groups [][]int, err *fault.Error) {
	var keys, values shape.Index
	var cells []string
	keys.Reserve(r.Len())
	for i := range r.Len() {
		if cells, err = r.AppendCells(cells[:0], i); err != nil {
			return nil, fault.InElement(err, i)
		}
		field := key
		switch _, added := keys.Add(cells[key]); {
		case cells[key] == scalar.Absent || cells[key] == scalar.Null:
			err = fault.New(fault.InvalidKey, "the key of a grouped row cannot be null or omitted")
		case !added:
			err = fault.New(fault.DuplicateKey, "two rows have the key %s, and grouping would lose their order", cells[key])
		case cells[by] == scalar.Absent:
			field, err = by, fault.New(fault.UnsupportedValue, "a row cannot be grouped by a field that it omits; remove omitempty")
		}
		if err != nil {
			return nil, fault.InElement(fault.InField(err, r.level.down.nodes[i].shape.Names[field]), i)
		}
		group, added := values.Add(cells[by])
		if added {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], i)
	}
	return groups, nil
}

// appendGroups writes the payload whose rows are all the containers of l.
func (w *Writer) appendGroups(l *level, groups [][]int, key, by uint32) []byte {
	p, rows := &w.plan, l.nodes
	names := rows[0].shape.Names
	p.limit = w.config.MaxOutput
	defer func() { p.columns, p.runs = p.columns[:0], p.runs[:0] }()

	out := append(scalar.AppendInt([]byte(header.GenericLine+"## ["), int64(len(rows))), "]{"...)
	for _, c := range w.pushColumns(l, rows, surveyOf(rows)) {
		if c.field == key {
			out = append(out, '@')
		}
		switch out = scalar.AppendKey(out, names[c.field]); {
		case c.field == by:
		case c.field != key && l.constant(rows, c.field):
			out = scalar.AppendConstant(append(out, '='), l.token(rows[0].first+c.field))
		default:
			p.pushCell(c.field, len(p.runs) > 0)
		}
		out = append(out, ',')
	}
	out = append(scalar.AppendKey(append(endDeclaration(out), " group="...), names[by]), '\n')
	out = slices.Grow(out, min(len(l.buf), p.limit))
	for _, members := range groups {
		out = append(append(scalar.AppendKey(out, names[by]), '='), l.token(rows[members[0]].first+by)...)
		out = append(scalar.AppendInt(append(out, " ["...), int64(len(members))), "]\n"...)
		for _, i := range members {
			out = endLine(l.appendRuns(out, rows[i].first, p.runs, false))
		}
		if !w.fits(out, 0) {
			break
		}
	}
	return out
}
