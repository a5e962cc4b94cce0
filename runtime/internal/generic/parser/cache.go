package parser

import (
	"slices"
	"strings"
)

// Resolving a header costs as much as reading several rows, and a program sees the same few
// headers again and again. So a table that has ended waits in Parser.idle, also for later
// payloads. It holds its own copy of its header, and no reference to the rest of a payload.
const (
	maxIdle = 24
	// A header this long is mostly made of map keys, and will hardly come again.
	wideHeader = 2 << 10
)

// acquire returns the resolved form of the header whose text starts at i.
func (p *Parser) acquire(i int, text string, keyed bool) *table {
	for k, t := range slices.Backward(p.idle) {
		if t.text == text && t.keyed == keyed && len(t.members) <= p.config.MaxColumns {
			p.idle = slices.Delete(p.idle, k, k+1)
			p.install(t, i)
			return t
		}
	}
	t := p.blankTable(text)
	t.text, t.keyed, t.at = strings.Clone(text), keyed, i
	p.resolve(t, i)
	if p.err == nil {
		p.install(t, i)
	}
	return t
}

// blankTable reuses the memory of an idle table whose name lists this document does not have: a wide
// one for a wide header, and otherwise the oldest once there are enough.
func (p *Parser) blankTable(text string) *table {
	t := new(table)
	k := slices.IndexFunc(p.idle, func(old *table) bool {
		return old.payload != p.payload && (len(p.idle) == maxIdle || min(len(text), len(old.text)) > wideHeader)
	})
	if k >= 0 {
		old := p.idle[k]
		p.idle = slices.Delete(p.idle, k, k+1)
		t.columns, t.slots, t.byName, t.names = cleared(old.columns), old.slots[:0], old.byName[:0], old.names
		t.template, t.objects, t.members = old.template[:0], old.objects[:0], cleared(old.members)
	}
	t.identity, t.group = none, none
	return t
}

// ownNames points the names of the entries, which were read at offset at, into the table's copy
// of its header. A name with escapes is already a copy.
func (t *table) ownNames(entries []entry, at int) {
	for i := range entries {
		e := &entries[i]
		rest := strings.TrimPrefix(strings.TrimPrefix(t.text[e.at-at:], "@"), `"`)
		if strings.HasPrefix(rest, e.name) {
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
	t.payload, t.nameList = p.payload, uint32(len(p.NameLists))
	if t.keyed {
		p.NameLists = append(p.NameLists, t.members[1:][:t.width])
	} else {
		p.NameLists = append(p.NameLists, t.members[:t.width])
	}
	for _, o := range t.objects {
		v := &t.template[o.slot]
		v.N, p.NameLists = uint32(len(p.NameLists)), append(p.NameLists, t.members[v.First:][:o.members])
	}
	for i := range t.columns {
		t.columns[i].id = 0
	}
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
	if len(p.idle) == maxIdle {
		p.idle = slices.Delete(p.idle, 0, 1)
	}
	p.idle = append(p.idle, t)
}

// forgetSchemas ends the scope of the inline and shared schemas of the columns of t.
func (p *Parser) forgetSchemas(t *table) {
	for i := range t.columns {
		c := &t.columns[i]
		if c.shared != nil {
			p.release(c.shared)
		}
		c.inline, c.shared = schema{}, nil
	}
	t.attached, t.apart = false, nil
}

// idleSize returns about how many bytes the idle tables hold: those of this document, and all.
func (p *Parser) idleSize() (used, capacity int) {
	const perColumn = 160
	for _, t := range p.idle {
		capacity += len(t.text) + perColumn*cap(t.template)
		if t.payload == p.payload {
			used += len(t.text) + perColumn*len(t.template)
		}
	}
	return used, capacity
}
