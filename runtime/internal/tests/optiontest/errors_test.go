package optiontest

import (
	"fmt"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

// Every call fails under one option or another, so this sees the errors of them all.
func TestEveryErrorIsPublic(t *testing.T) {
	for name, run := range calls {
		failures := 0
		check := func(results ...any) {
			for _, result := range results {
				errs, _ := result.([]error)
				if err, ok := result.(error); ok {
					errs = append(errs, err)
				}
				for _, err := range errs {
					if err == nil {
						continue
					}
					failures++
					if got := fmt.Sprintf("%T", err); got != "*gcf.Error" {
						t.Fatalf("%s returns a %s: %v", name, got, err)
					}
					if e := err.(*gcf.Error); e.Code == gcf.CodeLimitExceeded && options[e.Option] == nil { //nolint:errorlint // its type is the test
						t.Fatalf("%s names the option %q: %v", name, e.Option, err)
					}
				}
			}
		}
		for _, opts := range options {
			run(check, opts)
		}
		if failures == 0 {
			t.Errorf("%s never failed", name)
		}
	}
}
