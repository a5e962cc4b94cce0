package parser

import (
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// cells reads the cells from i on into the block at base, consumes the line, and counts the attachment markers.
// After an error it reports false.
func (p *Parser) cells(t *table, base, i int) bool {
	p.markers = 0
	hasJSON := p.Lenient && p.Profile == scalar.Generic && p.seekJSON(i, '|', len(t.slots))
	for k := 0; p.err == nil; k++ {
		if !hasJSON {
			k, i = usualCells(p, t, &p.Values[base], k, i)
		}
		if k == len(t.slots) {
			p.consume(i - 1)
			return true
		}
		column := &t.columns[k]
		p.depth += 1 + column.level
		cell, end := p.token(i, '|')
		p.depth -= 1 + column.level
		p.inField(column.name)
		if (p.Source[end] == '\n') != (k == len(t.slots)-1) {
			p.failWidth(k+1, end, len(t.slots), fault.RowWidthMismatch)
		}
		if cell.Kind >= marker {
			p.markers++
		}
		t.nests = t.nests || cell.Kind == Array || cell.Kind == Object
		*t.slots[k].in(&p.Values[base]), i = cell, end+1
	}
	return false
}

// cellSlot is what reading a cell needs of its column.
type cellSlot struct {
	offset    uint32 // of the cell in the row's block, in bytes
	delimiter byte   // after the cell
}

// in returns the cell in the block that starts at first.
func (s cellSlot) in(first *Value) *Value { return memory.After(first, s.offset) }

// failWidth reports a line with the wrong number of cells, of which n end at the offset end.
func (p *Parser) failWidth(n, end, want int, code string) {
	for ; p.Source[end] == '|' && p.err == nil; n++ {
		_, end = p.token(end+1, '|')
	}
	p.fail(p.pos, code, "the line has %d cells for %d columns; write one for each column with | between them, quote a string that holds a |, and write ~ for an absent value", n, want)
}
