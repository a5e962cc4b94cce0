package direct

import (
	"cmp"
	"encoding/base64"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

const tokenRoom = scalar.TokenRoom

// addToken writes any token where one is due.
func (e *Encoder) addToken(token string) {
	if o := e.out; o.room(len(token) + tokenRoom) {
		o.keep(o.pen().text(token).put(uint64(e.delimiter), 1))
	}
}

// endToken takes the n bytes that have been put after the output as a token.
func (e *Encoder) endToken(n int) { e.out.keep(e.out.pen().skip(n).put(uint64(e.delimiter), 1)) }

// Each of the usual kinds starts with the test for a cell that is due and fits, and leaves all else to ready.

// Null writes null.
func (e *Encoder) Null(i int) {
	if e.next == i && !e.out.Lacks(tokenRoom) {
		e.pass(i)
	} else if !e.ready(i) {
		return
	}
	if extra := e.steps[uint8(i)].extra; extra != 0 && e.form >= row {
		e.fill('-', 1+int(extra))
		return
	}
	e.out.keep(e.out.pen().put('-'|uint64(e.delimiter)<<8, 2))
}

// Bool writes a boolean.
func (e *Encoder) Bool(i int, b bool) {
	if e.next == i && !e.out.Lacks(tokenRoom) {
		e.pass(i)
	} else if !e.ready(i) {
		return
	}
	// This takes no branch, which random data would often mispredict.
	word, n := uint64('f'|'a'<<8|'l'<<16|'s'<<24|'e'<<32), len(scalar.False)
	if b {
		word, n = 't'|'r'<<8|'u'<<16|'e'<<24, len(scalar.True)
	}
	o := e.out
	o.keep(o.pen().put(word, n).put(uint64(e.delimiter), 1))
}

// Int writes an integer.
func (e *Encoder) Int(i int, n int64) {
	if e.next == i && !e.out.Lacks(tokenRoom) {
		e.pass(i)
	} else if !e.ready(i) {
		return
	}
	// This is scalar.PutInt, with no call for up to nine digits.
	o, delimiter := e.out, uint64(e.delimiter)
	p, thousands := o.pen(), uint32(n)/1e3
	switch {
	case uint64(n) < 1e3:
		o.keep(p.put(scalar.SmallDigits(uint64(n))).put(delimiter, 1))
		return
	case uint64(n) < 1e6:
		p = p.put(scalar.SmallDigits(uint64(thousands)))
	case uint64(n) < 1e9:
		millions := uint32(n) / 1e6
		p = p.put(scalar.SmallDigits(uint64(millions))).put(scalar.ThreeDigits(thousands-millions*1e3), 3)
	default:
		e.endToken(scalar.PutInt(p.at, n))
		return
	}
	o.keep(p.put(scalar.ThreeDigits(uint32(n)-thousands*1e3), 3).put(delimiter, 1))
}

// Uint writes an integer. In the generic profile, one outside int64 is an error.
func (e *Encoder) Uint(i int, n uint64) {
	switch {
	case int64(n) >= 0:
		e.Int(i, int64(n))
	case e.at(i, scalar.CheckUint(n, e.in)):
		e.endToken(scalar.PutUint(e.out.End(), n))
	}
}

// at moves to position i and makes tokenRoom there. If the token is wanted, it reports the value's
// fault, which may be nil.
func (e *Encoder) at(i int, err *fault.Error) bool {
	wanted := e.ready(i)
	if wanted && err != nil {
		Fail(e, i, err)
	}
	return wanted && err == nil
}

// Float64 writes a number. NaN and the infinities are errors.
func (e *Encoder) Float64(i int, f float64) {
	if e.next == i && !e.out.Lacks(tokenRoom) {
		e.pass(i)
	} else if !e.ready(i) {
		return
	}
	if n := scalar.PutFloat(e.out.End(), f); n > 0 {
		e.endToken(n)
	} else {
		Fail(e, i, scalar.CheckFloat(f))
	}
}

// Float32 writes a number with the fewest digits that identify it as a float32.
func (e *Encoder) Float32(i int, f float32) { e.Float64(i, scalar.Widen(f)) }

// Number writes the text of a json.Number as a number. The empty text is zero.
func (e *Encoder) Number(i int, text string) {
	text = cmp.Or(text, "0")
	if !e.at(i, scalar.CheckNumber(text)) {
		return
	}
	token, err := scalar.AppendNumber(e.scratch[:0], text, e.in)
	if err != nil {
		Fail(e, i, err)
		return
	}
	e.scratch = token
	e.addToken(memory.String(token))
}

// Time writes t as a string in RFC 3339 form.
func (e *Encoder) Time(i int, t time.Time) { Time(e, i, t, timeError) }

func timeError(t time.Time) *fault.Error {
	_, err := t.AppendText(nil)
	return fault.New(fault.UnsupportedValue, "%w", err)
}

// Time is that method for a caller that words the error of a time without such a form.
func Time(e *Encoder, i int, t time.Time, refusal func(time.Time) *fault.Error) {
	if e.next == i && !e.out.Lacks(tokenRoom) {
		e.pass(i)
	} else if !e.ready(i) {
		return
	}
	if n := scalar.PutTime(e.out.End(), t); n > 0 {
		e.endToken(n)
	} else if text, err := t.AppendText(e.scratch[:0]); err != nil {
		Fail(e, i, refusal(t))
	} else {
		e.scratch = text
		writeString(e, memory.String(text))
	}
}

// Bytes writes b as a string in base64, or null if it is nil.
func (e *Encoder) Bytes(i int, b []byte) {
	if b == nil {
		e.Null(i)
	} else if e.at(i, nil) {
		e.scratch = base64.StdEncoding.AppendEncode(e.scratch[:0], b)
		writeString(e, memory.String(e.scratch))
	}
}

// Wants reports whether a value at position i might be written. It is for a caller that would
// have to call a marshaler, which the sample of a table must not do.
func Wants(e *Encoder) bool { return e.form != constants && e.err == nil }

// Scratch returns a buffer that a caller may use for the text of one token.
func Scratch(e *Encoder) *[]byte { return &e.scratch }
