package prompt

import (
	"cmp"
	"maps"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// describer is a type that was generated with -describe.
type describer interface {
	GCFDescribe() (comments map[string]string, constants map[string]map[string]any)
}

// descriptions are those of the types that have been met, under the keys that keyOf makes.
type descriptions struct {
	comments  map[string]string
	constants map[string]map[string]any
}

func (d descriptions) learn(t reflect.Type) {
	defer catch(new(error)) // the method may be promoted through an embedded pointer, which is nil here
	if described, ok := reflect.New(t).Interface().(describer); ok {
		comments, constants := described.GCFDescribe()
		maps.Copy(d.comments, comments)
		maps.Copy(d.constants, constants)
	}
}

// keyOf names a type as the generator does. One without a name goes by the field that holds it.
func keyOf(t reflect.Type, holder string) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	if name == "" {
		return holder
	}
	return t.PkgPath() + "." + name
}

// fillConstant gives v one of the named constants of its type, and lists them all for its member.
func (d descriptions) fillConstant(v reflect.Value, at position) (ok bool) {
	byName := d.constants[keyOf(v.Type(), "")]
	var values []reflect.Value
	var choices []string
	areFlags := true
	for _, name := range slices.SortedFunc(maps.Keys(byName), func(a, b string) int { return cmp.Or(compare(byName[a], byName[b]), cmp.Compare(a, b)) }) {
		c := reflect.ValueOf(byName[name]).Convert(v.Type())
		if slices.ContainsFunc(values, c.Equal) || !survives(c) {
			continue
		}
		text, isNumber := spelling(c, at.quoted)
		if isNumber {
			text += " (" + name + ")"
		}
		areFlags = areFlags && isNumber && (c.CanInt() && isBit(uint64(c.Int())) || c.CanUint() && isBit(c.Uint()))
		values, choices = append(values, c), append(choices, text)
	}
	switch list := strings.Join(choices, ", ") + "."; {
	case values == nil:
		return false
	case at.path == keysPath:
		at.known = "Known names: " + list
	case areFlags && len(values) >= 3:
		at.known = "A sum of any of " + list
	default:
		at.known = "Known values: " + list
	}
	// A single value would fill a whole column.
	if len(values) == 1 && !govalue.HasMethods(v.Type()) {
		return false
	}
	// The zero value comes last, since an optional member would not show it.
	afterZero := slices.IndexFunc(values, reflect.Value.IsZero) + 1
	v.Set(values[(afterZero+at.next()-at.start)%len(values)])
	return true
}

// compare orders two constants of one type.
func compare(a, b any) int {
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	if float := reflect.TypeFor[float64](); x.CanConvert(float) {
		return cmp.Compare(x.Convert(float).Float(), y.Convert(float).Float())
	}
	return cmp.Compare(x.String(), y.String())
}

func isBit(n uint64) bool { return bits.OnesCount64(n) == 1 }

// spelling returns the token of a scalar that survives, as it would stand in a row or a list.
func spelling(v reflect.Value, quoted bool) (token string, isNumber bool) {
	payload, _ := write(v.Interface(), config.Default)
	_, body, _ := strings.Cut(payload, "\n")
	token = strings.TrimPrefix(strings.TrimSpace(body), "=")
	isNumber = scalar.IsNumber(token)
	if isNumber && quoted || token[0] != '"' && strings.ContainsAny(token, ",|") {
		token = string(scalar.AppendQuoted(nil, token))
	}
	return token, isNumber
}

// described returns a line for each field that has a comment or named constants.
func described(members []*member) (lines []string) {
	said := map[string]bool{}
	for _, m := range members {
		text := m.comment
		// Before a list, a comment ends as a sentence.
		if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"')`)); text != "" && m.known != "" && !strings.ContainsRune(".!?。", last) {
			text = strings.TrimRight(text, ":;,") + "."
		}
		text = strings.TrimSpace(text + " " + m.known)
		if text != "" && !said[m.field+text] {
			said[m.field+text] = true
			lines = append(lines, cmp.Or(string(m.role), nameOf(m.path))+": "+text)
		}
	}
	return lines
}
