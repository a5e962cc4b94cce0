package fault

import (
	"io"
	"testing"
)

func TestOnlyTheFormatSetsTheRemedyApart(t *testing.T) {
	for _, c := range []struct {
		err             *Error
		problem, remedy string
	}{
		{New(UnknownField, "no %s", "a; b"), "no a; b", ""},
		{New(UnknownField, "%v", "a; b"), "a; b", ""},
		{New(UnknownField, "no %s; use %s", "a; b", "c; d"), "no a; b", "use c; d"},
		{New(UnknownField, "no %s; add %[1]q", "; "), "no ; ", `add "; "`},
		{New(UnknownField, "first; then %w; try again", io.EOF), "first; then EOF", "try again"},
	} {
		if c.err.Problem != c.problem || c.err.Remedy != c.remedy {
			t.Errorf("got %q and %q, want %q and %q", c.err.Problem, c.err.Remedy, c.problem, c.remedy)
		}
	}
}
