package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Grouping says which lists of a value are grouped. It stands for a list, or for an object that wraps some.
type Grouping struct {
	key, by string               // two different fields of a list's rows
	members map[string]*Grouping // of a wrapper
}

// Add notes a list at the end of a path.
func (g *Grouping) Add(path []string, key, by string) {
	for _, name := range path {
		if g.members == nil {
			g.members = map[string]*Grouping{}
		}
		if g.members[name] == nil {
			g.members[name] = new(Grouping)
		}
		g = g.members[name]
	}
	g.key, g.by = key, by
}

// applies reports whether a cell of l is what g stands for, and not empty. g may be nil.
func (g *Grouping) applies(l *Level, c Cell) bool {
	return g != nil && c.IsContainer() && l.Child(c).Present() > 0 && (l.Child(c).Shape == nil) == (g.members == nil)
}

// Check returns the error of the first list in a cell that cannot be grouped.
func (g *Grouping) Check(l *Level, at uint32) *fault.Error {
	if !g.applies(l, l.Cells[at]) {
		return nil
	}
	n := l.Child(l.Cells[at])
	if n.Shape == nil {
		_, err := g.cluster(l.Down, n)
		return err
	}
	for i, name := range n.Shape.Names {
		if err := g.members[name].Check(l.Down, n.First+uint32(i)); err != nil {
			return fault.InField(err, name)
		}
	}
	return nil
}

// planGroups plans the array n, whose cells are in l, as rows of scalars that are clustered by the value of
// one field (spec 7.4.8). It returns the numbers of the rows in each group, all in the order in which
// they are first seen.
func (p *planner) planGroups(t *table, l *Level, n *Node, g *Grouping) ([][]int, *fault.Error) {
	groups, err := g.cluster(l, n)
	if err != nil {
		return nil, err
	}
	t.level, t.rows = l.Down, l.Children(n)
	o := objects{level: t.level}
	p.list(&o, t.rows)
	t.columns = p.survey(&o)
	for i := range t.columns {
		switch c := &t.columns[i]; {
		case c.name() == g.key:
			c.identity = true
		case c.name() == g.by:
			c.role = grouping
		case o.constant(c):
			c.role = constant
		}
	}
	t.width = p.joinRuns(t.columns)
	return groups, nil
}

func (g *Grouping) cluster(list *Level, n *Node) (groups [][]int, _ *fault.Error) {
	var (
		keys, values names.Index
		shape        *names.Shape
		key, by      int
	)
	keys.Reserve(int(n.Count))
	for i := range int(n.Count) {
		row, err := list.FlatRow(n.First + uint32(i))
		if err != nil {
			return nil, fault.InElement(err, i)
		}
		if shape == nil { // the rows are of one struct type
			shape = row.Shape
			key, by = slices.Index(shape.Names, g.key), slices.Index(shape.Names, g.by)
		}
		if key < 0 || by < 0 {
			return nil, fault.New(fault.UnsupportedValue, "the rows are written without %q or %q, so they cannot be grouped", g.key, g.by)
		}
		field, id, value := key, list.Down.Token(row.First+uint32(key)), list.Down.Token(row.First+uint32(by))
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
