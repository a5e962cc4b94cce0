// Package reader fills Go values from a parsed payload.
//
// A Reader is a cursor. Each call takes one value, and an object is presented with its members
// in the order of the caller's shape, so decoding a struct is straight-line code. A member that
// the payload lacks is a value that every call passes over. As in encoding/json, null leaves
// alone whatever cannot be nil.
//
// Only what generated code calls is a method of Reader. The rest of the runtime uses functions.
package reader

import (
	"slices"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Reader walks one document. Errors stick: after the first, no container opens.
type Reader struct {
	pos      uint32
	doc      parser.Parser
	frames   []frame
	bound    []uint32  // by name list, its latest binding
	bindings []binding // of which number 0 stands for none
	numbers  []int32   // the storage of bindings
	targets  targets
	zone     scalar.Zone
	slabs    [32]slab
	text     []byte
	chunk    []byte // text that was handed out, and room for more
	config   *config.Config
	err      *fault.Error
	missing  *missing          // nil until a required member is
	notNull  map[uint32]string // by the offset of a word such as None, the required member that it is given for
	usage    memory.Usage

	// unescaped holds long strings by their offset, if they come again or out of order, as constants do.
	unescaped map[uint32]string
	furthest  uint32 // the last offset at which a long string was unescaped

	generation uint64 // of the document that bindings and slabs belong to
}

// frame is an open container.
type frame struct {
	back    uint32 // the position after the container's own value
	first   uint32 // the position of its first member
	size    uint32 // the number of values before it opened, which may have added some
	binding uint32 // or 0 if the members stand as they were given
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// New returns a Reader without a document. Release gives it back.
func New(c *config.Config) *Reader {
	r := readers.Get().(*Reader)
	r.config = c
	return r
}

// Parser returns the parser whose document r reads.
func Parser(r *Reader) *parser.Parser { return &r.doc }

// Seek makes the value at the given index of the document the next one, and the root of paths.
func Seek(r *Reader, index uint32) {
	r.pos, r.frames, r.err, r.missing = index, r.frames[:0], nil, nil
	if now := r.doc.Generation(); r.generation != now {
		r.generation = now
		r.unbind()
	}
	r.bound, r.bindings = extend(r.bound, len(r.doc.NameLists)), extend(r.bindings, 1)
}

// extend lengthens s to n with zero values.
func extend[T any](s []T, n int) []T { return append(s, make([]T, max(n-len(s), 0))...) }

// Release gives r back. Strings that it handed out stay valid.
func Release(r *Reader) {
	used, capacity := r.doc.Size()
	if !r.usage.Keep(used+len(r.text), capacity+cap(r.text)) {
		return
	}
	r.doc.Clear()
	r.unbind()
	r.text, r.chunk, r.err = r.text[:0], nil, nil
	readers.Put(r)
}

// unbind forgets what r has worked out about the name lists of a document.
func (r *Reader) unbind() {
	clear(r.bindings)
	r.unescaped, r.furthest, r.notNull = nil, 0, nil
	r.bound, r.bindings, r.numbers = r.bound[:0], r.bindings[:0], r.numbers[:0]
	r.slabs, r.targets = [len(r.slabs)]slab{}, targets{timed: r.targets.timed}
}

// Err returns the first error, if there was one.
func Err(r *Reader) *fault.Error { return r.err }

// Peek returns the next value.
func Peek(r *Reader) *parser.Value { return &r.doc.Values[r.pos] }

// Take returns the next value and moves past it.
func Take(r *Reader) *parser.Value {
	r.pos++
	return &r.doc.Values[r.pos-1]
}

// Untake makes the value that was just taken the next one again.
func Untake(r *Reader) { r.pos-- }

// Present reports whether the payload has the next member. If not, it moves past it.
func (r *Reader) Present() bool {
	if Peek(r).Kind == parser.Absent {
		r.pos++
		return false
	}
	return true
}

// push opens the container that was just taken, with its members at first.
func (r *Reader) push(first uint32, size int, binding uint32) {
	r.frames = append(r.frames, frame{back: r.pos, first: first, size: uint32(size), binding: binding})
	r.pos = first
}

// End closes the innermost object or array.
func (r *Reader) End() {
	f := r.frames[len(r.frames)-1]
	r.frames = r.frames[:len(r.frames)-1]
	r.pos, r.doc.Values = f.back, r.doc.Values[:f.size]
}

// Fail records err as the fault of the value that was just taken.
func Fail(r *Reader, err *fault.Error) {
	if r.err != nil {
		return
	}
	if err.Line == 0 {
		r.doc.Locate(err, &r.doc.Values[r.pos-1])
	}
	r.err = r.trace(err, r.frames, r.pos)
}

// trace gives err the path through frames to the value that ends at the position after.
func (r *Reader) trace(err *fault.Error, frames []frame, after uint32) *fault.Error {
	for _, f := range slices.Backward(frames) {
		if member := after - 1 - f.first; f.binding == 0 {
			err = r.doc.InMember(err, r.container(f), int(member))
		} else {
			fault.InField(err, r.nameAt(&r.bindings[f.binding], member))
		}
		after = f.back
	}
	return err
}

// Mismatch records that the value that was just taken cannot go into the named Go type. Null and
// an absent member can go into any.
func Mismatch(r *Reader, goType string) {
	v := &r.doc.Values[r.pos-1]
	if v.Kind > parser.Null && r.err == nil && !r.standsFor(v, scalar.Null) {
		Fail(r, r.cannotDecode(v, goType))
	}
}

func (r *Reader) describe(v *parser.Value) string {
	switch v.Kind {
	case parser.Object:
		return "an object"
	case parser.Array:
		return "an array"
	}
	if s, ok := r.doc.String(v); ok {
		return fault.Excerpt(s)
	}
	if token := r.doc.Token(v); len(token) < 40 {
		return token
	}
	return "a number"
}
