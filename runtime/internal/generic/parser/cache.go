package parser

import "strings"

// Resolving a header costs as much as reading several rows, and a program sees the same headers
// again and again. So a table that has ended waits on the shelf for its text, also for later
// payloads. It holds its own copy of its header, and no reference to the rest of a payload.
const (
	shelvesSize = 1 << 20 // the bytes beyond which a new header displaces others
	tableSize   = 768     // about what a table and its shelf take, besides the text and the columns
	columnSize  = 192
)

// shelf holds the idle tables of one header. There are several if the header was in use twice at once.
type shelf struct {
	idle    *table // and on through table.below
	size    int    // of its tables, idle or not
	evicted bool
}

// shelves holds a shelf for each header, by its text.
type shelves struct {
	plain, keyed map[string]*shelf
	size         int
}

func (all *shelves) of(keyed bool) map[string]*shelf {
	if keyed {
		return all.keyed
	}
	return all.plain
}

// acquire returns the resolved form of the header whose text starts at i.
func (p *Parser) acquire(i int, text string, keyed bool) *table {
	if s := p.shelves.of(keyed)[text]; s != nil && s.idle != nil && p.withinLimits(s.idle) {
		t := s.idle
		s.idle, t.below = t.below, nil
		p.install(t, i)
		return t
	}
	t := p.blankTable(strings.Count(text, ",") + 1)
	t.text, t.keyed, t.at = strings.Clone(text), keyed, i
	p.resolve(t, i)
	if p.err == nil {
		p.install(t, i)
	}
	return t
}

// withinLimits reports whether t, which may have been resolved under other limits, passes the present ones.
func (p *Parser) withinLimits(t *table) bool {
	return len(t.byName) <= p.config.MaxColumns && t.levels <= p.config.MaxDepth
}

// blankTable makes room on the shelves, at random, for a table of about that many columns. It reuses
// the memory of one that has to go, if that fits and this document does not have its name lists.
func (p *Parser) blankTable(columns int) *table {
	t, all := &table{identity: none, group: none}, &p.shelves
	for _, kind := range [...]map[string]*shelf{all.keyed, all.plain} {
		for text, s := range kind {
			if all.size+columns*columnSize <= shelvesSize {
				return t
			}
			delete(kind, text)
			all.size, s.evicted = all.size-s.size, true
			if old := s.idle; old != nil && old.payload != p.payload && cap(t.slots) < cap(old.slots) && cap(old.slots) <= 4*columns {
				t.columns, t.slots, t.byName, t.names = cleared(old.columns), old.slots[:0], old.byName[:0], old.names
				t.template, t.objects, t.members = old.template[:0], cleared(old.objects), cleared(old.members)
			}
			s.idle = nil
		}
	}
	return t
}

// release makes t idle. A table with an identity is not kept, since whether it is valid depends
// on the payload's header.
func (p *Parser) release(t *table) {
	if t.attached {
		p.forgetSchemas(t)
	}
	if t.identity != none {
		return
	}
	if t.shelf == nil || t.shelf.evicted {
		p.shelves.add(t)
	}
	t.shelf.idle, t.below = t, t.shelf.idle
}

// add gives t its shelf.
func (all *shelves) add(t *table) {
	if all.plain == nil {
		all.plain, all.keyed = make(map[string]*shelf), make(map[string]*shelf)
	}
	t.shelf = all.of(t.keyed)[t.text]
	if t.shelf == nil {
		t.shelf = new(shelf)
		all.of(t.keyed)[t.text] = t.shelf
	}
	t.shelf.size += t.size()
	all.size += t.size()
}

func (t *table) size() int { return tableSize + 2*len(t.text) + columnSize*cap(t.template) }

// ownNames points the names of the entries, which were read at offset at, into the table's copy
// of its header. A name with escapes is already a copy.
func (t *table) ownNames(entries []entry, at int) {
	for i := range entries {
		e := &entries[i]
		e.key = strings.TrimPrefix(t.text[e.at-at:], "@")[:len(e.key)]
		if rest := strings.TrimPrefix(e.key, `"`); strings.HasPrefix(rest, e.name) {
			e.name = rest[:len(e.name)]
		}
		t.names.Names()[i] = e.name
	}
}

// install ties t to the current document, in which its header stands at the given offset.
func (p *Parser) install(t *table, at int) {
	t.packed, t.spare = 0, none
	if t.constants > 0 {
		for i := range t.template {
			t.template[i].At += uint32(at - t.at)
		}
	}
	t.at = at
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
