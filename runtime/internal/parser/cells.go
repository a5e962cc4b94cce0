package parser

import (
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/scan"
)

// cells reads the cells from i on into block, consumes the line, and counts the attachment markers.
func (p *Parser) cells(t *table, block []Value, i int) (markers int) {
	p.markers = 0
	for k := 0; ; k++ {
		if k, i = p.plainCells(t.slots, block, k, i); k == len(t.slots) {
			p.consume(i - 1)
			return p.markers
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
		if cell.Kind >= marker {
			p.markers++
		}
		block[t.slots[k].index()], i = cell, end+1
	}
}

// cellSlot is what reading a cell needs of its column: the delimiter after the cell in the low
// byte, and above it the cell's index in the row's block.
type cellSlot uint32

func (s cellSlot) index() uint32 { return uint32(s >> 8) }

// plainCells reads cells from number k on, at offset i, for as long as they are as an encoder
// writes them: without escapes, and with nothing to trim. It returns where it stopped. The loop
// makes no calls, so that its state stays in registers.
func (p *Parser) plainCells(slots []cellSlot, block []Value, k, i int) (int, int) {
	src, stops, first := p.Source, p.stops, unsafe.Pointer(unsafe.SliceData(block))
	for ; uint(k) < uint(len(slots)); k++ {
		end, kind, text := stops.Next(i), bareKind(scan.WordAt(src, i)), i
		length := end - i
		if kind == irregular {
			if byte(scan.WordAt(src, i)) != '"' {
				break
			}
			text++
			if end = stops.Next(text); byte(scan.WordAt(src, end)) != '"' {
				break
			}
			kind, length = Text, end-text
			end++
		}
		slot := slots[k]
		if byte(scan.WordAt(src, end)) != byte(slot) || byte(scan.WordAt(src, end-1)) == ' ' {
			break
		}
		p.markers += int(kind) / int(marker)
		*(*Value)(unsafe.Add(first, uintptr(slot.index())*unsafe.Sizeof(Value{}))) = Value{Kind: kind, At: uint32(text), N: uint32(length)}
		i = end + 1
	}
	return k, i
}

// failWidth reports a line with the wrong number of cells, of which n end at the offset end.
func (p *Parser) failWidth(n, end, want int, code string) {
	for ; p.Source[end] == '|' && p.err == nil; n++ {
		_, end = p.token(end+1, '|')
	}
	p.fail(p.pos, code, "the line has %d cells for %d columns", n, want)
}
