package parser

import "strings"

// A row is usually a block with a value for each column, which is the fastest to read. In a large
// document, a row that is mostly constants or absent cells is packed: it leaves the constants to
// its Packing, and has one Absent value, whose N is their number, for each run of absent members.
// Under {a,k=1,b,c,d} the row 5|~|~|6 is the three values 5, Absent 2, 6.
const (
	smallDocument = 1 << 16 // values
	wideTable     = 32      // columns
)

// Packing is what the packed rows of one table share. They have a name list of their own.
type Packing struct {
	// Constants is an object with the same names, whose members are absent unless they are constants.
	Constants Value
	own       []int32 // the other members
	checked   bool    // the numbers among the constants are in range
}

// Packing returns that of the container v, or nil if v is not a packed row.
func (d *Document) Packing(v *Value) *Packing {
	if v.Kind != Object {
		return nil
	}
	return d.NameLists[v.N].packing
}

// Cells yields the position and the value of each member that the container v holds itself. That is all of
// them, except that a packed row leaves out its constants and has only the first of a run of absent members.
func (d *Document) Cells(v *Value) func(yield func(int, *Value) bool) {
	return func(yield func(int, *Value) bool) {
		k, n := d.Packing(v), int(v.N)
		if k != nil {
			n = len(k.own)
		} else if v.Kind == Object {
			n = len(d.Names(v))
		}
		for i, at := 0, v.First; i < n; i, at = i+1, at+1 {
			cell, position := &d.Values[at], i
			if k != nil {
				position = int(k.own[i])
				if cell.Kind == Absent {
					i += int(cell.N) - 1
				}
			}
			if !yield(position, cell) {
				return
			}
		}
	}
}

// worthPacking reports whether the document is large, and the row of t at the given offset seems to be mostly not its own.
func (p *Parser) worthPacking(t *table, at int) bool {
	return len(p.Values) >= smallDocument && (len(t.constants) >= len(t.columns) || 2*strings.Count(p.line(at), "~") > len(t.columns))
}

// pack returns a packed copy of a complete row, and leaves its block at base to the next one.
func (p *Parser) pack(t *table, row Value, base int) Value {
	if t.packed == nil {
		t.packed = &NameList{Names: t.list.Names, Plain: t.list.Plain, packing: p.newPacking(t, row, base)}
	}
	if !p.reserve(t, len(t.template)-len(t.constants)) {
		return row
	}
	members, first := p.Values[row.First:], len(p.Values)
	for _, i := range t.packed.packing.own {
		switch last := len(p.Values) - 1; {
		case members[i].Kind != Absent:
			p.Values = append(p.Values, members[i])
		case last >= first && p.Values[last].Kind == Absent:
			p.Values[last].N++
		default:
			p.Values = append(p.Values, Value{Kind: Absent, N: 1})
		}
	}
	// The members of flattened objects are in the block too, and must move out of it.
	for i := first; i < len(p.Values) && len(t.objects) > 0; i++ {
		if v := &p.Values[i]; t.flattens(v, base) {
			inner := p.Members(v)
			v.First = uint32(len(p.Values))
			p.Values = append(p.Values, inner...)
		}
	}
	t.spare = base
	return Value{Kind: Object, At: row.At, N: p.listNumber(t.packed), First: uint32(first)}
}

// newPacking returns the Packing for rows like the given one, whose block is at base.
func (p *Parser) newPacking(t *table, row Value, base int) *Packing {
	k := &Packing{Constants: Value{Kind: Object, At: row.At, N: row.N, First: uint32(len(p.Values))}}
	for i, v := range t.template[int(row.First)-base:][:len(t.list.Names)] {
		if v.Kind == Absent || v.Kind == Object && v.At == 0 || i == t.group {
			v, k.own = Value{}, append(k.own, int32(i))
		}
		p.Values = append(p.Values, v)
	}
	p.noteShared(k.Constants)
	return k
}
