package parser

import (
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/scan"
)

// cells reads the cells from i on into block, consumes the line, and counts the attachment markers.
func (p *Parser) cells(t *table, block []Value, i int) (markers int) {
	for k := 0; ; k++ {
		var plain int
		if k, i, plain = p.plainCells(t.slots, block, k, i); k == len(t.slots) {
			p.consume(i - 1)
			return markers + plain
		}
		cell, end := p.token(i, '|')
		if p.err != nil {
			fault.InField(p.err, t.columns[k].name)
			return 0
		}
		if (p.Source[end] == '\n') != (k == len(t.slots)-1) {
			p.failWidth(k+1, end, len(t.slots), fault.RowWidthMismatch)
			return 0
		}
		if markers += plain; cell.Kind >= marker {
			markers++
		}
		block[t.slots[k].index], i = cell, end+1
	}
}

// cellSlot is what reading a cell needs of its column.
type cellSlot struct {
	index uint32 // in the row's block
	end   byte   // the delimiter after the cell
}

// plainCells reads cells from number k on, at offset i, for as long as they are as an encoder
// writes them: without escapes, and with nothing to trim. It returns where it stopped. The loop
// makes no calls, so that its state stays in registers.
func (p *Parser) plainCells(slots []cellSlot, block []Value, k, i int) (_, _, markers int) {
	src, stops, first := p.Source, p.stops, unsafe.Pointer(unsafe.SliceData(block))
	for ; uint(k) < uint(len(slots)); k++ {
		head, end := scan.WordAt(src, i), stops.Next(i)
		v := Value{Kind: bareKind(head), At: uint32(i), N: uint32(end - i)}
		if v.Kind >= marker {
			if byte(head) == '"' {
				if end = stops.Next(i + 1); byte(scan.WordAt(src, end)) != '"' {
					break
				}
				v = Value{Kind: Text, At: uint32(i + 1), N: uint32(end - i - 1)}
				end++
			} else if v.Kind != marker || byte(head>>8) != slots[k].end {
				break
			} else {
				markers++
			}
		}
		slot := slots[k]
		if tail := scan.WordAt(src, end-1); byte(tail) == ' ' || byte(tail>>8) != slot.end {
			break
		}
		*(*Value)(unsafe.Add(first, uintptr(slot.index)*unsafe.Sizeof(v))) = v
		i = end + 1
	}
	return k, i, markers
}

// failWidth reports a line with the wrong number of cells, of which n end at the offset end.
func (p *Parser) failWidth(n, end, want int, code string) {
	for ; p.Source[end] == '|' && p.err == nil; n++ {
		_, end = p.token(end+1, '|')
	}
	p.fail(p.pos, code, "the line has %d cells for %d columns", n, want)
}
