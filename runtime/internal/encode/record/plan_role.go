package record

import (
	"cmp"
	"slices"
	"strings"
)

// A column of scalars is a cell in each row, or a constant. A column of containers has these alternatives,
// here for the rows {"o":{"a":1,"b":2,"c":3}} and {"t":[{"a":1}]}:
//
//	paths           "o>a","o>b","o>c" in the header, and 1|2|3 in the row
//	inline schema   ^{a,b,c} in the first row and ^ in the others, with 1|2|3 below each
//	shared schema   .t [1]{a} below the first row and .t [1] below the others, each with its own rows
//	one by one      .o {} and a section below the row, or in the dense profile {a=1 b=2 c=3} in it
//
// Each is priced by what it saves on the members of the rows as they would stand without a table.

// site says what the fields of some objects may become in a table.
type site struct {
	rows          int // of the table
	indent        int // the price of a row's indent
	steps, prefix int // the length of the path that leads to the objects, and its price
	constants     bool
	attachments   bool
	needsCell     bool // not all of the fields may be constants

	numbered int  // the most rows in which one column so far has an attachment
	blocked  bool // some field can have no role here
}

// columnsSaving gives each field of some objects its best role, and returns what they save as columns.
func (p *planner) columnsSaving(columns []column, o *objects, s *site) (saving int) {
	needsCell := s.needsCell
	for i := 0; i < len(columns) && !s.blocked; i++ {
		c := &columns[i]
		// A path of the generic profile cannot have every name.
		s.blocked = s.steps > 0 && !p.dense && !c.flattenable()
		if p.canonical && !s.constants && !o.mayNest(c) {
			continue // it has no alternative, and nothing asks for its price
		}
		name, present := c.namePrice(), o.present(c)
		s.needsCell = needsCell && i == len(columns)-1
		members, declared := present*(name+p.member), s.prefix+name+declPrice
		if p.dense && needsInlineQuotes(o.level.Token(c.first)) {
			members += present * token
		}
		own := members - declared - cellsPrice(s.rows, present)
		switch {
		case s.constants && !s.needsCell && present == s.rows && (p.dense || !o.level.Cells[c.first].IsContainer()) && o.constant(c):
			c.role = constant
			// In the generic profile, counting what a constant saves would make tables that cost more than items.
			if p.dense {
				own = members - declared - pairPrice + (s.rows-1)*valuePrice(o.level, c.first, MaxSteps)
			}
		case o.mayNest(c) && !s.blocked:
			own = p.containersSaving(c, o, s, members, own)
		}
		saving, needsCell = saving+own, needsCell && (c.role == constant || c.width == 0)
	}
	return saving
}

// needsInlineQuotes reports whether a token is bare in a cell, but not in an inline value.
func needsInlineQuotes(token string) bool {
	return token[0] != '"' && strings.IndexByte(token, ' ') >= 0
}

// alternative is one way to write a column that holds containers. Its zero value stands for none.
type alternative struct {
	role   role
	inner  []column
	saving int
}

// containersSaving settles the role of a field that may hold containers, and returns what it saves. members is
// its price without a column, and cells what it would save as a column of scalars.
func (p *planner) containersSaving(c *column, o *objects, s *site, members, cells int) int {
	v := p.valuesOf(o, c)
	if len(v.nodes) == 0 {
		return cells
	}
	plain, start := p.oneByOne(c, &v, s, cells), p.mark()
	var best alternative
	if p.hasPaths(c, &v, s.steps) {
		best = p.asPaths(c, &v, s, members)
	} else if v.arrays == len(v.nodes) && s.attachments {
		best = p.asSharedSchema(c, &v, cells, plain.saving)
	}
	// The generic profile has no inline values, so where nothing can be attached only paths are left.
	pathsOnly := !p.dense && !s.attachments
	if best.inner == nil || best.saving <= plain.saving && !p.canonical && !pathsOnly || !p.admits(best.inner, 0) {
		best, s.blocked = plain, pathsOnly
	}
	if !p.dense && !pathsOnly && (!p.canonical || best.role != paths) {
		best = p.orInlineSchema(best, c, &v, plain.saving)
	}
	if best.inner == nil {
		p.drop(start)
	}
	c.role, c.inner, c.innerWidth = best.role, best.inner, p.joinRuns(best.inner)
	if c.role == paths {
		c.width = c.innerWidth
	} else {
		s.numbered = max(s.numbered, len(v.nodes))
	}
	return best.saving
}

// oneByOne is the alternative in which each container stands for itself: below its row, or in the dense
// profile as an inline value unless it saves something there.
func (p *planner) oneByOne(c *column, v *values, s *site, cells int) alternative {
	if count := len(v.nodes); !p.dense {
		price := count*(s.indent+c.namePrice()+attachPrice) + max(count-s.numbered, 0)*numberPrice
		return alternative{role: attached, saving: cells + (count-v.arrays)*p.object - price}
	}
	a := alternative{role: inCell, saving: cells}
	for i := 0; s.attachments && i < len(v.nodes); i++ {
		if own := p.saving(v.level, v.nodes[i]) - c.denseAttachPrice(); own > 0 {
			a.role, a.saving = attached, a.saving+own
		}
	}
	return a
}

// hasPaths reports whether path columns would read back as the objects of a column (spec 7.4.6). Those cannot say
// that one is empty. Only at the top of a path can they say that it is null, which they do with null in every leaf.
func (p *planner) hasPaths(c *column, v *values, steps int) bool {
	return v.arrays+v.scalars == 0 && (p.dense || !v.pathless && c.flattenable()) &&
		!p.NoFlatten && steps < p.maxSteps && (steps == 0 || v.nulls == 0) &&
		!slices.ContainsFunc(v.nodes, func(n *Node) bool { return isEmpty(n) || steps == 0 && allNull(v.level, n, p.maxSteps) })
}

// asPaths is the alternative with a column for each leaf that some object has.
func (p *planner) asPaths(c *column, v *values, s *site, members int) alternative {
	if p.dense && len(v.nodes) == 1 && s.rows > 1 && v.nodes[0].Present() > 1 {
		return alternative{} // the other rows would pay for cells that only one fills
	}
	below := site{rows: s.rows, steps: s.steps + 1, constants: s.constants && p.dense, needsCell: s.needsCell}
	// The first step also pays for what stands around a path.
	below.prefix = cmp.Or(s.prefix, p.path-declPrice) + c.namePrice() + stepPrice
	inner := p.survey(&v.objects)
	// The canonical layout flattens only objects that all have the same names.
	below.blocked = p.canonical && slices.ContainsFunc(v.nodes, func(n *Node) bool { return int(n.Present()) < len(inner) })
	saving := members + len(v.nodes)*p.object - p.keyedSaving(&v.objects) + p.columnsSaving(inner, &v.objects, &below)
	if below.blocked {
		return alternative{}
	}
	return alternative{paths, inner, saving}
}

// orInlineSchema returns an inline schema in the place of best, if that saves more. The values must be objects of
// scalars, under the three or more names of the first row's object and in its order (spec 7.4.5.1).
func (p *planner) orInlineSchema(best alternative, c *column, v *values, attachedSaving int) alternative {
	if p.Example || v.arrays+v.scalars > 0 || v.places != 0 || v.leading == nil {
		return best
	}
	width, count := int(v.leading.Present()), len(v.nodes)
	saving := attachedSaving + count*(c.namePrice()+attachPrice-token) + tableOverLines(v.leading, count) - width*declPrice
	if width < 3 || width > p.maxColumns || saving <= best.saving ||
		slices.ContainsFunc(v.nodes, func(n *Node) bool { return !sameNames(v.level, v.leading, n) }) {
		return best
	}
	return alternative{role: inlineSchema, saving: saving}
}
