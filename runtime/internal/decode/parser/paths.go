package parser

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// maxEntries keeps the index of a value in its block within a cellSlot, whatever the limit on columns.
const maxEntries = 1 << 22

// pathNode is the row, a flattened object or a leaf, while a header is being arranged.
type pathNode struct {
	name    string
	parent  int
	rank    uint32 // its position among its parent's members
	members uint32
	first   uint32 // where its members begin in the block
	entry   int    // for a leaf, the entry that declares it
	level   int
}

// flatObject is an object that path columns make in each row.
type flatObject struct {
	slot    uint32
	members uint32
	list    *list // if it is shared
	top     bool  // it is a member of the row itself
}

// arrange works out where each entry of the declaration goes in a row's block. group is the
// entry that subheaders supply, or none.
func (p *Parser) arrange(t *table, group int) {
	identified := slices.ContainsFunc(p.entries, func(e entry) bool { return e.identity })
	if identified {
		_, t.set = p.Header.Get("key")
	}
	p.buildTree(t, identified)
	if p.err != nil {
		return
	}
	size, n := uint32(0), len(p.entries)
	t.columns, t.slots, t.byName = slices.Grow(t.columns, n), slices.Grow(t.slots, n), slices.Grow(t.byName, n)
	if t.keyed {
		t.columns, t.byName = append(t.columns, column{name: p.entries[0].shown()}), append(t.byName, none)
		t.slots = append(t.slots, slotAt(0))
		size++
	}
	for i := range p.nodes {
		n := &p.nodes[i]
		n.first, size = size, size+n.members
	}
	t.template, t.members, t.width = make([]Value, size), make([]string, size), p.nodes[0].members
	for i := 1; i < len(p.nodes); i++ {
		n := &p.nodes[i]
		slot := p.nodes[n.parent].first + n.rank
		t.members[slot] = n.name
		if t.set {
			t.plainCost += setCellCost + setCopies*len(n.name)
		}
		t.levels = max(t.levels, n.level)
		if n.entry == none {
			t.plainCost += objectCost
			t.template[slot] = Value{Kind: Object, First: n.first}
			t.objects, t.preset = append(t.objects, flatObject{slot: slot, members: n.members, top: n.parent == 0}), true
		} else {
			p.addEntry(t, &p.entries[n.entry], slot, n.level-1, n.entry == group)
		}
	}
	if n := len(t.slots); n > 0 {
		t.slots[n-1].delimiter = '\n'
	}
}

// addEntry gives an entry its slot, and a column if it has cells.
func (p *Parser) addEntry(t *table, e *entry, slot uint32, level int, group bool) {
	switch {
	case group:
		t.group, t.preset = int(slot), true
	case e.constant:
		t.constants, t.preset = append(t.constants, constant{slot, level}), true
	default:
		if e.identity {
			t.identity = len(t.columns)
		}
		t.byName = append(t.byName, int32(len(t.columns)))
		t.columns = append(t.columns, column{name: e.shown(), key: e.key, level: level})
		t.slots = append(t.slots, slotAt(slot))
		return
	}
	t.byName = append(t.byName, none)
}

// buildTree turns the entries into p.nodes, each after its parent (spec 7.4.6.2). In the generic profile,
// constants and all columns of a table with an identity are literal names.
func (p *Parser) buildTree(t *table, literal bool) {
	p.nodes = append(cleared(p.nodes), pathNode{entry: none})
	add := func(name string, parent, entry int) int {
		up := &p.nodes[parent]
		up.members++
		p.nodes = append(p.nodes, pathNode{name: name, parent: parent, rank: up.members - 1, entry: entry, level: up.level + 1})
		return len(p.nodes) - 1
	}
	objects, separator, dense := make(map[step]int), names.PathSeparator, p.in != scalar.Generic
	if dense {
		separator = denseSeparator
	}
	for i := range p.entries {
		e := &p.entries[i]
		if t.keyed && i == 0 {
			continue
		}
		at, leaf := step{}, e.name
		if dense && literal && strings.Contains(leaf, separator) {
			p.fail(e.at, fault.InvalidFieldName, "invalid field name: a table with an @ column has no paths")
		}
		for path := dense || !literal && !e.constant && names.IsPath(e.name); path && p.err == nil && strings.Contains(leaf, separator); {
			at.name, leaf, _ = strings.Cut(leaf, separator)
			node, known := objects[at]
			if !known {
				node = add(at.name, at.parent, none)
				objects[at] = node
				p.checkObject(e, p.nodes[node].level)
			}
			at.parent = node
		}
		add(leaf, at.parent, i)
	}
	for i := 1; i < len(p.nodes) && len(objects) > 0 && p.err == nil; i++ {
		if n := &p.nodes[i]; n.entry != none && objects[step{n.parent, n.name}] > 0 {
			e := &p.entries[n.entry]
			p.fail(e.at, fault.DuplicateFieldName, "%s is declared both as a column and as an object", fault.Excerpt(e.shown()))
		}
	}
}

// step names a node by its parent. Its whole path would make a long one cost the square of its length.
type step struct {
	parent int
	name   string
}

// checkObject checks a flattened object that the entry e brings in.
func (p *Parser) checkObject(e *entry, level int) {
	if level > p.config.MaxDepth {
		p.report(e.at, p.config.DepthError())
	}
	p.spend(e.at, stepCost)
	if len(p.nodes) > maxEntries {
		p.report(e.at, p.config.ColumnsError())
	}
}

// settleObjects makes each flattened object of a row absent if all its leaves are, and a member
// of the row null if all its leaves are (spec 7.4.6.2, rules 4 and 5).
func (p *Parser) settleObjects(t *table, base int) {
	for _, o := range slices.Backward(t.objects) {
		v := &p.Values[base+int(o.slot)]
		if first := p.Values[v.First].Kind; first > Null && first != Object {
			continue
		}
		switch {
		case p.allAre(t, base, v, Absent):
			*v = Value{Kind: Absent, At: v.At}
		case o.top && p.allAre(t, base, v, Null):
			*v = Value{Kind: Null, At: v.At}
		}
	}
}

// allAre reports whether every leaf of the flattened object v is of the given kind.
func (p *Parser) allAre(t *table, base int, v *Value, kind Kind) bool {
	members := p.Values[v.First:][:len(p.NameLists[v.N])]
	for i := range members {
		m := &members[i]
		if m.Kind != kind && (!t.flattens(m, base) || kind == Absent || !p.allAre(t, base, m, kind)) {
			return false
		}
	}
	return true
}

// flattens reports whether v is a flattened object of the row whose block is at base, as against an inline one.
func (t *table) flattens(v *Value, base int) bool {
	return v.Kind == Object && int(v.First) > base && int(v.First) < base+len(t.template)
}
