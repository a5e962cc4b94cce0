package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// memberCost is what a member is taken to add to the output, besides its name and value.
const memberCost = 8

// none marks an index that refers to nothing.
const none = -1

// table is a table header, resolved once for all its rows. Each row becomes a block of values:
// the key cell if the table is keyed, the row's members, then the members of its flattened objects.
type table struct {
	text     string // the header from its opening brace on
	keyed    bool
	columns  []column    // one for each cell of a row
	slots    []cellSlot  // likewise
	names    shape.Index // of all entries
	byName   []int32     // for each of those its column, or none
	template []Value     // a block before its cells are filled in
	preset   bool        // the template holds something: constants or flattened objects
	objects  []flatObject
	layout   uint32
	levels   int // how deep a row nests
	cost     int // how much a row expands
	constant bool
	identity int // the column marked with "@", or none
	group    int // the slot that subheaders fill, or none
	groupBy  string
	key      Value // the identity or first cell of the latest row
	attached bool  // some column has met an attachment
}

// column is the state of one cell position.
type column struct {
	name   string
	level  int // how many flattened objects enclose it
	family uint16
	inline schema
	shared *table // the first declaration attached here (spec 7.4.5.3)
	recent *table // the latest other one, which the next row is likely to repeat
}

func (c *column) sharedSchema() *table {
	if c == nil {
		return nil
	}
	return c.shared
}

// declaredTable reads a table from the opening brace of its header on.
func (p *Parser) declaredTable(i int, c count, where place) Value {
	end := p.lineEnd(i)
	col, text := where.column, p.Source[i:p.trimBlanks(i, end)]
	var t *table
	switch {
	case col != nil && col.shared.declares(text, c.keyed):
		t = col.shared
	case col != nil && col.recent.declares(text, c.keyed):
		t, col.recent = col.recent, nil
	default:
		t = p.newTable(i, text, c.keyed)
	}
	var v Value
	if p.consume(end); p.err == nil {
		v = p.rows(t, c, where)
	}
	switch {
	case col == nil:
		p.recycle(t)
	case col.shared == nil && !t.keyed && !t.constant && t.identity == none:
		col.shared = t
	case col.shared != t:
		p.recycle(col.recent)
		col.recent = t
	}
	return v
}

func (t *table) declares(text string, keyed bool) bool {
	return t != nil && t.text == text && t.keyed == keyed
}

// newTable resolves the header whose text starts at i.
func (p *Parser) newTable(i int, text string, keyed bool) *table {
	t := p.spareTable()
	t.text, t.keyed = text, keyed
	rest := p.declaration(i, &t.names)
	if p.err != nil {
		return t
	}
	group := none
	switch rest = p.skipBlanks(rest); {
	case p.Source[rest] == '\n':
		p.checkIdentity(t)
	case !keyed && strings.HasPrefix(p.Source[rest:], groupPrefix):
		group = p.groupColumn(t, rest)
	default:
		p.fail(rest, fault.MalformedHeaderField, "unexpected %s after the columns", fault.Excerpt(p.line(rest)))
	}
	if p.err == nil {
		p.arrange(t, group)
	}
	switch {
	case keyed && len(p.entries) < 2:
		p.fail(i, fault.MalformedHeaderField, "a keyed table declares at least two fields: the key and a value")
	case len(t.columns) == 0:
		p.fail(i, fault.NoBareColumn, "every column is a constant, which leaves the rows without a cell")
	}
	return t
}

// checkIdentity checks the entries of a table without groups. Only a payload with key= in its
// header may mark a column with "@", and it must be that one (spec 10a.1).
func (p *Parser) checkIdentity(t *table) {
	for i, e := range p.entries {
		if e.constant && t.keyed {
			p.fail(e.at, fault.InvalidFieldName, "invalid field name: a keyed table has no constant columns")
		}
		if !e.identity {
			continue
		}
		if key, ok := p.Header.Get("key"); !ok || key != e.name || e.constant || t.keyed && i > 0 {
			p.fail(e.at, fault.InvalidFieldName, "invalid field name: @ marks the column that key= names in the header, or the key of a table with group=")
		}
	}
}

// forgetSchemas starts a new scope for the inline and shared schemas of the columns of t.
func (p *Parser) forgetSchemas(t *table) {
	for i := range t.columns {
		c := &t.columns[i]
		c.inline = schema{}
		if c.shared != nil {
			p.recycle(c.recent)
			c.shared, c.recent = nil, c.shared
		}
	}
	t.attached = false
}

func (p *Parser) spareTable() *table {
	n := len(p.spare)
	if n == 0 {
		return &table{identity: none, group: none}
	}
	t := p.spare[n-1]
	p.spare = p.spare[:n-1]
	return t
}

// recycle keeps the memory of t, and of the tables attached to it, for later headers.
func (p *Parser) recycle(t *table) {
	const maxSpare, maxWidth = 16, 2048
	if t == nil {
		return
	}
	for _, c := range t.columns {
		p.recycle(c.shared)
		p.recycle(c.recent)
	}
	if len(p.spare) == maxSpare || cap(t.template) > maxWidth {
		return
	}
	clear(t.columns)
	t.names.Reset()
	*t = table{
		columns: t.columns[:0], slots: t.slots[:0], names: t.names, byName: t.byName[:0], template: t.template[:0],
		objects: t.objects[:0], identity: none, group: none,
	}
	p.spare = append(p.spare, t)
}
