package record

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// The dense layout has one more alternative wherever a container stands: an inline value. All that is
// inside one is inline too, so a section or an attachment may be worth its lines only for a table
// further in. The other forms are therefore priced by what they save on the inline one, from the
// inside out, and a container that can save nothing is inline.
const (
	pairPrice    = token     // the "=" of a member; the space before it joins the name
	bracesPrice  = token     // "},{" or "}" after an object
	newLinePrice = 2 * token // a line feed and an indent in the place of that space
	openingPrice = 3 * token // "## " and " [2]" in the place of "=["
	// The root has a line for each member, which is easier to read, unless that costs more than this.
	rootLinesWorth = 12 * token
	// The few rows of an example stand for many.
	exampleSaving = 1000 * token
)

// saving returns the most that a container saves by not being inline, where it is indented.
func (p *Planner) saving(l *Level, n *Node) int {
	if n.Nested == 0 {
		return 0
	}
	if n.Saving == 0 {
		best := max(p.spreadSaving(l, n, Indented), 0)
		if form := p.FormOf(l, n); mayPay(l, n, form) {
			mark := p.Mark()
			best = max(best, p.tableSaving(new(Table), l, n, Indented))
			p.Drop(mark)
		}
		n.Saving = 1 + uint32(min(best, 1<<30))
	}
	return int(n.Saving - 1)
}

// mayPay reports whether a container is worth pricing as a table. Most objects of objects have unlike members.
func mayPay(l *Level, n *Node, form Form) bool {
	if form != Keyed {
		return form == Tabular && n.Count > 1
	}
	rows := l.Children(n)
	for i := 1; i < len(rows); i++ {
		if names := rows[i-1].Shape.Names; len(names) > 0 && slices.Contains(rows[i].Shape.Names, names[0]) {
			return true
		}
	}
	return false
}

// spreadSaving is what a container saves with a line for each of its members or elements.
func (p *Planner) spreadSaving(l *Level, n *Node, at Position) (saving int) {
	switch {
	case n.Shape == nil:
		saving = -openingPrice - int(n.Count)*(itemPrice+token)
	case at != AtRoot:
		saving = -int(n.Present()) * newLinePrice
	default:
		saving = -int(n.Present()) * token * 3 / 4
	}
	if n.Nested > 0 {
		for i, children := 0, l.Children(n); i < len(children); i++ {
			saving += p.saving(l.Down, &children[i])
		}
	}
	return saving
}

// Inlines reports whether a container that is no table is written as an inline value.
func (p *Planner) Inlines(l *Level, n *Node, at Position) bool {
	if !p.Layout.IsDense() {
		return false
	}
	saving := p.spreadSaving(l, n, at)
	if at != AtRoot || n.Shape == nil {
		return saving <= 0
	}
	for _, name := range n.Shape.Names {
		if scalar.KeyLen(name, scalar.Dense) < len(name) {
			saving -= rootLinesWorth / 3 // only inline is such a key as cheap as in JSON
		}
	}
	return saving+rootLinesWorth <= 0 && !p.RootLines
}

// Attaches reports whether the container n in the column c goes below its row.
func (p *Planner) Attaches(c *Column, l *Level, n *Node) bool {
	switch {
	case c.Role < InlineSchema:
		return false
	case !p.Layout.IsDense():
		return true
	case c.Role == SharedSchema:
		return n.Count > 0
	}
	return p.saving(l, n) > c.attachPrice()
}

func (c *Column) attachPrice() int { return c.namePrice() + numberPrice/2 }

// tableSaving gives t the columns of a dense table, each in its cheapest role, and returns what that saves.
func (p *Planner) tableSaving(t *Table, l *Level, n *Node, at Position) int {
	height, keyed := len(p.nodes), n.Shape != nil
	t.Level, t.Rows = l.Down, l.Children(n)
	rows := p.objectsOf(t.Level, t.Rows)
	t.Columns = p.survey(rows)
	saving := len(t.Rows)*bracesPrice - openingPrice
	if at == Indented || at == InItem {
		// The last space of an indent joins a word, and before a number it is one more token.
		saving -= len(t.Rows) * token
		if first := t.Level.Token(t.Columns[0].First); !keyed && first[0]-'0' <= 9 {
			saving -= len(t.Rows) * token
		}
	}
	if p.Example {
		saving += exampleSaving
	}
	if keyed {
		saving -= 2 * token
	}
	// A row needs one cell to be a line at all.
	saving += p.columnsSaving(t.Columns, rows, site{rows: len(t.Rows), constants: !p.Spec35, attachments: !p.Example, needsCell: !keyed})
	p.nodes = p.nodes[:height]
	return saving
}

// site says what the fields of some objects may become in a table.
type site struct {
	rows          int // of the table
	steps, prefix int // the length of the path that leads to the objects, and its price
	constants     bool
	attachments   bool
	needsCell     bool // not all of the fields may be constants
}

func (p *Planner) columnsSaving(columns []Column, o objects, s site) (saving int) {
	needsCell := s.needsCell
	for i := range columns {
		c, height := &columns[i], len(p.nodes)
		s.needsCell = needsCell && i == len(columns)-1
		saving += p.columnSaving(c, &o, s)
		needsCell = needsCell && (c.Role == Constant || c.Width == 0)
		p.nodes = p.nodes[:height]
	}
	return saving
}

// columnSaving gives a field its cheapest role.
func (p *Planner) columnSaving(c *Column, o *objects, s site) int {
	name, present := c.namePrice(), o.present(c)
	pairs, declared := present*(name+pairPrice), s.prefix+name+declPrice
	if text := o.level.Token(c.First); text[0] != '"' && strings.Contains(text, " ") {
		pairs += present * token // for the quotes
	}
	if s.constants && !s.needsCell && present == s.rows && o.constant(c) {
		c.Role = Constant
		return pairs - declared - pairPrice + (s.rows-1)*valuePrice(o.level, c.First, MaxSteps)
	}
	cells := pairs - declared - cellsPrice(s.rows, present)
	if !o.mayNest(c) {
		return cells
	}
	v, best := p.valuesOf(o, c), cells
	for i := 0; s.attachments && i < len(v.nodes); i++ {
		if saving := p.saving(v.level, v.nodes[i]) - c.attachPrice(); saving > 0 {
			c.Role, best = Attached, best+saving
		}
	}
	mark, role, saving := p.Mark(), c.Role, best
	var inner []Column
	switch {
	case len(v.nodes) == 0:
	case v.arrays == 0 && p.hasPaths(&v, s.steps):
		s.steps, s.prefix, s.attachments = s.steps+1, s.prefix+name+stepPrice, false
		role, inner = Paths, p.survey(v.objects)
		saving = pairs + len(v.nodes)*bracesPrice + p.columnsSaving(inner, v.objects, s)
	case v.arrays == len(v.nodes) && s.attachments:
		v.nodes = slices.DeleteFunc(v.nodes, isEmpty)
		if rows, ok := p.rowsOfArrays(v.objects); ok && len(v.nodes) > 1 {
			role, inner = SharedSchema, p.survey(rows)
			saving = cells - len(v.nodes)*(c.attachPrice()+openingPrice) + p.columnsSaving(inner, rows, site{rows: len(rows.nodes)})
		}
	}
	if saving <= best || declares(inner) > p.maxColumns {
		p.Drop(mark)
		return best
	}
	c.Role, c.Inner = role, inner
	if width := p.joinRuns(inner); role == Paths {
		c.Width = width
	}
	return saving
}

// hasPaths reports whether path columns read back as the objects of a column. Those cannot say that one is
// empty. Only at the top of a path can they say that it is null, which they do with null in every leaf.
func (p *Planner) hasPaths(v *values, steps int) bool {
	return !p.NoFlatten && steps < MaxSteps && v.scalars == 0 && (steps == 0 || v.nulls == 0) &&
		!slices.ContainsFunc(v.nodes, func(n *Node) bool { return isEmpty(n) || steps == 0 && allNull(v.level, n, MaxSteps) })
}

func isEmpty(n *Node) bool { return n.Present() == 0 }

// valuePrice is about that of a cell as an inline value, as far as some depth.
func valuePrice(l *Level, at uint32, depth int) int {
	price := token/2 + 2*len(l.Token(at))
	if !l.Cells[at].IsContainer() || depth == 0 {
		return price
	}
	n := l.Child(l.Cells[at])
	for i := range n.Count {
		if l.Down.Cells[n.First+i].Ref == Omitted {
			continue
		}
		price += pairPrice + valuePrice(l.Down, n.First+i, depth-1)
		if n.Shape != nil {
			price += token + len(n.Shape.Names[i])
		}
	}
	return price
}
