// Package law holds the codecs of a corpus to the law: generated code and the
// reflection walker write what gcf.FromJSON makes of encoding/json's output,
// and read what encoding/json would read.
package law

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gcfgen/gcfgen/internal/compare/workload"
	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// A Sheet points to a struct{ One T; Rows []T } that has generated code. It
// puts a corpus type T in a section and in a table, and keeps T's own methods.
type Sheet interface {
	MarshalGCF() ([]byte, error)
	UnmarshalGCF([]byte) error
}

// cases is the number of random values of each type.
const cases = 24

// A refusal is an error from encoding/json that both GCF paths matched with one of their own.
type refusal struct{ error }

// Hold checks the sheet of each named type on seeded random values. If pattern is not empty, it
// also checks the JSON files that match it, each named group.version.Type[.remark].json.
func Hold(t *testing.T, sheets map[string]Sheet, pattern string) {
	t.Helper()
	refused := 0
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		refusals, err := holdOnRandomValues(reflect.TypeOf(sheets[name]).Elem())
		refused += len(refusals)
		switch {
		case err != nil:
			t.Errorf("%s: %v", name, err)
		case len(refusals) == cases:
			t.Errorf("%s: encoding/json refuses every value, so nothing was decoded: %v", name, refusals[0])
		}
	}
	t.Logf("%d random values; encoding/json and GCF both refuse %d", cases*len(sheets), refused)
	if pattern != "" {
		holdOnFiles(t, sheets, pattern)
	}
}

func holdOnRandomValues(sheet reflect.Type) (refusals []error, _ error) {
	for seed := range uint64(cases) {
		f := filler{Rand: rand.New(rand.NewPCG(seed, 1)), density: []float64{1, 0.7, 0.3}[seed%3]}
		v := reflect.New(sheet)
		for _, field := range v.Elem().Fields() {
			f.budget = 400
			if err := f.fill(field, 3+int(seed%4)); err != nil {
				return nil, err
			}
		}
		if err := check(v); errors.As(err, new(refusal)) {
			refusals = append(refusals, err)
		} else if err != nil {
			return nil, fmt.Errorf("seed %d: %w", seed, err)
		}
	}
	return refusals, nil
}

func holdOnFiles(t *testing.T, sheets map[string]Sheet, pattern string) {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	checked, strangers := 0, map[string]bool{}
	for _, file := range files {
		name := strings.Split(filepath.Base(file), ".")[2]
		if sheets[name] == nil {
			strangers[name] = true
			continue
		}
		checked++
		if err := holdOnFile(reflect.TypeOf(sheets[name]).Elem(), file); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	if checked == 0 {
		t.Error("no file holds a type of the corpus")
	}
	t.Logf("%d of %d files; the rest hold other packages' types: %v", checked, len(files), slices.Sorted(maps.Keys(strangers)))
}

func holdOnFile(sheet reflect.Type, file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	// Compact, because raw JSON fields would keep the file's indentation.
	var document bytes.Buffer
	if err := json.Compact(&document, fmt.Appendf(nil, `{"One":%s,"Rows":[%[1]s,{},%[1]s]}`, text)); err != nil {
		return err
	}
	v := reflect.New(sheet)
	if err := json.Unmarshal(document.Bytes(), v.Interface()); err != nil {
		return err
	}
	return errors.Join(check(v), checkDecoding(sheet, document.Bytes()))
}

func check(v reflect.Value) error {
	asJSON, errJSON := json.Marshal(v.Interface())
	generated, errGenerated := v.Interface().(Sheet).MarshalGCF()
	walked, errWalked := gcf.Marshal(workload.Plain(v.Interface()), gcf.Canonical())
	if err := agree(errJSON, errGenerated, errWalked); err != nil {
		return err
	}
	want, err := gcf.FromJSON(asJSON, gcf.Canonical())
	if err != nil {
		return err
	}
	if !bytes.Equal(walked, want) {
		return fmt.Errorf("walker:\n%s", cmp.Diff(string(want), string(walked)))
	}
	dense, errDense := gcf.Marshal(v.Interface(), gcf.Dense())
	for _, payload := range [][]byte{generated, dense} {
		value, err := gcf.ToJSON(payload)
		if err := errors.Join(errDense, err, jsontest.Equal(value, asJSON)); err != nil {
			return fmt.Errorf("generated code: %w\n%s", err, payload)
		}
	}
	return checkDecoding(v.Type().Elem(), asJSON)
}

func checkDecoding(sheet reflect.Type, asJSON []byte) error {
	payload, err := gcf.FromJSON(asJSON)
	if err != nil {
		return err
	}
	want, generated, walked := reflect.New(sheet), reflect.New(sheet), reflect.New(sheet)
	if err := agree(
		json.Unmarshal(asJSON, want.Interface()),
		generated.Interface().(Sheet).UnmarshalGCF(payload),
		gcf.Unmarshal(payload, workload.Plain(walked.Interface())),
	); err != nil {
		return err
	}
	if !reflect.DeepEqual(generated.Interface(), walked.Interface()) {
		return fmt.Errorf("generated code and the walker decode differently:\n%s", payload)
	}
	if !reflect.DeepEqual(generated.Interface(), want.Interface()) {
		if diff := cmp.Diff(want.Interface(), generated.Interface(), everyField, integersInAny); diff != "" {
			return fmt.Errorf("decoded (-json +gcf):\n%s", diff)
		}
	}
	return nil
}

var (
	everyField = cmp.Exporter(func(reflect.Type) bool { return true })
	// An integer in an interface is an int64, where encoding/json has a float64.
	integersInAny = cmp.FilterValues(func(a, b any) bool {
		_, aInteger := a.(int64)
		_, bInteger := b.(int64)
		return aInteger != bInteger
	}, cmp.Comparer(func(a, b any) bool { return widen(a) == widen(b) }))
)

func widen(v any) any {
	if n, ok := v.(int64); ok {
		return float64(n)
	}
	return v
}

// agree returns nil if no codec failed, and a refusal if all did.
func agree(errJSON, errGenerated, errWalked error) error {
	switch {
	case errJSON == nil:
		return errors.Join(errGenerated, errWalked)
	case errGenerated == nil || errWalked == nil:
		return fmt.Errorf("GCF accepts what encoding/json refuses: %w", errJSON)
	}
	return refusal{errJSON}
}
