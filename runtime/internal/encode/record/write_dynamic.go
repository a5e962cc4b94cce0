package record

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Maps and JSON objects bring their own names. Those that repeat a known list of names share its
// shape, so that they are laid out as fast as structs are. A program meets the same lists again and
// again, so a Writer keeps them for its next value, as long as they are few.
const (
	knownShapes = 1 << 10
	keptText    = 64 << 10
	probes      = 8 // places that a list is looked for in, so that two of one hash do not evict each other
)

// pending is the shape of an open object whose names arrive one by one.
var pending names.Shape

// BeginMembers starts an object whose names are not known yet. If it reports true, the caller
// gives Key before each value and then calls EndMembers.
func BeginMembers(w *Writer) bool {
	if !w.open(&pending, '|') {
		return false
	}
	clear(w.cur.keys)
	w.cur.keys = w.cur.keys[:0]
	return true
}

// Key names the next member. The name must stay unchanged until EndMembers.
func Key(w *Writer, name string) { w.cur.keys = append(w.cur.keys, name) }

// EndMembers closes an object that BeginMembers started.
func EndMembers(w *Writer) {
	l := w.cur
	if s := ShapeOf(w, l.keys); s != nil {
		l.open.Shape = s
	}
	w.End()
}

// ShapeOf returns a shape with the given names, or nil after an error.
func ShapeOf(w *Writer, keys []string) *names.Shape {
	// A poor hash will do: many collisions only cost a second shape with the same names.
	hash := uint32(len(keys))
	for _, key := range keys {
		if n := len(key); n > 0 {
			hash = (hash + uint32(n) + uint32(key[n-1])<<8 + uint32(key[n/2])<<16) * 0x9E3779B1
		}
	}
	var known **names.Shape
	for probe := range uint32(probes) {
		known = &w.shapes.known[(hash>>22+probe)%knownShapes]
		if *known == nil {
			break
		}
		if slices.Equal((*known).Names, keys) {
			return *known
		}
	}
	s := w.shapes.add(keys)
	if i := w.shapes.repeat(s.Names); i >= 0 {
		Fail(w, fault.New(fault.DuplicateKey, "the key %s occurs twice", fault.Excerpt(s.Names[i])))
		return nil
	}
	*known = s
	return s
}

// shapeStore owns the shapes of maps and JSON objects, and their names.
type shapeStore struct {
	known  [knownShapes]*names.Shape // by the hash of their names
	shapes []*names.Shape
	used   int
	names  []string
	text   []byte
	index  names.Index
}

// add returns a shape with copies of names, made valid UTF-8.
func (s *shapeStore) add(keys []string) *names.Shape {
	first, from := len(s.names), len(s.text)
	for _, name := range keys {
		start := len(s.text)
		// The space keeps the bytes of two broken names from making one character.
		s.text = append(append(s.text, name...), ' ')
		s.names = append(s.names, memory.String(s.text[start:len(s.text)-1]))
	}
	if !scalar.ValidUTF8(memory.String(s.text[from:])) {
		for i, name := range s.names[first:] {
			s.names[first+i] = scalar.ToValid(name)
		}
	}
	if s.used == len(s.shapes) {
		s.shapes = append(s.shapes, new(names.Shape))
	}
	added := s.shapes[s.used]
	s.used++
	names.Reuse(added, s.names[first:])
	return added
}

// repeat returns the position of a name that occurs twice, or -1.
func (s *shapeStore) repeat(keys []string) int {
	for i := 1; i < len(keys); i++ {
		// The keys of a map arrive sorted, which proves them distinct without hashing.
		if keys[i-1] >= keys[i] {
			return s.index.Repeat(keys)
		}
	}
	return -1
}

func (s *shapeStore) reset() {
	if len(s.text) > keptText || s.used > knownShapes {
		clear(s.known[:])
		s.used, s.names, s.text = 0, s.names[:0], s.text[:0]
	}
}

func (s *shapeStore) size() int {
	return 256*len(s.shapes) + 40*cap(s.names) + 2*cap(s.text) + s.index.Size()
}
