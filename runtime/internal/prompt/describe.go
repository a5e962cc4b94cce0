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
	if described, ok := reflect.New(t).Interface().(describer); ok {
		// The method may be promoted through an embedded pointer, which is nil here.
		_ = safely(func() error {
			comments, constants := described.GCFDescribe()
			maps.Copy(d.comments, comments)
			maps.Copy(d.constants, constants)
			return nil
		})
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

// fillConstant gives v one of the named constants of its type, and notes them all as its choices.
func (d descriptions) fillConstant(v reflect.Value, at position) (ok bool) {
	byName := d.constants[keyOf(v.Type(), "")]
	var values, zeros []reflect.Value
	var choices []string
	powers := 0 // how many of them are powers of two
	for _, name := range slices.SortedFunc(maps.Keys(byName), func(a, b string) int { return cmp.Or(compare(byName[a], byName[b]), cmp.Compare(a, b)) }) {
		c := reflect.New(v.Type()).Elem()
		c.Set(reflect.ValueOf(byName[name]).Convert(v.Type()))
		if slices.ContainsFunc(slices.Concat(values, zeros), c.Equal) || !survives(c) {
			continue
		}
		if c.IsZero() {
			zeros = append(zeros, c)
		} else {
			values = append(values, c)
		}
		text, isNumber := spelling(c, at.quoted)
		if isNumber {
			text += " (" + name + ")"
		}
		if isNumber && (c.CanInt() && isBit(uint64(c.Int())) || c.CanUint() && isBit(c.Uint())) {
			powers++
		}
		choices = append(choices, text)
	}
	at.choices, at.flags = choices, powers >= 3 && powers == len(choices)
	// The zero value comes last, since an optional member would not show it.
	values = append(values, zeros...)
	// A single value would fill a whole column.
	if len(values) == 0 || len(values) == 1 && !govalue.HasMethods(v.Type()) {
		return false
	}
	v.Set(values[(at.next()-at.start)%len(values)])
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
	payload, _ := write(v, config.Default)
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
		text, lead := m.comment, "Known values: "
		if m.flags {
			lead = "A sum of any of "
		}
		if m.keys != nil {
			text = withList(text, "Known names: ", m.keys.choices)
		}
		text = withList(text, lead, m.choices)
		if text != "" && !said[m.field+text] {
			said[m.field+text] = true
			lines = append(lines, cmp.Or(string(m.role), nameOf(m.path))+": "+text)
		}
	}
	return lines
}

// withList ends a comment as a sentence, and adds one with the list.
func withList(comment, lead string, list []string) string {
	if len(list) == 0 {
		return comment
	}
	if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(comment, `"')`)); comment != "" && !strings.ContainsRune(".!?。", last) {
		comment = strings.TrimRight(comment, ":;,") + "."
	}
	return strings.TrimSpace(comment + " " + lead + strings.Join(list, ", ") + ".")
}
