package reader

import (
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// TryTime takes the next value if it is a string in RFC 3339 form, and reports whether it was.
func TryTime(r *Reader, p *time.Time) bool {
	v := Peek(r)
	if v.Kind < parser.Text || v.Kind > parser.Bare {
		return false
	}
	t, ok := scalar.ParseTime(r.doc.Token(v), &r.zone)
	if !ok && r.doc.Spend(int(v.N)) {
		t, ok = r.anyTime(v)
	}
	if ok {
		*p = t
		r.pos++
	}
	return ok
}

func (r *Reader) anyTime(v *parser.Value) (t time.Time, ok bool) {
	s, _ := r.doc.String(v)
	r.text = append(r.text[:0], s...)
	ok = t.UnmarshalText(r.text) == nil
	return t, ok
}

// Time decodes a string in RFC 3339 form.
func Time(r *Reader, p *time.Time) {
	if TryTime(r, p) {
		return
	}
	if _, ok := Text(r, "time.Time"); ok {
		Mismatch(r, "time.Time")
	}
}
