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
	outline    string // of the header from its opening brace on
	keyed      bool
	profile    scalar.Context // that it was resolved for
	entries    int            // how many names it declares
	columns    []column       // one for each cell of a row
	slots      []cellSlot     // likewise
	names      names.Index    // likewise
	template   []Value        // a block before its cells are filled in
	objects    []flatObject
	constants  []constant
	list       *NameList // of the rows
	levels     int       // how deep a row nests
	plainCost  int       // what each row is charged, besides its constants and the room for its values
	identified bool      // a name is marked with "@"
	identity   int       // the column of that name, or none
	set        bool      // it is a keyed set: the payload's header names its identity
	group      int       // the slot that subheaders fill, or none
	groupBy    string
	usual      bool   // a row is only its cells and constants
	expands    bool   // its rows may take far more values than they have cells
	packs      bool   // its rows may be worth packing
	next       *table // in the cache

	// The rest changes with each use.
	busy       bool
	payload    uint64    // the document that the name lists in the template belong to
	cost       int       // plainCost and that of the constants
	nests      bool      // some cell has held an inline value
	packed     *NameList // of packed rows, or nil before the first
	spare      int       // the block that a packed row has left, or none
	attached   bool      // some column has met an attachment
	endsInline bool      // the last line of the latest row was an inline object
	// apart stands in for the columns of the fields whose names hold ">". They come only as attachments.
	apart map[string]*column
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
	key    string // its name as the header has it
	inline schema
	shared *table // the first declaration attached here (spec 7.4.5.3)
}

// declaredTable reads a table from the opening brace of its header on.
func (p *Parser) declaredTable(i int, c count, where nesting) Value {
	header, t := p.indent, p.acquire(i, c.keyed)
	p.consume(p.lineEnd(i))
	if p.err != nil {
		return Value{}
	}
	v := p.rows(t, c, p.reindent(c, where, header))
	if col := where.column; col != nil && col.shared == nil && !t.keyed && len(t.constants) == 0 && t.identity == none {
		col.shared = t
	} else {
		t.release()
	}
	return v
}

// resolve fills t from the header whose text starts at i.
func (p *Parser) resolve(t *table, i int) {
	entries, rest := p.declaration(i, min(strings.Count(t.outline, ",")+1, p.config.MaxColumns))
	if p.err != nil {
		return
	}
	t.entries, t.identified = len(entries), slices.ContainsFunc(entries, func(e entry) bool { return e.identity })
	_, hasKey := p.Header.Get("key")
	t.set = t.identified && hasKey
	switch rest = p.skipBlanks(rest); {
	case p.Source[rest] == '\n':
		p.checkIdentity(t, entries)
	case !t.keyed && strings.HasPrefix(p.Source[rest:], groupPrefix):
		t.groupBy = p.groupColumn(entries, rest)
	default:
		p.fail(rest, fault.MalformedHeaderField, "unexpected %s after the columns", fault.Excerpt(p.line(rest)))
	}
	p.arrange(t, entries)
	switch {
	case t.keyed && len(entries) < 2:
		p.fail(i, fault.MalformedHeaderField, "a keyed table declares at least two fields: the key and a value")
	case len(t.columns) == 0:
		p.fail(i, fault.NoBareColumn, "every column is a constant, which leaves the rows without a cell")
	default:
		t.slots[len(t.slots)-1].delimiter = '\n'
	}
	// Packing leaves out only the constants of the row itself.
	deep := slices.ContainsFunc(t.constants, func(c constant) bool { return c.level > 0 })
	t.packs = !t.set && !deep && (len(t.constants) >= len(t.columns) || len(t.columns) >= wideTable)
	t.expands = len(t.objects) >= len(t.columns) || deep && len(t.objects)+len(t.constants) >= len(t.columns)
	t.usual = !t.keyed && t.identity == none && len(t.objects) == 0
}

// checkIdentity checks the entries of a table without groups. Only a payload with key= in its
// header may mark a column with "@", and it must be that one (spec 10a.1).
func (p *Parser) checkIdentity(t *table, entries []entry) {
	for i, e := range entries {
		if e.constant && t.keyed && (i == 0 || p.Profile == scalar.Generic) {
			p.fail(e.at, fault.InvalidFieldName, "invalid field name: a keyed table has no constant columns")
		}
		if e.identity && (!t.set || p.Header.Value("key") != e.name || e.constant || t.keyed && i > 0) {
			p.fail(e.at, fault.InvalidFieldName, "invalid field name: @ marks the column that key= names in the header, or the key of a table with group=")
		}
	}
}
