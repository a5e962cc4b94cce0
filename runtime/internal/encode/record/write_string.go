package record

import (
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// String writes a string. Bytes that are not UTF-8 become U+FFFD.
func (w *Writer) String(s string) { writeString(w, s) }

// writeUsualString is writeAnyString, to which it passes on all but the usual strings.
func writeUsualString(w *Writer, s string) {
	if l := w.cur; cap(l.Buf)-len(l.Buf) >= len(s)+scalar.UsualRoom {
		if n := scalar.PutUsual(memory.End(l.Buf), s, scalar.Generic); n > 0 {
			l.advance(n)
			return
		}
	}
	writeAnyString(w, s)
}

func writeAnyString(w *Writer, s string) {
	l := w.cur
	l.reserve(len(s) + len(s)/16 + 2*scalar.Slack)
	l.Buf = scalar.AppendText(l.Buf, s, scalar.Generic)
	l.endToken()
}
