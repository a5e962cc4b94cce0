package govalue_test

import (
	"reflect"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
)

func TestAFormIsKeptButItsErrorIsNot(t *testing.T) {
	flat := reflect.TypeFor[struct{ A, B int }]()
	if n := testing.AllocsPerRun(10, func() { govalue.FormOf(flat) }); n > 0 {
		t.Errorf("%v allocations for a known type", n)
	}
	first, second := govalue.FormOf(reflect.TypeFor[int]()).NotFlat, govalue.FormOf(reflect.TypeFor[int]()).NotFlat
	if first == nil || first == second {
		t.Errorf("two callers share the error %v", first)
	}
}
