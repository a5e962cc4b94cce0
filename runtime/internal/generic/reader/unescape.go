package reader

import (
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

const (
	maxChunk = 1024
	// longString is the length beyond which a string is worth remembering.
	longString = maxChunk / 8
)

// unescape puts short strings into shared chunks, since there may be one in every row.
func (r *Reader) unescape(v *parser.Value) string {
	token := r.doc.Token(v)
	if len(token) > longString {
		return r.unescapeLong(v)
	}
	if cap(r.chunk)-len(r.chunk) < len(token) {
		size := max(len(token), min(2*cap(r.chunk), maxChunk))
		if !Spend(r, size) {
			return ""
		}
		r.chunk = make([]byte, 0, size)
	}
	start := len(r.chunk)
	r.chunk = scalar.AppendUnescaped(r.chunk, token)
	return rawmem.String(r.chunk[start:])
}

// unescapeLong unescapes a string twice at most, however many rows share it, so it charges nothing.
func (r *Reader) unescapeLong(v *parser.Value) string {
	if v.At > r.furthest {
		r.furthest = v.At
		return scalar.Unescape(r.doc.Token(v))
	}
	s, known := r.unescaped[v.At]
	if !known {
		if r.unescaped == nil {
			r.unescaped = make(map[uint32]string)
		}
		s = scalar.Unescape(r.doc.Token(v))
		r.unescaped[v.At] = s
	}
	return s
}
