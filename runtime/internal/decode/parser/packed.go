package parser

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
)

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
	// Constants has a value for each member, which is absent unless the member is a constant.
	Constants []Value
	own       []int32 // the other members
	checked   bool    // the numbers among the constants are in range
}

// Packing returns that of the object v, or nil if v is not a packed row.
func (d *Document) Packing(v *Value) *Packing {
	if int(v.N) >= len(d.packings) {
		return nil
	}
	return d.packings[v.N]
}

// Cells yields the position and the value of each member that a packed row holds itself.
func (k *Packing) Cells(d *Document, row *Value) func(yield func(int, *Value) bool) {
	return func(yield func(int, *Value) bool) {
		for i, at := 0, row.First; i < len(k.own); at++ {
			v := &d.Values[at]
			if v.Kind == Absent {
				i += int(v.N)
				continue
			}
			if !yield(int(k.own[i]), v) {
				return
			}
			i++
		}
	}
}

// checkPacked is CheckNumbers for a packed row.
func (d *Document) checkPacked(row *Value, k *Packing) *fault.Error {
	for i := 0; !k.checked && i < len(k.Constants); i++ {
		if err := d.CheckNumbers(&k.Constants[i]); err != nil {
			return fault.InField(err, d.NameLists[row.N][i])
		}
	}
	k.checked = true
	for i, cell := range k.Cells(d, row) {
		if err := d.CheckNumbers(cell); err != nil {
			return fault.InField(err, d.NameLists[row.N][i])
		}
	}
	return nil
}

// packing reports whether the next rows of t may be packed.
func (p *Parser) packing(t *table) bool { return t.packs && len(p.Values) >= smallDocument }

// worthPacking reports whether the row of t at the given offset seems to be mostly not its own.
func (p *Parser) worthPacking(t *table, at int) bool {
	return len(t.constants) >= len(t.columns) || 2*strings.Count(p.line(at), "~") > len(t.columns)
}

// pack returns a packed copy of a complete row, and leaves its block at base to the next one.
func (p *Parser) pack(t *table, row Value, base int) Value {
	if t.packed == 0 {
		p.addPacking(t)
	}
	own := p.packings[t.packed].own
	if !p.reserve(t, len(t.template)-len(t.constants)) {
		return row
	}
	members, first := p.Values[row.First:], len(p.Values)
	for _, i := range own {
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
	return Value{Kind: Object, At: row.At, N: t.packed, First: uint32(first)}
}

func (p *Parser) addPacking(t *table) {
	template := t.template
	if t.keyed {
		template = template[1:]
	}
	k := &Packing{Constants: slices.Clone(template[:t.width])}
	for i, v := range k.Constants {
		if v.Kind == Absent || v.Kind == Object && v.At == 0 || i == t.group {
			k.Constants[i], k.own = Value{}, append(k.own, int32(i))
		}
	}
	t.packed, p.NameLists = uint32(len(p.NameLists)), append(p.NameLists, p.NameLists[t.nameList])
	p.packings = append(append(p.packings, make([]*Packing, int(t.packed)-len(p.packings))...), k)
}

// block returns where the next row of t goes, with all in it but the cells, or none after an error.
func (p *Parser) block(t *table) (base int) {
	base, t.spare = t.spare, none
	switch {
	case base == none:
		if !p.reserve(t, len(t.template)) {
			return none
		}
		base = len(p.Values)
		p.Values = p.Values[:base+len(t.template)]
		if t.preset {
			copy(p.Values[base:], t.template)
		}
	case t.group != none:
		p.Values[base+t.group] = t.template[t.group]
	}
	block := p.Values[base:]
	for _, o := range t.objects {
		v := t.template[o.slot]
		v.At, v.First = uint32(p.pos), v.First+uint32(base)
		block[o.slot] = v
	}
	return base
}
