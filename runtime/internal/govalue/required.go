package govalue

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
)

// decodeRequired is decode for a struct with required members. Sharing the loop would cost every
// other struct a call.
func (c *structCoder) decodeRequired(r *reader.Reader, p rawmem.Address) {
	if !reader.RequiredObject(r, &c.shape) {
		return
	}
	for i := range c.members {
		if m := &c.members[i]; r.Present() {
			m.decode(r, m.reach(p))
		}
	}
	r.End()
}

// requirements returns what a payload must have of the named members of the struct t.
func requirements(t reflect.Type, members []fields.Field) (required []fields.Requirement) {
	for i, m := range members {
		if !m.Tag.Required {
			continue
		}
		var pointer []int
		for n := 1; n < len(m.Index); n++ {
			if t.FieldByIndex(m.Index[:n]).Type.Kind() == reflect.Pointer {
				pointer = m.Index[:n]
			}
		}
		kind := t.FieldByIndex(m.Index).Type.Kind()
		nullable := kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface
		required = append(required, fields.Require(members, i, nullable, pointer))
	}
	return required
}
