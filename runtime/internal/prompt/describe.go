package prompt

import (
	"cmp"
	"maps"
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// describer is a type that was generated with -describe.
type describer interface {
	GCFDescribe() (comments map[string]string, constants map[string]map[string]any)
}

// descriptions are those of the types that have been met, under the keys that keyOf makes.
type descriptions struct {
	asked     map[reflect.Type]bool
	comments  map[string]string
	constants map[string]map[string]any
}

func (d *descriptions) learn(t reflect.Type) {
	if d.asked == nil {
		d.asked, d.comments, d.constants = map[reflect.Type]bool{}, map[string]string{}, map[string]map[string]any{}
	}
	if d.asked[t] {
		return
	}
	d.asked[t] = true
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

type constant struct {
	name  string
	value reflect.Value
}

// constantsOf returns the named constants of t that can be written and read, in the order of their values.
func (d *descriptions) constantsOf(t reflect.Type) (all []constant) {
	for name, value := range d.constants[keyOf(t, "")] {
		c := constant{name, reflect.New(t).Elem()}
		c.value.Set(reflect.ValueOf(value).Convert(t))
		if survives(c.value) {
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b constant) int { return cmp.Or(compare(a.value, b.value), cmp.Compare(a.name, b.name)) })
	return slices.CompactFunc(all, func(a, b constant) bool { return a.value.Equal(b.value) })
}

func compare(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	return cmp.Compare(a.String(), b.String())
}

// fillConstant gives v one of the named constants of its type, if that has any.
func (s *sample) fillConstant(v reflect.Value, at place) (ok bool) {
	all := s.constantsOf(v.Type())
	if len(all) == 0 {
		return false
	}
	at.choices, at.flags = nil, len(all) >= 3
	for _, c := range all {
		text := spelling(c.value)
		isNumber := scalar.IsNumber(text)
		if isNumber && at.quoted || text[0] != '"' && strings.ContainsAny(text, ",|") {
			text = string(scalar.AppendQuoted(nil, text))
		}
		if isNumber {
			text += " (" + c.name + ")"
		}
		at.choices, at.flags = append(at.choices, text), at.flags && isNumber && isBit(c.value)
	}
	if len(all) == 1 && !hasMethods(v.Type()) {
		return false // it would fill a whole column
	}
	// The zero value comes last, since an optional member would not show it.
	slices.SortStableFunc(all, func(a, b constant) int { return cmp.Compare(zeroRank(a), zeroRank(b)) })
	v.Set(all[(at.next()-at.start)%len(all)].value)
	return true
}

func zeroRank(c constant) int {
	if c.value.IsZero() {
		return 1
	}
	return 0
}

func isBit(v reflect.Value) bool {
	return v.CanInt() && bits.OnesCount64(uint64(v.Int())) == 1 || v.CanUint() && bits.OnesCount64(v.Uint()) == 1
}
