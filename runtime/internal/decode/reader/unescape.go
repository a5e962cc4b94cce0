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

// unescape returns the string that v holds. A long one is unescaped twice at most, however many rows share it, so it is not charged.
func (r *Reader) unescape(v *parser.Value) string {
	again := v.N > longString && v.At <= r.furthest
	if again && r.unescaped[v.At] != "" {
		return r.unescaped[v.At]
	}
	if v.N > longString {
		r.furthest = max(r.furthest, v.At)
	} else if !Spend(r, int(v.N)) {
		return ""
	}
	s := memory.String(scalar.AppendUnescaped(r.room(int(v.N)), r.doc.Token(v)))
	if again {
		if r.unescaped == nil {
			r.unescaped = make(map[uint32]string)
		}
		r.unescaped[v.At] = s
	}
	return s
}
