// Package writer turns a stream of values into canonical GCF in the generic profile.
//
// Canonical layout depends on the whole value, so the Writer first records it and lays it out
// at the end. It records one level for each depth. A scalar is formatted at once into its level,
// followed by a delimiter; a container leaves "^" there and puts its members one level down. The
// cells of an object thus lie side by side, already spelled as a table row, and layout is mostly
// the copying of runs of cells.
//
// Only what generated code calls is a method of Writer. The rest of the runtime uses functions.
package writer

import (
	"math"
	"sync"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/pool"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
)

// Writer records one value. Errors stick: after the first, Object and Array report false, and
// Finish returns it.
type Writer struct {
	cur       *level // the level that takes the next value
	maxDepth  int    // 0 after an error, so that opening a container needs one check
	root      level
	config    *config.Config
	keepEmpty bool
	err       *fault.Error

	hops    int // pointers and interfaces that are being followed
	keys    keySorter
	shapes  shapeStore
	scratch scratch
	plan    planner
	out     []byte // holds the payload until its size is known, for a caller without a buffer
	usage   pool.Usage
}

var writers = sync.Pool{New: func() any {
	w := new(Writer)
	w.root.reset()
	return w
}}

// New returns an empty Writer. Finish or Release gives it back.
func New(c *config.Config) *Writer {
	w := writers.Get().(*Writer)
	w.cur, w.config, w.maxDepth, w.keepEmpty = &w.root, c, c.MaxDepth, false
	return w
}

// Finish appends the payload to dst, in place if it fits. It may overwrite any of the spare
// capacity of dst, also beyond the result. On an error it returns dst as it was given. The Writer
// must not be used afterwards.
func (w *Writer) Finish(dst []byte) ([]byte, error) {
	out := dst
	if w.checkSize(); w.err == nil {
		if len(dst) < cap(dst) {
			out = w.appendPayload(dst)
		} else if w.out = w.appendPayload(w.out[:0]); w.err == nil {
			out = append(out, w.out...)
		}
	}
	err := w.err
	Release(w)
	if err != nil {
		return dst, err
	}
	return out, nil
}

// checkSize refuses a value so large that the offsets of its cells have wrapped around.
func (w *Writer) checkSize() {
	for l := &w.root; l != nil && len(l.buf) > 0; l = l.down {
		if uint64(len(l.buf)) > math.MaxUint32 {
			w.fail(w.config.OutputError())
		}
	}
}

// Release gives w back without writing a payload.
func Release(w *Writer) {
	used, capacity := len(w.out), cap(w.out)
	w.out = w.out[:0]
	for l := &w.root; l != nil; l = l.down {
		used += len(l.buf) + len(l.cells)*int(unsafe.Sizeof(cell{}))
		capacity += cap(l.buf) + cap(l.cells)*int(unsafe.Sizeof(cell{})) + cap(l.nodes)*int(unsafe.Sizeof(node{}))
	}
	capacity += w.scratch.size() + w.shapes.size() + w.keys.size()
	if w.usage.Keep(used, capacity) {
		Reset(w)
		writers.Put(w)
	}
}

// Reset makes w ready for another value.
func Reset(w *Writer) {
	for l := &w.root; l != nil && (len(l.cells) > 1 || len(l.nodes) > 0); l = l.down {
		l.reset()
	}
	w.shapes.reset()
	w.scratch.reset()
	w.cur, w.maxDepth, w.err, w.hops = &w.root, w.config.MaxDepth, nil, 0
}

// Config returns the settings of w.
func Config(w *Writer) *config.Config { return w.config }

// KeepEmpty reports whether a row with a key must be written with all its members, as the rows of
// a keyed set are: there, an absent member could not be told from null.
func (w *Writer) KeepEmpty() bool { return w.keepEmpty }

// SetKeepEmpty turns KeepEmpty on until w is released.
func SetKeepEmpty(w *Writer) { w.keepEmpty = true }

// Err returns the first error, if there was one.
func Err(w *Writer) *fault.Error { return w.err }

// Object starts an object with the members of s. If it reports true, the caller writes or omits
// each member in order and then calls End.
func (w *Writer) Object(s *shape.Shape) bool { return w.open(s, '|') }

// Array starts an array. If it reports true, the caller writes the elements and then calls End.
func (w *Writer) Array() bool { return w.open(nil, ',') }

func (w *Writer) open(s *shape.Shape, delimiter byte) bool {
	up := w.cur
	if up.depth >= w.maxDepth {
		Fail(w, w.depthError())
		return false
	}
	l := up.down
	if l == nil {
		l = up.addLevel()
	}
	up.buf = append(up.buf, '^', up.delimiter)
	up.cells = append(up.cells, cell{end: uint32(len(up.buf)), ref: firstNode + uint32(len(l.nodes))})
	up.nested++
	// Filled in place: copying a node that was just built field by field stalls the processor.
	l.nodes = append(l.nodes, node{})
	n := &l.nodes[len(l.nodes)-1]
	n.shape, n.first = s, uint32(len(l.cells))
	l.delimiter, l.nested, l.omitted, l.uneven = delimiter, 0, 0, 0
	w.cur = l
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
	l := w.cur
	n := &l.nodes[len(l.nodes)-1]
	n.count, n.nested, n.omitted, n.uneven = uint32(len(l.cells))-n.first, l.nested, l.omitted, l.uneven
	uneven := l.nested | l.omitted
	// The node before n is a sibling unless n is the first container in its parent.
	if l.nodes[len(l.nodes)-int(min(l.up.nested, 2))].shape != n.shape {
		uneven = 1
	}
	l.up.uneven |= uneven
	w.cur = l.up
}

// Fail records err as the fault of the value that is about to be written, and stands in for it.
func Fail(w *Writer, err *fault.Error) {
	if w.err == nil {
		// In the innermost level the value has no cell yet; further out it is inside the last one.
		for l, written := w.cur, 0; l.up != nil; l, written = l.up, 1 {
			n := &l.nodes[len(l.nodes)-1]
			i := len(l.cells) - int(n.first) - written
			switch {
			case n.shape == nil:
				fault.InElement(err, i)
			case n.shape == &pending && i < len(l.keys):
				fault.InField(err, l.keys[i])
			case i < len(n.shape.Names):
				fault.InField(err, n.shape.Names[i])
			}
		}
		w.fail(err)
	}
	w.Null()
}

func (w *Writer) fail(err *fault.Error) {
	if w.err == nil {
		w.err, w.maxDepth = err, 0
	}
}
