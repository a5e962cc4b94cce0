package record

import (
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Writer records one value. Errors stick: after the first, Object and Array report false, and
// Finish returns it.
type Writer struct {
	cur       *level // the level that takes the next value
	maxDepth  int    // 0 after an error, so that opening a container needs one check
	root      level
	config    *config.Config
	keepEmpty bool
	numbers   scalar.Context // says which numbers are carried, and how they are spelled
	err       *fault.Error

	hops    int // pointers and interfaces that are being followed
	keys    keySorter
	shapes  shapeStore
	scratch scratch
	printer Printer
	usage   memory.Usage
}

var writers = sync.Pool{New: func() any {
	w := &Writer{root: level{open: new(Node), delimiter: '|'}}
	w.root.reset()
	return w
}}

// New returns an empty Writer. Finish or Release gives it back.
func New(c *config.Config) *Writer {
	w := writers.Get().(*Writer)
	w.cur, w.config, w.maxDepth, w.keepEmpty = &w.root, c, c.MaxDepth, false
	w.numbers = scalar.ContextOf(c.Layout)
	return w
}

// Release gives w back without writing a payload.
func Release(w *Writer) {
	const cellSize, nodeSize = 8, 40
	used, capacity := len(w.printer.spare)+w.scratch.lent, cap(w.printer.spare)+w.printer.size()
	for l := &w.root; l != nil; l = l.down {
		used += len(l.Buf) + cellSize*len(l.Cells)
		capacity += cap(l.Buf) + cellSize*cap(l.Cells) + nodeSize*cap(l.Nodes)
	}
	capacity += cap(w.scratch.text) + w.scratch.bytes + w.shapes.size() + 16*(cap(w.keys.order)+cap(w.keys.spare))
	if w.usage.Keep(used, capacity) {
		Reset(w)
		writers.Put(w)
	}
}

// Reset makes w ready for another value.
func Reset(w *Writer) {
	for l := &w.root; l != nil && (len(l.Cells) > 1 || len(l.Nodes) > 0); l = l.down {
		l.reset()
	}
	w.shapes.reset()
	for _, s := range w.scratch.stores {
		s.reset()
	}
	w.cur, w.maxDepth, w.err, w.hops, w.keys.given, w.scratch.lent = &w.root, w.config.MaxDepth, nil, 0, nil, 0
}

// Restart is Reset for a value that stands inside some containers.
func Restart(w *Writer, depth int) {
	Reset(w)
	w.maxDepth -= depth
}

// Config returns the settings of w.
func Config(w *Writer) *config.Config { return w.config }

// KeepEmpty reports whether a row with a key must be written with all its members, as the rows of
// a keyed set are: there, an absent member could not be told from null.
func (w *Writer) KeepEmpty() bool { return w.keepEmpty }

// SetKeepEmpty turns KeepEmpty on until w is released. A keyed set also has the specification's numbers.
func SetKeepEmpty(w *Writer) { w.keepEmpty, w.numbers = true, scalar.Generic }

// Err returns the first error, if there was one.
func Err(w *Writer) *fault.Error { return w.err }

// Object starts an object with the members of s. If it reports true, the caller writes or omits
// each member in order and then calls End.
func (w *Writer) Object(s *names.Shape) bool { return w.open(s, '|') }

// Array starts an array. If it reports true, the caller writes the elements and then calls End.
func (w *Writer) Array() bool { return w.open(nil, ',') }

func (w *Writer) open(s *names.Shape, delimiter byte) bool {
	up := w.cur
	if up.depth >= w.maxDepth {
		Fail(w, w.depthError())
		return false
	}
	if up.down == nil {
		up.down = &level{up: up, depth: up.depth + 1}
		up.down.reset()
		up.Down = &up.down.Level
	}
	l := up.down
	up.open.Places |= Place(uint32(len(up.Cells)) - up.open.First)
	up.open.Nested++
	up.Buf = append(up.Buf, '^', up.delimiter)
	up.Cells = append(up.Cells, Cell{End: uint32(len(up.Buf)), Ref: FirstNode + uint32(len(l.Nodes))})
	n := memory.Push(&l.Nodes)
	n.Shape, n.First = s, uint32(len(l.Cells))
	l.open, l.delimiter, w.cur = n, delimiter, l
	return true
}

func (w *Writer) depthError() *fault.Error {
	if w.err != nil {
		return w.err
	}
	return w.config.DepthError()
}

// Follow notes that the caller goes through an interface, and reports false if it is going round
// in a cycle, which opens no container to be counted. Otherwise the caller calls Return afterwards.
func Follow(w *Writer) bool {
	if w.hops > w.maxDepth {
		Fail(w, w.depthError())
		return false
	}
	w.hops++
	return true
}

// Return undoes Follow.
func Return(w *Writer) { w.hops-- }

// End closes the innermost object or array.
func (w *Writer) End() {
	l, n := w.cur, w.cur.open
	n.Count = uint32(len(l.Cells)) - n.First
	if n.Pathless || n.Shape == nil || isEmpty(n) {
		n.Pathless, l.up.open.Pathless = true, true
	}
	w.cur = l.up
}

// Fail records err as the fault of the value that is about to be written, and stands in for it.
func Fail(w *Writer, err *fault.Error) {
	w.failAt(0, err)
	w.Null()
}

// failAt takes how many cells the faulty value has in the innermost level. Further out it is inside the last one.
func (w *Writer) failAt(written int, err *fault.Error) {
	if w.err != nil {
		return
	}
	w.err, w.maxDepth = err, 0
	for l := w.cur; l.up != nil; l, written = l.up, 1 {
		switch shape, i := l.open.Shape, len(l.Cells)-int(l.open.First)-written; {
		case shape == nil:
			fault.InElement(err, i)
		case shape == &pending && i < len(l.keys):
			fault.InField(err, l.keys[i])
		case i < len(shape.Names):
			fault.InField(err, shape.Names[i])
		}
	}
}
