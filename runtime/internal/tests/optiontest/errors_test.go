package optiontest

import (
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
					e, ok := err.(*gcf.Error) //nolint:errorlint // its type is the test
					if !ok || e == nil {
						t.Fatalf("%s returns %#v", name, err)
					}
					if e.Code == gcf.CodeLimitExceeded && options[e.Option] == nil {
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
