package direct

import "github.com/gcfgen/gcfgen/runtime/internal/memory"

// attachments says where those of a row are. Its line ends only when the next row or the table does.
type attachments uint8

const (
	none      attachments = iota
	waiting               // in the output below
	following             // after the row's line, which has ended
)

// endRow ends the line of a row, and puts its attachments below it.
func (r *Encoder) endRow() {
	o := r.out
	if r.attached == following {
		return
	}
	o.replaceLast('\n')
	if r.attached == waiting {
		if lines := o.below.Bytes(); !o.Lacks(len(lines)) || o.grow(len(lines)) {
			o.keep(o.pen().text(memory.String(lines)))
		}
		o.below.Truncate(0)
	} else if r.Columns.numbered {
		r.renumber()
	}
	r.attached = following
}

// renumber gives a row the number that it lacks, or takes away the one that it does not need. Only a
// row with attachments has one (spec 7.4.4), and each row is taken to be like the one before it.
func (r *Encoder) renumber() {
	o, c := r.out, r.Columns
	c.numbered = !c.numbered
	if r.err != nil || !o.room(lineRoom) {
		return
	}
	start, end := r.mark+r.indent, o.Len()
	o.keep(o.pen().number('@', r.position).put(' ', 1))
	var number [24]byte
	text := o.Bytes()
	n := copy(number[:], text[end:])
	if c.numbered {
		copy(text[start+n:], text[start:end])
		copy(text[start:], number[:n])
	} else {
		o.Truncate(start + copy(text[start:], text[start+n:end]))
	}
}

// seekCell is ready in a row. It writes the cells of the members that were omitted before member i.
func (r *Encoder) seekCell(i int) bool {
	cells := r.passOmitted(i)
	if o := r.out; r.next == i && cells <= 4 && !o.Lacks(8+tokenRoom) {
		o.keep(o.pen().put(('~'|'|'<<8)*everyPair, 2*cells))
		r.pass(i)
		return true
	}
	if cells > 0 || r.next == i {
		r.fill('~', cells)
	}
	if r.due(i) {
		return r.err == nil
	}
	if !r.Columns.constant.Has(i) {
		Fail(r, i, errChanged())
	}
	return false
}

// passOmitted moves past the members before i, and returns how many cells they have.
func (r *Encoder) passOmitted(i int) (cells int) {
	next := r.next
	for uint(next) < uint(i) {
		s := r.steps[uint8(next)]
		cells, next = cells+1+int(s.extra), int(s.next)
	}
	r.next = next
	return cells
}

// everyPair repeats two bytes through a word, by multiplication.
const everyPair = 0x0001000100010001

// fill writes n cells of one byte.
func (r *Encoder) fill(token byte, n int) {
	o := r.out
	if need := 2*n + tokenRoom; o.Lacks(need) && !o.grow(need) {
		return
	}
	p, four := o.pen(), (uint64(token)|'|'<<8)*everyPair
	for ; n > 4; n -= 4 {
		p = p.put(four, 8)
	}
	o.keep(p.put(four, 2*n))
}

// startPaths returns the Encoder of the struct in member i of a row, whose members have columns of their own.
func (r *Encoder) startPaths(i int) *Encoder {
	c := r.Columns.inner[i]
	if r.form == constants {
		return c.sampler()
	}
	if !r.due(i) && !r.seekCell(i) {
		return nil
	}
	c.row.next = int(c.start.next)
	return &c.row
}
