package tag

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// Mistake returns an error for a gcf tag that would be read as other than was surely meant, so that
// a field would be sent in spite of it, or under the wrong name. field is the Go name.
func Mistake(field string, raw reflect.StructTag) error {
	value, found := raw.Lookup("gcf")
	name, options, _ := strings.Cut(value, ",")
	isOption := name == "omitempty" || name == "omitzero" || name == "required"
	switch {
	case overlooked(raw, found):
		return fmt.Errorf(`malformed tag %#q; write each key:"value" once, with a space between them`, raw)
	case name == "-" && options != "":
		return errors.New(`with options, "-" is a name, so the field would be written; to hide it, write gcf:"-"`)
	case isOption && value != name+"," && !strings.EqualFold(field, name):
		return fmt.Errorf(`gcf:"%s" starts with a name; write gcf:",%[1]s" for the option, or gcf:"%s," for the name`, value, name)
	}
	return nil
}

// overlooked reports whether raw has a gcf key besides the one that package reflect has found, if any.
func overlooked(raw reflect.StructTag, found bool) bool {
	keys := 0
	inValue := false
	for i := 0; i < len(raw); i++ {
		switch {
		case inValue && raw[i] == '\\':
			i++
		case raw[i] == '"':
			inValue = !inValue
		case !inValue && strings.HasPrefix(string(raw[i:]), "gcf:") && (i == 0 || strings.IndexByte("\" \t\n,;", raw[i-1]) >= 0):
			keys++
		}
	}
	return keys > 1 || keys == 1 && !found
}

// ErrOpaque is the fault of a struct that has a field for which [IsOpaque] holds.
var ErrOpaque = errors.New(`a protobuf message of the Opaque API hides its fields, so all of them would be lost; ` +
	`pass protojson's output to gcf.FromJSON or hold it in a json.RawMessage, as under "Protobuf messages" in gcfgen's docs/recipes.md`)

// IsOpaque reports whether a field marks its struct as a protobuf message of the Opaque API.
func IsOpaque(raw reflect.StructTag) bool { return strings.HasPrefix(raw.Get("protogen"), "opaque") }
