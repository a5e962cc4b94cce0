// Package invented makes seeded values for property tests.
package invented

import (
	"encoding/json"
	"math/rand/v2"
)

var (
	keys  = []string{"id", "url", "owner", "tags", "description", "key", "a>b", "x y", "", "prototype", "[", "$0", "$data", "$ref"}
	texts = []string{
		"https://api.example.com/repos/someone/something", "arn:aws:iam::123456789012:role/service-role",
		"a sentence, long enough to be worth a definition", `a "quoted" text with a \ and a` + "\nline feed in it", "https://例え.example/パス/ファイル",
	}
	endings = []string{"", "", "", "/forks", "/issues/7", "?a=1,2", "7", " ", "/a|b", `/"`, ":$1"}
	oddText = []any{nil, nil, true, 1, 2.5, "", "x", "-", "$1", "$0/x", "%2", "&3", "*4", json.Number("1234567890123456.78")}
)

// inventor makes values with the shapes of tables, and with repeats at every depth.
type inventor struct {
	*rand.Rand
	noise float64
	seen  []any
}

func pick[T any](r *inventor, from []T) T { return from[r.IntN(len(from))] }

// family returns a maker of similar values.
func (r *inventor) family(depth int) func() any {
	var build func() any
	switch kind := r.IntN(10); {
	case depth == 0 || kind < 2:
		text := pick(r, texts)
		build = func() any { return text + pick(r, endings) }
	case kind < 3:
		odd := oddText[:pick(r, []int{7, 7, 7, len(oddText)})]
		build = func() any { return pick(r, odd) }
	case kind < 7:
		build = r.objects(depth)
	case kind < 8:
		member := r.family(depth - 1)
		build = func() any {
			return map[string]any{pick(r, keys): member(), pick(r, keys): member(), pick(r, keys): member()}
		}
	default:
		element := r.family(depth - 1)
		build = func() any {
			list := make([]any, r.IntN(6))
			for i := range list {
				list[i] = element()
			}
			return list
		}
	}
	var own []any
	return func() any {
		switch {
		case len(r.seen) > 0 && r.Float64() < r.noise/3:
			return pick(r, append(r.seen[:min(len(r.seen), 8):min(len(r.seen), 8)], nil))
		case len(own) > 0 && r.IntN(3) == 0:
			return pick(r, own)
		}
		v := build()
		own, r.seen = append(own, v), append(r.seen, v)
		return v
	}
}

func (r *inventor) objects(depth int) func() any {
	names, members := make([]string, r.IntN(6)), []func() any{}
	for i := range names {
		names[i], members = pick(r, keys[:pick(r, []int{5, 5, len(keys)})]), append(members, r.family(depth-1))
	}
	return func() any {
		object := map[string]any{}
		for i, name := range names {
			if r.Float64() >= r.noise {
				object[name] = members[i]()
			}
		}
		return object
	}
}

// Value returns the value that a seed stands for, made of maps, slices and scalars.
func Value(seed uint64) any {
	r := &inventor{Rand: rand.New(rand.NewPCG(seed, 1))}
	r.noise = pick(r, []float64{0, 0.05, 0.3})
	row := r.family(1 + r.IntN(4))
	rows := make([]any, 1+r.IntN(8))
	for i := range rows {
		rows[i] = row()
	}
	return pick(r, []any{rows, map[string]any{"rows": rows, pick(r, keys): row()}, map[string]any{"a": row(), "b": row(), "c": row()}})
}
