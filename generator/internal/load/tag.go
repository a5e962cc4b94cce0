package load

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/fatih/structtag"

	"github.com/gcfgen/gcfgen/internal/tag"
)

// ReadTag gives the meaning of a field's whole tag. A malformed tag is an error,
// since it may be a gcf:"-" that would silently hide nothing. If the user cannot
// edit the field, a tag that says nothing of gcf is read as reflect reads it.
func ReadTag(field, raw string, editable bool) (tag.Tag, error) {
	values, err := splitTag(raw)
	if err == nil {
		parsed, err := tag.Parse(values["gcf"], values["json"])
		return parsed, cmp.Or(err, tag.Mistake(field, reflect.StructTag(raw)))
	}
	lenient, _ := tag.Parse(reflect.StructTag(raw).Get("gcf"), reflect.StructTag(raw).Get("json"))
	if !editable && !strings.Contains(raw, "gcf:") {
		return lenient, nil
	}
	return lenient, fmt.Errorf(`malformed tag %#q: %w; write key:"value" pairs with a space between them`, raw, err)
}

func splitTag(raw string) (map[string]string, error) {
	values := map[string]string{}
	if strings.TrimSpace(raw) == "" {
		return values, nil
	}
	tags, err := structtag.Parse(raw)
	if err != nil {
		return nil, err
	}
	if tags == nil {
		return values, nil
	}
	for _, t := range tags.Tags() {
		if strings.IndexAny(t.Key, ",;") == 0 {
			return nil, fmt.Errorf("%q separates two pairs", t.Key[:1])
		}
		if _, twice := values[t.Key]; twice && (t.Key == "gcf" || t.Key == "json") {
			return nil, fmt.Errorf("the key %s comes twice", t.Key)
		}
		// Tag.Value would turn "-," into "-", which means something else.
		values[t.Key] = strings.Join(append([]string{t.Name}, t.Options...), ",")
	}
	return values, nil
}
