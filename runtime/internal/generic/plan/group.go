package plan

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Grouped plans rows of scalars that have one shape, clustered by the value of one field (spec
// 7.4.8). key and by are the positions of two different fields. It returns the numbers of the rows
// in each group, all in the order in which they are first seen.
func (p *Planner) Grouped(t *Table, l *record.Level, rows []record.Node, key, by uint32) ([][]int, *fault.Error) {
	groups, err := cluster(l, rows, key, by)
	if err != nil {
		return nil, err
	}
	o := p.objectsOf(l, rows)
	*t = Table{Level: l, Rows: rows, Columns: p.survey(o)}
	for i := range t.Columns {
		switch c := &t.Columns[i]; {
		case c.Field == key:
			c.Key = true
		case c.Field == by:
			c.Role = Group
		case o.constant(c):
			c.Role = Constant
		}
	}
	t.Width, p.nodes = joinRuns(t.Columns), p.nodes[:0]
	return groups, nil
}

func cluster(l *record.Level, rows []record.Node, key, by uint32) (groups [][]int, err *fault.Error) {
	var keys, values names.Index
	keys.Reserve(len(rows))
	for i, row := range rows {
		field, id, value := key, l.Token(row.First+key), l.Token(row.First+by)
		_, added := keys.Add(id)
		switch {
		case id == scalar.Absent || id == scalar.Null:
			err = fault.New(fault.InvalidKey, "the key of a grouped row cannot be null or omitted")
		case !added:
			err = fault.New(fault.DuplicateKey, "two rows have the key %s, and grouping would lose their order", id)
		case value == scalar.Absent:
			field, err = by, fault.New(fault.UnsupportedValue, "a row cannot be grouped by a field that it omits; remove omitempty")
		}
		if err != nil {
			return nil, fault.InElement(fault.InField(err, row.Shape.Names[field]), i)
		}
		group, added := values.Add(value)
		if added {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], i)
	}
	return groups, nil
}
