package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Resolving a header costs as much as reading several rows, and a program sees the same headers
// again and again. So a table that has ended waits on the shelf for its outline, also for later
// payloads. Without that, two pull requests take nearly three times the instructions to decode.
// A table holds its own copy of its outline, and no reference to the rest of a payload.
const (
	shelvesSize = 1 << 20 // the bytes beyond which a new header empties them
	tableSize   = 768     // about what a table and its shelf take, besides the text and the columns
	columnSize  = 192
)

// shelf holds the idle tables of one outline: plain and keyed, for each profile. If the outline was in
// use twice at once, more follow through table.below.
type shelf [2][scalar.Dense + 1]*table

func (s *shelf) top(keyed bool, in scalar.Context) **table {
	if keyed {
		return &s[1][in]
	}
	return &s[0][in]
}

// shelves holds a shelf for each outline.
type shelves struct {
	byOutline map[string]*shelf
	size      int
}

// acquire returns the resolved form of the header whose text starts at i.
func (p *Parser) acquire(i int, text string, keyed bool) *table {
	outline := p.outline(i, text)
	t := p.takeIdle(outline, keyed)
	if t == nil {
		t = &table{outline: strings.Clone(outline), keyed: keyed, in: p.in, identity: none, group: none}
		p.resolve(t, i)
	}
	if p.err == nil {
		p.readConstants(t)
		p.install(t)
	}
	return t
}

// takeIdle takes a table from its shelf, unless there is none or it was resolved under wider limits.
func (p *Parser) takeIdle(outline string, keyed bool) *table {
	s := p.shelves.byOutline[outline]
	if s == nil {
		return nil
	}
	t := *s.top(keyed, p.in)
	if t == nil || len(t.byName) > p.config.MaxColumns || t.levels > p.config.MaxDepth {
		return nil
	}
	// Each document pays for the paths, so that earlier ones have no say in whether it is within its quota.
	affordable := t.payload == p.payload || p.Spend(stepCost*len(t.objects))
	if !affordable {
		return nil
	}
	*s.top(keyed, p.in), t.below = t.below, nil
	return t
}

// release makes t idle. A table with an identity, or with "@" on its key, is not kept, since whether
// it is valid depends on the payload's header; nor is one that needed a repair.
func (p *Parser) release(t *table) {
	if t.attached {
		p.forgetSchemas(t)
	}
	if t.identity != none || t.set || t.repaired {
		return
	}
	if t.shelf == nil {
		p.shelves.add(t)
	}
	top := t.shelf.top(t.keyed, t.in)
	*top, t.below = t, *top
}

// add gives t its shelf.
func (all *shelves) add(t *table) {
	// A table that is in use keeps its old shelf, which is garbage once the table has gone back to it.
	if all.byOutline == nil || all.size+t.size() > shelvesSize {
		*all = shelves{byOutline: make(map[string]*shelf)}
	}
	t.shelf = all.byOutline[t.outline]
	if t.shelf == nil {
		t.shelf = new(shelf)
		all.byOutline[t.outline] = t.shelf
	}
	all.size += t.size()
}

func (t *table) size() int { return tableSize + 2*len(t.outline) + columnSize*cap(t.template) }

// install ties t to the current document.
func (p *Parser) install(t *table) {
	t.packed, t.spare = 0, none
	if t.payload == p.payload {
		return
	}
	t.payload, p.tablesUsed = p.payload, p.tablesUsed+t.size()
	members := t.members
	if t.keyed {
		members = members[1:]
	}
	t.nameList = p.tableList(&t.list, members[:t.width])
	for i := range t.objects {
		o := &t.objects[i]
		v := &t.template[o.slot]
		v.N = p.tableList(&o.list, t.members[v.First:][:o.members])
	}
	for i := range t.columns {
		t.columns[i].id = 0
	}
}

// forgetSchemas ends the scope of the inline and shared schemas of the columns of t.
func (p *Parser) forgetSchemas(t *table) {
	for i := range t.columns {
		c := &t.columns[i]
		if c.shared != nil {
			p.release(c.shared)
			c.shared = nil
		}
		if c.inline.text != "" {
			c.inline = schema{}
		}
	}
	t.attached, t.apart = false, nil
}
