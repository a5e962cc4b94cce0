package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// CopyScalars writes cells of another record, from one up to another, none of which is a container.
// They come from an object if w has one open, and else from an array. Omitted cells are copied too
// if omitted is set.
func CopyScalars(w *Writer, from *Level, first, end uint32, omitted bool) {
	l := w.cur
	if !omitted {
		for at := first; at < end; at++ {
			if from.Cells[at].Ref != Omitted {
				CopyScalars(w, from, at, at+1, true)
			}
		}
		return
	}
	shift := uint32(len(l.Buf)) - from.Cells[first-1].End
	l.Buf = append(l.Buf, from.Span(first, end)...)
	for _, c := range from.Cells[first:end] {
		l.Cells = append(l.Cells, Cell{End: c.End + shift, Ref: c.Ref})
		l.omitted += c.Ref / Omitted
	}
}

// Unescaped writes the string whose text between the quotes is body, which scalar.ScanQuoted has accepted.
func Unescaped(w *Writer, body string) {
	w.scratch.text = scalar.AppendUnescaped(w.scratch.text[:0], body)
	w.String(memory.String(w.scratch.text))
}

// Token writes a scalar that is already spelled.
func Token(w *Writer, token string) {
	l := w.cur
	l.Buf = append(l.Buf, token...)
	l.endToken()
}
