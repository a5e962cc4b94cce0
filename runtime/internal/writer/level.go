package writer

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// level holds the members of all containers at one depth. At most one of them is open.
type level struct {
	buf   []byte // tokens, each followed by its container's delimiter
	cells []cell // one for each token, after one that marks the start of buf
	nodes []node // the containers whose members these are

	// The state of the open container.
	delimiter       byte
	nested, omitted uint32
	uneven          uint32
	keys            []string // the names so far, if they arrive one by one

	recent   [recentShapes]*shape.Shape // the latest dynamic shapes, newest first
	depth    int
	up, down *level
}

// cell is one member or element.
type cell struct {
	end uint32 // the offset in buf after the token's delimiter
	ref uint32 // what the cell holds
}

// The values of cell.ref. From firstNode on, it numbers a node of the level below.
const (
	scalarCell = iota
	omittedCell
	firstNode
)

func (c cell) isContainer() bool { return c.ref >= firstNode }

// node is an object or an array.
type node struct {
	shape           *shape.Shape // nil for an array
	first, count    uint32       // its cells
	nested, omitted uint32       // how many of them are containers, and how many are omitted
	// uneven is 0 if the containers among its members have one shape, only scalars and no omissions.
	uneven uint32
}

func (n *node) present() uint32 { return n.count - n.omitted }

// evenRows returns the members of n if they are all objects of one shape with a scalar in every
// field. Their cells then lie in one piece.
func (l *level) evenRows(n *node) []node {
	if n.uneven != 0 || n.nested != n.count || n.count == 0 {
		return nil
	}
	rows := l.down.nodes[l.cells[n.first].ref-firstNode:][:n.count]
	if rows[0].shape == nil || rows[0].count == 0 {
		return nil
	}
	return rows
}

func (l *level) addLevel() *level {
	l.down = &level{up: l, depth: l.depth + 1}
	l.down.reset()
	return l.down
}

func (l *level) reset() {
	l.buf, l.nodes = l.buf[:0], l.nodes[:0]
	l.cells = append(l.cells[:0], cell{})
	l.delimiter, l.nested = '|', 0
	if l.recent[0] != nil {
		l.recent = [recentShapes]*shape.Shape{}
	}
	clear(l.keys)
	l.keys = l.keys[:0]
}

// reserve makes room for n more bytes in buf.
func (l *level) reserve(n int) {
	if cap(l.buf)-len(l.buf) < n {
		l.buf = append(l.buf, make([]byte, n)...)[:len(l.buf)]
	}
}

// room returns the spare capacity of buf.
func (l *level) room() []byte { return l.buf[len(l.buf):cap(l.buf)] }

// advance closes the cell whose token is the first n bytes of room.
func (l *level) advance(n int) {
	n += len(l.buf) + 1
	l.buf = l.buf[:n]
	l.buf[n-1] = l.delimiter
	l.cells = append(l.cells, cell{end: uint32(n)})
}

// twoWords is the room for a token of that size and its delimiter.
const twoWords = 2*8 + 1

// hasRoom reports whether a cell of up to two words fits without growing anything.
func (l *level) hasRoom() bool {
	return cap(l.buf)-len(l.buf) >= twoWords && len(l.cells) < cap(l.cells)
}

// grow makes hasRoom true.
func (l *level) grow() {
	l.reserve(twoWords)
	l.cells = slices.Grow(l.cells, 1)
}

// putPart writes a word just after buf, which hasRoom.
func (l *level) putPart(text uint64) {
	at := unsafe.Add(unsafe.Pointer(unsafe.SliceData(l.buf)), len(l.buf))
	binary.LittleEndian.PutUint64((*[8]byte)(at)[:], text)
}

// putWord closes a cell with the first n bytes of text.
func (l *level) putWord(text uint64, n int) {
	l.putPart(text)
	l.advance(n)
}

// endToken closes the cell whose token has just been appended to buf.
func (l *level) endToken() {
	l.buf = append(l.buf, l.delimiter)
	l.cells = append(l.cells, cell{end: uint32(len(l.buf))})
}

// span returns the cells from up to to, with the delimiter after each.
func (l *level) span(from, to uint32) []byte {
	return l.buf[l.cells[from-1].end:l.cells[to-1].end]
}

// token returns the text of cell i.
func (l *level) token(i uint32) string {
	return scalar.View(l.buf[l.cells[i-1].end : l.cells[i].end-1])
}

func (l *level) isNull(i uint32) bool { return l.token(i) == scalar.Null }

// child returns the container that c stands for.
func (l *level) child(c cell) *node { return &l.down.nodes[c.ref-firstNode] }

// children returns the containers among the members of n, which has some.
func (l *level) children(n *node) []node {
	i := n.first
	for !l.cells[i].isContainer() {
		i++
	}
	return l.down.nodes[l.cells[i].ref-firstNode:][:n.nested]
}
