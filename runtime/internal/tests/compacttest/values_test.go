package compacttest

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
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

func invent(seed uint64) any {
	r := &inventor{Rand: rand.New(rand.NewPCG(seed, 1))}
	r.noise = pick(r, []float64{0, 0.05, 0.3})
	row := r.family(1 + r.IntN(4))
	rows := make([]any, 1+r.IntN(8))
	for i := range rows {
		rows[i] = row()
	}
	return pick(r, []any{rows, map[string]any{"rows": rows, pick(r, keys): row()}, map[string]any{"a": row(), "b": row(), "c": row()}})
}

// survives returns the payload of v under the options, once it has read back as v.
func survives(t *testing.T, v any, opts ...gcf.Option) string {
	t.Helper()
	want, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	payload, err := gcf.Marshal(v, opts...)
	if err != nil {
		t.Fatalf("%s: %v", want, err)
	}
	if again, err := gcf.FromJSON(want, opts...); string(again) != string(payload) {
		t.Fatalf("FromJSON gives %v\n%s\nand Marshal\n%s", err, again, payload)
	}
	got, err := gcf.ToJSON(payload, gcf.RequireComplete())
	if err == nil {
		err = jsontest.Equal(got, want)
	}
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, payload, want)
	}
	return string(payload)
}

func checkValue(t *testing.T, v any) (shares bool) {
	t.Helper()
	survives(t, v, gcf.Compact(), gcf.Spec35())
	survives(t, v, gcf.References(), gcf.Spec35(), gcf.NoFlatten())
	compact, shared := survives(t, v, gcf.Compact()), survives(t, v, gcf.References())
	first, _, _ := strings.Cut(shared, "\n")
	shares = strings.Contains(first, " refs=")
	if !shares && shared != compact {
		t.Fatalf("without references:\n%s\nbut compact:\n%s", shared, compact)
	}
	return shares
}

func TestAnyValueSurvives(t *testing.T) {
	const values = 2000
	sharing := 0
	for seed := range uint64(values) {
		if checkValue(t, invent(seed)) {
			sharing++
		}
	}
	if sharing < values/5 {
		t.Errorf("only %d of %d values have references", sharing, values)
	}
}

func FuzzValues(f *testing.F) {
	for seed := range uint64(40) {
		text, _ := json.Marshal(invent(seed))
		f.Add(text[:min(len(text), 8<<10)])
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		canonical, err := gcf.FromJSON(text)
		if err != nil {
			return
		}
		var v any
		if err := gcf.Unmarshal(canonical, &v); err != nil {
			t.Fatal(err)
		}
		if text, err := json.Marshal(v); err == nil {
			if _, err := gcf.FromJSON(text); err == nil {
				checkValue(t, json.RawMessage(text))
			}
		}
	})
}
