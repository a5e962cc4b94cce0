package govalue

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/encode/direct"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
)

// These are the Encode functions for generated code. They write the value at position i of e.

// PrintJSON writes the value that m marshals itself to.
func PrintJSON(e *direct.Encoder, i int, m json.Marshaler) {
	if hasNewer[marshalerTo](m) {
		direct.Dynamic(e, i, func(w *record.Writer) { encodeJSON(w, m) })
	} else if direct.Wants(e) {
		data, err := m.MarshalJSON()
		if err != nil || !direct.UsualJSON(e, i, data) {
			direct.Dynamic(e, i, func(w *record.Writer) { writeJSON(w, "MarshalJSON", data, err) })
		}
	}
}

// PrintEmbeddedTime is PrintJSON for a struct whose MarshalJSON is that of t, which it embeds.
func PrintEmbeddedTime(e *direct.Encoder, i int, t time.Time) { direct.Time(e, i, t, timeError) }

func timeError(t time.Time) *fault.Error {
	_, err := t.MarshalJSON()
	return methodError("MarshalJSON", err)
}

// PrintText writes the string that m marshals itself to.
func PrintText(e *direct.Encoder, i int, m any) {
	if direct.Wants(e) {
		text, err := textOf(m)
		if err != nil {
			direct.Fail(e, i, err)
		}
		e.String(i, memory.String(text))
	}
}

// PrintQuoted writes a boolean, number or string under the "string" tag option.
func PrintQuoted(e *direct.Encoder, i int, v reflect.Value) {
	if scratch := direct.Scratch(e); direct.Wants(e) {
		text, err := appendQuoted((*scratch)[:0], v)
		if err != nil {
			direct.Fail(e, i, err)
		}
		*scratch = text
		e.String(i, memory.String(text))
	}
}
