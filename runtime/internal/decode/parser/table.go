package parser

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// none marks an index that refers to nothing.
const none = -1

// table is a table header, resolved once for all its rows. Each row becomes a block of values:
// the key cell if the table is keyed, the row's members, then the members of its flattened objects.
type table struct {
	outline   string // of the header from its opening brace on
	keyed     bool
	in        scalar.Context // of the profile that it was resolved for
	columns   []column       // one for each cell of a row
	slots     []cellSlot     // likewise
	names     names.Index    // of all entries
	byName    []int32        // for each of those its column, or none
	template  []Value        // a block before its cells are filled in
	preset    bool           // the template holds something: constants or flattened objects
	objects   []flatObject
	width     uint32   // how many members a row has
	members   []string // the names of the values in a block
	list      *list    // of the rows, if it is shared
	nameList  uint32   // of the rows
	payload   uint64   // the document that the name lists belong to
	usual     bool     // a row is only its cells and constants
	nests     bool     // but some cell has held an inline value
	levels    int      // how deep a row nests
	cost      int      // what each row is charged, besides the room for its values
	plainCost int      // the same without the constants
	constants []constant
	set       bool   // it is a keyed set: the payload's header names its identity
	repaired  bool   // only a lenient parser takes its header
	expands   bool   // its rows may take far more values than they have cells
	packs     bool   // its rows may be worth packing
	packed    uint32 // the name list of packed rows, or 0 before the first
	spare     int    // the block that a packed row has left, or none
	identity  int    // the column marked with "@", or none
	group     int    // the slot that subheaders fill, or none
	groupBy   string
	key       Value // the identity or first cell of the latest row
	attached  bool  // some column has met an attachment
	// apart holds the shared schemas of the fields that are set apart: their names hold ">", so they
	// have no column, and come only as attachments.
	apart map[string]*table
	shelf *shelf
	below *table // on that shelf
}

// constant is the place of a column that has its value in the header.
type constant struct {
	slot  uint32
	level int // how many flattened objects enclose it
}

// column is the state of one cell position.
type column struct {
	name   string
	level  int    // how many flattened objects enclose it
	key    string // its name as the header has it; empty for the key of a keyed table
	id     uint32 // its index in ColumnTotals, or 0 until an array is attached
	inline schema
	shared *table // the first declaration attached here (spec 7.4.5.3)
}

// declaredTable reads a table from the opening brace of its header on.
func (p *Parser) declaredTable(i int, c count, where nesting) Value {
	end, header := p.lineEnd(i), p.indent
	t := p.acquire(i, p.Source[i:p.trimBlanks(i, end)], c.keyed)
	p.consume(end)
	if p.err != nil {
		return Value{}
	}
	if p.lenient != nil {
		where = p.lenient.reindent(p, c, where, header)
	}
	v := p.rows(t, c, where)
	if col := where.column; col != nil && col.shared == nil && !t.keyed && len(t.constants) == 0 && t.identity == none {
		col.shared = t
	} else {
		p.release(t)
	}
	return v
}

// resolve fills t from the header whose text starts at i.
func (p *Parser) resolve(t *table, i int) {
	most := min(strings.Count(t.outline, ",")+1, p.config.MaxColumns)
	t.names.Reserve(most)
	p.entries, p.nodes = slices.Grow(cleared(p.entries), most), slices.Grow(cleared(p.nodes), most+1)
	rest := p.declaration(i, &t.names)
	if p.err != nil {
		return
	}
	// The table outlasts the payload, and must not keep it alive.
	for k := range p.entries {
		e := &p.entries[k]
		e.name, e.key = strings.Clone(e.name), strings.Clone(e.key)
		t.names.Names()[k] = e.name
	}
	t.repaired = p.looseNames
	group := none
	rest = p.skipBlanks(rest)
	switch {
	case p.Source[rest] == '\n':
		p.checkIdentity(t)
	case !t.keyed && strings.HasPrefix(p.Source[rest:], groupPrefix):
		group = p.groupColumn(t, rest)
	default:
		p.fail(rest, fault.MalformedHeaderField, "unexpected %s after the columns", fault.Excerpt(p.line(rest)))
	}
	if p.err == nil {
		p.arrange(t, group)
	}
	switch {
	case t.keyed && len(p.entries) < 2:
		p.fail(i, fault.MalformedHeaderField, "a keyed table declares at least two fields: the key and a value")
	case len(t.columns) == 0:
		p.fail(i, fault.NoBareColumn, "every column is a constant, which leaves the rows without a cell")
	}
	// Packing leaves out only the constants of the row itself.
	deep := slices.ContainsFunc(t.constants, func(c constant) bool { return c.level > 0 })
	t.packs = !t.set && !deep && (len(t.constants) >= len(t.columns) || len(t.columns) >= wideTable)
	t.expands = len(t.objects) >= len(t.columns) || deep && len(t.objects)+len(t.constants) >= len(t.columns)
	t.usual = !t.keyed && t.identity == none && len(t.objects) == 0
}

// checkIdentity checks the entries of a table without groups. Only a payload with key= in its
// header may mark a column with "@", and it must be that one (spec 10a.1).
func (p *Parser) checkIdentity(t *table) {
	for i, e := range p.entries {
		if e.constant && t.keyed && (i == 0 || p.in == scalar.Generic) {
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
