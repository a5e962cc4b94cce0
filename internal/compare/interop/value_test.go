package interop

import (
	"encoding/json"
	"slices"
	"strconv"
)

// A generic value is an object, a []any or a scalar.
type (
	object []member
	member struct {
		key   string
		value any
	}
)

func (o object) get(key string) any {
	if i := slices.IndexFunc(o, func(m member) bool { return m.key == key }); i >= 0 {
		return o[i].value
	}
	return nil
}

func appendJSON(dst []byte, v any) []byte {
	switch v := v.(type) {
	case object:
		dst = append(dst, '{')
		for i, m := range v {
			dst = appendJSON(append(appendJSON(append(dst, ","[:min(i, 1)]...), m.key), ':'), m.value)
		}
		return append(dst, '}')
	case []any:
		dst = append(dst, '[')
		for i, item := range v {
			dst = appendJSON(append(dst, ","[:min(i, 1)]...), item)
		}
		return append(dst, ']')
	case float64:
		if beyondDouble(v) {
			return strconv.AppendFloat(dst, v, 'e', -1, 64)
		}
	}
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return append(dst, text...)
}

// children returns the values directly inside v.
func children(v any) []any {
	items, _ := v.([]any)
	if o, ok := v.(object); ok {
		for _, m := range o {
			items = append(items, m.value)
		}
	}
	return items
}

// anywhere reports whether v, or a value at any depth inside it, passes test.
func anywhere(v any, test func(any) bool) bool {
	return test(v) || slices.ContainsFunc(children(v), func(child any) bool { return anywhere(child, test) })
}

func (r random) key() string {
	switch n := r.IntN(100); {
	case n < 1:
		return pick(r, "__proto__", "constructor", "prototype")
	case n < 9:
		return pick(r, "a>b", "b>a", "a>b>c", ">", "a>")
	case n < 14:
		return pick(r, "key", "_key", "", "1", "0", "toString", "a b", "a.b", "a[", "a]")
	case n < 20:
		return r.text()
	default:
		return pick(r, "a", "b", "c", "d", "e", "id")
	}
}

func (r random) keys(n int) []string {
	var keys []string
	for len(keys) < n {
		if key := r.key(); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// mould makes values of one shape. Tables, flattening and schemas need siblings that are alike,
// which independent values hardly ever are.
type mould func() any

// mould returns a mould whose values nest at most depth deep, and now and then break its shape.
func (r random) mould(depth int) mould {
	if depth == 0 {
		return r.scalar
	}
	var usual mould
	switch r.IntN(12) {
	case 0, 1:
		return r.scalar
	case 2:
		usual = r.arrays(r.scalar)
	case 3:
		usual = r.arrays(func() any { return r.mould(depth - 1)() })
	case 4, 5, 6:
		usual = r.arrays(r.objects(depth - 1))
	case 7:
		usual = r.maps(r.objects(depth - 1))
	case 8:
		usual = r.objects(0)
	default:
		usual = r.objects(depth - 1)
	}
	return func() any {
		if r.oneIn(12) {
			return pick[any](r, nil, nil, r.scalar(), object{}, []any{}, []any{object{}})
		}
		return usual()
	}
}

func (r random) arrays(item mould) mould {
	return func() any {
		items := make([]any, pick(r, 1, 2, 2, 3))
		for i := range items {
			items[i] = item()
		}
		return items
	}
}

func (r random) maps(value mould) mould {
	return func() any {
		var o object
		for _, key := range r.keys(2 + r.IntN(2)) {
			o = append(o, member{key, value()})
		}
		return o
	}
}

func (r random) objects(depth int) mould {
	keys := r.keys(pick(r, 1, 2, 2, 3, 3, 4))
	moulds := make([]mould, len(keys))
	for i := range moulds {
		moulds[i] = r.mould(pick(r, 0, depth, depth))
	}
	ragged, shuffled, nulls := r.oneIn(4), r.oneIn(5), r.oneIn(8)
	return func() any {
		o, allNull := object{}, nulls && r.oneIn(2)
		for i, key := range keys {
			switch {
			case ragged && r.oneIn(3):
			case allNull:
				o = append(o, member{key, nil})
			default:
				o = append(o, member{key, moulds[i]()})
			}
		}
		if shuffled {
			r.Shuffle(len(o), func(i, j int) { o[i], o[j] = o[j], o[i] })
		}
		return o
	}
}
