package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// level is a level of the record while it is being filled. At most one of its containers is open.
type level struct {
	Level

	// The state of the open container.
	open      *Node
	delimiter byte
	keys      []string // the names so far, if they arrive one by one

	depth    int
	up, down *level
}

func (l *level) reset() {
	l.Buf, l.Nodes, l.Cells = l.Buf[:0], l.Nodes[:0], append(l.Cells[:0], Cell{Ref: Omitted})
	clear(l.keys)
	l.keys = l.keys[:0]
}

// reserve makes room for n more bytes in Buf. It doubles Buf, where append would leave four times its
// size as garbage.
func (l *level) reserve(n int) {
	if cap(l.Buf)-len(l.Buf) < n {
		l.Buf = append(l.Buf, make([]byte, max(n, len(l.Buf)))...)[:len(l.Buf)]
	}
}

// advance closes the cell whose token has been put into the n bytes after Buf.
func (l *level) advance(n int) {
	n += len(l.Buf) + 1
	l.Buf = l.Buf[:n]
	l.Buf[n-1] = l.delimiter
	l.Cells = append(l.Cells, Cell{End: uint32(n), Ref: Scalar})
}

// tokenSpace returns the address after Buf, where it makes room for a number or a time.
func (l *level) tokenSpace() memory.Address {
	l.reserve(scalar.TokenRoom)
	return memory.End(l.Buf)
}

// endToken closes the cell whose token has just been appended to Buf.
func (l *level) endToken() {
	l.Buf = append(l.Buf, l.delimiter)
	l.Cells = append(l.Cells, Cell{End: uint32(len(l.Buf)), Ref: Scalar})
}
