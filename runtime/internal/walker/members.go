package walker

import (
	"reflect"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/internal/tag"
)

// Members returns the fields of the struct t that GCF sends, and those that encoding/json sends.
func Members(t reflect.Type) (inGCF, inJSON []fields.Field) {
	inGCF, _ = membersOf(t)
	inJSON, _ = fields.Of[reflect.Type](jsonSource{}, t)
	return inGCF, inJSON
}

// jsonSource describes structs as if they had no gcf tags.
type jsonSource struct{}

func (jsonSource) Fields(t reflect.Type) []fields.Declared[reflect.Type] {
	declared := new(structSource).Fields(t)
	for i := range declared {
		declared[i].Tag, _ = tag.Parse("", t.Field(i).Tag.Get("json"))
	}
	return declared
}
