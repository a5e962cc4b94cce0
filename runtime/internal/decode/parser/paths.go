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
	parent *pathNode
	rank   uint32   // its position among its parent's members
	level  int      // how many objects enclose it, the row included
	names  []string // of its members
	first  uint32   // where those begin in the block
}

func (n *pathNode) add(name string) pathNode {
	n.names = append(n.names, name)
	return pathNode{parent: n, rank: uint32(len(n.names) - 1), level: n.level + 1}
}

func (n *pathNode) slot() uint32 { return n.parent.first + n.rank }

// flatObject is an object that path columns make in each row.
type flatObject struct {
	slot uint32
	list *NameList
	top  bool // it is a member of the row itself
}

// arrange works out where each entry of a declaration goes in a row's block (spec 7.4.6.2).
func (p *Parser) arrange(t *table, entries []entry) {
	objects, leaves := p.buildTree(t, entries)
	for _, n := range objects {
		n.first, t.template = uint32(len(t.template)), append(t.template, make([]Value, len(n.names))...)
	}
	for _, n := range objects[1:] {
		list, repeat := p.listOf(n.names)
		if repeat != none {
			p.fail(entries[0].at, fault.DuplicateFieldName, "%s is declared both as a column and as an object", fault.Excerpt(n.names[repeat]))
		}
		if n.parent == nil {
			t.list = list
			continue
		}
		t.template[n.slot()], t.plainCost = Value{Kind: Object, First: n.first}, t.plainCost+objectCost
		t.objects = append(t.objects, flatObject{slot: n.slot(), list: list, top: n.level == 1})
	}
	for i, n := range leaves {
		e := &entries[i]
		t.levels = max(t.levels, n.level)
		if t.set {
			t.plainCost += setCellCost + setCopies*len(e.name)
		}
		switch {
		case e.group:
			t.group = int(n.slot())
		case e.constant:
			t.constants = append(t.constants, constant{n.slot(), n.level - 1})
		default:
			number, _ := t.names.Add(e.name)
			if e.identity && !t.keyed {
				t.identity = number
			}
			t.columns = append(t.columns, column{name: e.shown(), key: e.key, level: n.level - 1})
			t.slots = append(t.slots, cellSlot{n.slot() * valueSize, '|'})
		}
	}
}

// buildTree returns a leaf for each entry, and the objects that hold them: one for the key of a keyed table, the row,
// and then each flattened object after its parent. In the generic profile, constants and all columns of a table with
// an identity are literal names.
func (p *Parser) buildTree(t *table, entries []entry) (objects []*pathNode, leaves []pathNode) {
	key, row := new(pathNode), new(pathNode)
	objects, leaves = []*pathNode{key, row}, make([]pathNode, len(entries))
	known, separator, dense := make(map[step]*pathNode), names.PathSeparator, p.Profile != scalar.Generic
	if dense {
		separator = denseSeparator
	}
	for i, e := range entries {
		at, leaf, path := step{parent: row}, e.name, dense || !t.identified && !e.constant && names.IsPath(e.name)
		if t.keyed && i == 0 {
			at.parent, path = key, false
		}
		for path && p.err == nil && strings.Contains(leaf, separator) {
			at.name, leaf, _ = strings.Cut(leaf, separator)
			if known[at] == nil {
				known[at] = new(at.parent.add(at.name))
				objects = append(objects, known[at])
				p.spend(e.at, stepCost)
			}
			at.parent = known[at]
			p.checkDepth(e.at, at.parent.level)
			if t.identified {
				p.fail(e.at, fault.InvalidFieldName, "invalid field name: a table with an @ column has no paths")
			} else if len(objects) > maxEntries {
				p.report(e.at, p.config.ColumnsError())
			}
		}
		leaves[i] = at.parent.add(leaf)
	}
	return objects, leaves
}

// step names a node by its parent. Its whole path would make a long one cost the square of its length.
type step struct {
	parent *pathNode
	name   string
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
	members := p.Values[v.First:][:len(p.Names(v))]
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
