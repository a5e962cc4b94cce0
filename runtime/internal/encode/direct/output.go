package direct

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// output is text that is being written. That of the payload starts in the spare capacity of the
// caller's buffer, and moves to one of its own when that runs out.
type output struct {
	memory.Tail
	own []byte
	// below collects the attachments of the current row, which follow it once its last cell is written.
	below *output
	*payload
}

func (o *output) init(p *payload) {
	o.payload, o.own = p, make([]byte, 0, 1<<10)
	o.Set(o.own)
}

// room reports whether n more bytes fit, and makes them fit unless there has been an error. The hottest
// functions call Lacks and grow themselves, which compiles to less.
func (o *output) room(n int) bool { return !o.Lacks(n) || o.grow(n) }

func (o *output) grow(n int) bool {
	o.checkSize()
	if o.err != nil {
		return false
	}
	if cap(o.own) <= o.Len()+n {
		o.own = make([]byte, 0, 2*o.Len()+n+1)
	}
	o.Set(append(o.own[:0], o.Bytes()...))
	return true
}

// add appends text.
func (o *output) add(text string) {
	if o.room(len(text)) {
		o.keep(o.pen().text(text))
	}
}

// replaceLast changes the delimiter after the last token.
func (o *output) replaceLast(c byte) {
	if o.Len() > 0 {
		*memory.As[byte](memory.Advance(o.End(), -1)) = c
	}
}

// A pen is the end of an output while a few pieces are put there, which keeps that end in a register.
// It checks nothing: room comes before it, and keep after it.
type pen struct{ at memory.Address }

// lineRoom is what the pieces of one line need beyond its indent and its key: punctuation, a number,
// one token that is no string, and the rest of the block that the last piece is copied as.
const lineRoom = 96

func (o *output) pen() pen   { return pen{o.End()} }
func (o *output) keep(p pen) { o.MoveEnd(p.at) }

// put adds the first n bytes of a word, the lowest first.
func (p pen) put(word uint64, n int) pen {
	memory.PutWord(p.at, 0, word)
	return pen{memory.Advance(p.at, n)}
}

// skip passes over bytes that are already in place.
func (p pen) skip(n int) pen { return pen{memory.Advance(p.at, n)} }

// text adds any text.
func (p pen) text(s string) pen {
	return p.skip(copy(memory.Elements(memory.As[byte](p.at), len(s)), s))
}

// end replaces the last byte of the output, which is not empty.
func (p pen) end(c byte) pen { return p.skip(-1).put(uint64(c), 1) }

// key adds text that has a block of readable bytes after it, as that of names.Members has.
func (p pen) key(padded string) pen {
	memory.PutBlocks(p.at, padded)
	return pen{memory.Advance(p.at, len(padded))}
}

func (p pen) indent(n int) pen {
	memory.PutSpaces(p.at, n)
	return pen{memory.Advance(p.at, n)}
}

// number adds a mark and the digits of n.
func (p pen) number(mark byte, n int) pen {
	p = p.put(uint64(mark), 1)
	return p.skip(scalar.PutInt(p.at, int64(n)))
}

// small is number for an n below scalar.SmallLimit. It takes no call.
func (p pen) small(mark byte, n int) pen {
	digits, length := scalar.SmallDigits(uint64(n))
	return p.put(uint64(mark)|digits<<8, 1+length)
}
