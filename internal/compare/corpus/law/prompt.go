package law

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// HoldPrompts checks that the example in the prompt for each type decodes strictly into it, and has
// each field that the type declares, unless it writes or reads itself.
func HoldPrompts(t *testing.T, sheets map[string]Sheet, prompts map[string]func(...gcf.Option) (string, error)) {
	t.Helper()
	var sizes []int
	for name, prompt := range prompts {
		text, err := prompt()
		if err != nil && strings.Contains(err.Error(), "UnmarshalJSON: reviewer.Type") {
			continue // go-github's RequiredReviewer takes only two words, which no made-up value is
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		sizes = append(sizes, gcf.EstimateTokens([]byte(text)))
		example, typ := []byte(strings.Split(text, "```\n")[1]), reflect.TypeOf(sheets[name]).Elem().Field(0).Type
		if err := gcf.Unmarshal(example, reflect.New(typ).Interface(), gcf.DisallowUnknownFields()); err != nil {
			t.Errorf("%s: %v in\n%s", name, err, example)
		}
		var shown map[string]any
		_, writes := reflect.PointerTo(typ).MethodByName("MarshalJSON")
		_, reads := reflect.PointerTo(typ).MethodByName("UnmarshalJSON")
		if writes || reads || gcf.Unmarshal(example, &shown) != nil {
			continue
		}
		for field := range typ.Fields() {
			member, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if _, has := shown[member]; !has && member != "" && member != "-" {
				t.Errorf("%s: the example lacks %s", name, member)
			}
		}
	}
	slices.Sort(sizes)
	if n := len(sizes); n > 0 {
		t.Logf("%d prompts; estimated tokens: median %d, 90th percentile %d, largest %d", n, sizes[n/2], sizes[n*9/10], sizes[n-1])
	}
}
