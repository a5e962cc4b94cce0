package compacttest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/invented"
)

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
	survives(t, v, gcf.Compact())
	survives(t, v, gcf.Compact(), gcf.Spec35())
	survives(t, v, gcf.References(), gcf.Spec35(), gcf.NoFlatten())
	plain, shared := survives(t, v, gcf.Dense()), survives(t, v, gcf.References())
	first, _, _ := strings.Cut(shared, "\n")
	shares = strings.Contains(first, " refs=")
	if !shares && shared != plain {
		t.Fatalf("without references:\n%s\nbut dense:\n%s", shared, plain)
	}
	return shares
}

func TestAnyValueSurvives(t *testing.T) {
	values, sharing := testenv.Size(100, 1000), 0
	for seed := range uint64(values) {
		if checkValue(t, invented.Value(seed)) {
			sharing++
		}
	}
	if sharing < values/5 {
		t.Errorf("only %d of %d values have references", sharing, values)
	}
}

func FuzzValues(f *testing.F) {
	for seed := range uint64(40) {
		text, _ := json.Marshal(invented.Value(seed))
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
