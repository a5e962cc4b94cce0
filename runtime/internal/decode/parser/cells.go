package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// cells reads the cells from i on into the block at base, consumes the line, and counts the attachment markers.
func (p *Parser) cells(t *table, base, i int) (markers int) {
	if p.lenient != nil && p.in == scalar.Generic && strings.ContainsAny(p.line(i), "[{") && !p.hasTokens(i, '|', len(t.slots)) {
		return p.lenient.cells(p, t, base, i)
	}
	p.markers = 0
	for k := 0; ; k++ {
		k, i = usualCells(p, t, &p.Values[base], k, i)
		if k == len(t.slots) {
			p.consume(i - 1)
			return p.markers
		}
		column := &t.columns[k]
		p.depth += 1 + column.level
		cell, end := p.token(i, '|')
		p.depth -= 1 + column.level
		if p.err != nil {
			fault.InField(p.err, column.name)
			return 0
		}
		if (p.Source[end] == '\n') != (k == len(t.slots)-1) {
			p.failWidth(k+1, end, len(t.slots), fault.RowWidthMismatch)
			return 0
		}
		if cell.Kind >= marker {
			p.markers++
		}
		if cell.Kind == Array {
			p.addToColumn(column, cell)
		}
		t.nests = t.nests || cell.Kind == Array || cell.Kind == Object
		p.Values[base+int(t.slots[k].index())], i = cell, end+1
	}
}

// cellSlot is what reading a cell needs of its column.
type cellSlot struct {
	offset    uint32 // of the cell in the row's block, in bytes
	delimiter byte   // after the cell
}

func slotAt(index uint32) cellSlot { return cellSlot{index * valueSize, '|'} }

func (s cellSlot) index() uint32 { return s.offset / valueSize }

// in returns the cell in the block that starts at first.
func (s cellSlot) in(first *Value) *Value { return memory.After(first, s.offset) }

// failWidth reports a line with the wrong number of cells, of which n end at the offset end.
func (p *Parser) failWidth(n, end, want int, code string) {
	for ; p.Source[end] == '|' && p.err == nil; n++ {
		_, end = p.token(end+1, '|')
	}
	p.fail(p.pos, code, "the line has %d cells for %d columns; write one for each column with | between them, quote a string that holds a |, and write ~ for an absent value", n, want)
}
