package reader

import (
	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

const (
	// maxChunk bounds how much memory a kept string can hold alive beyond its own, in bytes.
	maxChunk = 16 << 10
	// longString is the length beyond which a string is worth remembering.
	longString = 128
)

// room returns an empty slice with the capacity for n bytes. Unless n is large, it is the end of a
// shared chunk, since there may be such text in every row.
func (r *Reader) room(n int) []byte {
	if n > maxChunk/4 {
		return make([]byte, 0, n)
	}
	if r.chunk == nil || cap(r.chunk)-len(r.chunk) < n {
		r.chunk = make([]byte, 0, min(2*cap(r.chunk)+n, maxChunk))
	}
	start := len(r.chunk)
	r.chunk = r.chunk[:start+n]
	return r.chunk[start : start : start+n]
}

// Keep returns a copy of text that its receiver may keep and change.
func Keep(r *Reader, text string) []byte { return append(r.room(len(text)), text...) }

func (r *Reader) unescape(v *parser.Value) string {
	if v.N > longString {
		return r.unescapeLong(v)
	}
	if !Spend(r, int(v.N)) {
		return ""
	}
	return r.unescapeAnew(v)
}

func (r *Reader) unescapeAnew(v *parser.Value) string {
	return memory.String(scalar.AppendUnescaped(r.room(int(v.N)), r.doc.Token(v)))
}

// unescapeLong unescapes a string twice at most, however many rows share it, so it charges nothing.
func (r *Reader) unescapeLong(v *parser.Value) string {
	if v.At > r.furthest {
		r.furthest = v.At
		return r.unescapeAnew(v)
	}
	s, known := r.unescaped[v.At]
	if !known {
		if r.unescaped == nil {
			r.unescaped = make(map[uint32]string)
		}
		s = r.unescapeAnew(v)
		r.unescaped[v.At] = s
	}
	return s
}
