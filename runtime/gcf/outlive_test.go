package gcf_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func TestErrorsOutliveLaterCalls(t *testing.T) {
	errs := make([]error, 5000)
	for i := range errs {
		_, errs[i] = gcf.Marshal(map[string]float64{fmt.Sprint("price", i): math.NaN()})
	}
	for i, err := range errs {
		if name := fmt.Sprintf("price%d:", i); err == nil || !strings.Contains(err.Error(), name) {
			t.Fatalf("the error for %s now reads %v", name, err)
		}
	}
}
