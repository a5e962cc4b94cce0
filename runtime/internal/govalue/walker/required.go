package walker

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/fields"
)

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
