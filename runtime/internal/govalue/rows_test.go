package govalue_test

import (
	"reflect"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

func TestTableOfIsKeptButItsErrorIsNot(t *testing.T) {
	flat := reflect.TypeFor[[]struct{ A, B int }]()
	if n := testing.AllocsPerRun(10, func() { _, _, _ = govalue.TableOf(flat) }); n > 0 {
		t.Errorf("%v allocations for a known type", n)
	}
	_, _, first := govalue.TableOf(reflect.TypeFor[[]int]())
	_, _, second := govalue.TableOf(reflect.TypeFor[[]int]())
	if first == nil || first == second {
		t.Errorf("two callers share the error %v", first)
	}
}
