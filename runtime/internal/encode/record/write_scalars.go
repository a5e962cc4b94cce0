package record

import (
	"cmp"
	"encoding/base64"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// Token writes a scalar that is already spelled.
func Token(w *Writer, token string) {
	w.cur.Buf = append(w.cur.Buf, token...)
	w.cur.endToken()
}

// Null writes null.
func (w *Writer) Null() { Token(w, scalar.Null) }

// boolTokens spares a branch that random data would often mispredict.
var boolTokens = [2]uint64{scalar.Word(scalar.False + "   "), scalar.Word(scalar.True + "    ")}

// Bool writes a boolean.
func (w *Writer) Bool(b bool) {
	l, i := w.cur, 0
	if b {
		i = 1
	}
	memory.PutWord(l.tokenSpace(), 0, boolTokens[i])
	l.advance(len(scalar.False) - i)
}

// Int writes an integer.
func (w *Writer) Int(n int64) { w.cur.advance(scalar.PutInt(w.cur.tokenSpace(), n)) }

// Uint writes an integer. In the generic profile, one outside int64 is an error.
func (w *Writer) Uint(n uint64) {
	if err := scalar.CheckUint(n, w.numbers); err != nil {
		Fail(w, err)
		return
	}
	w.cur.advance(scalar.PutUint(w.cur.tokenSpace(), n))
}

// Float64 writes a number. NaN and the infinities are errors.
func (w *Writer) Float64(f float64) {
	if n := scalar.PutFloat(w.cur.tokenSpace(), f); n > 0 {
		w.cur.advance(n)
	} else {
		Fail(w, scalar.CheckFloat(f))
	}
}

// Float32 writes a number with the fewest digits that identify it as a float32.
func (w *Writer) Float32(f float32) { w.Float64(scalar.Widen(f)) }

// Number writes the text of a json.Number as a number. The empty text is zero.
func (w *Writer) Number(text string) {
	text = cmp.Or(text, "0")
	if err := scalar.CheckNumber(text); err != nil {
		Fail(w, err)
		return
	}
	w.numberToken(text)
}

// numberToken writes a token for which scalar.IsNumber holds.
func (w *Writer) numberToken(token string) {
	l := w.cur
	buf, err := scalar.AppendNumber(l.Buf, token, w.numbers)
	if err != nil {
		Fail(w, err)
		return
	}
	l.Buf = buf
	l.endToken()
}

// PlainTime is Time for one that scalar.PutTime takes, and reports whether t is one.
func PlainTime(w *Writer, t time.Time) bool {
	n := scalar.PutTime(w.cur.tokenSpace(), t)
	if n > 0 {
		w.cur.advance(n)
	}
	return n > 0
}

// Time writes t as a string in RFC 3339 form.
func (w *Writer) Time(t time.Time) {
	if PlainTime(w, t) {
		return
	}
	text, err := t.AppendText(w.scratch.text[:0])
	if err != nil {
		Fail(w, fault.New(fault.UnsupportedValue, "%w", err))
		return
	}
	w.scratch.text = text
	w.String(memory.String(text))
}

// Bytes writes b as a string in base64, or null if it is nil.
func (w *Writer) Bytes(b []byte) {
	if b == nil {
		w.Null()
		return
	}
	w.scratch.text = base64.StdEncoding.AppendEncode(w.scratch.text[:0], b)
	w.String(memory.String(w.scratch.text))
}

// Omit leaves out the next member of an object.
func (w *Writer) Omit() {
	l := w.cur
	l.Buf = append(l.Buf, '~', '|')
	l.Cells = append(l.Cells, Cell{End: uint32(len(l.Buf)), Ref: Omitted})
	l.open.Omitted++
}
