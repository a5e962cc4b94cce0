package gcf_test

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type pair struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

func readPairs(r io.Reader, name string, opts ...gcf.Option) (ids []int, _ error) {
	for row, err := range gcf.Rows[pair](r, name, opts...) {
		if err != nil {
			return ids, err
		}
		ids = append(ids, row.ID)
	}
	return ids, nil
}

func TestRows(t *testing.T) {
	const rows = "{id,name}\n1|a\n2|b\n"
	for _, tt := range []struct {
		name, table, body string
		opt               gcf.Option
		ids               []int
		err               string
	}{
		{"counted", "", "## [2]" + rows, nil, []int{1, 2}, ""},
		{"streamed", "t", "## t [?]" + rows + "##! summary counts=2\n", nil, []int{1, 2}, ""},
		{"no trailer", "t", "## t [?]" + rows, nil, []int{1, 2}, ""},
		{"grouped", "", "## [2]{@id,name} group=name\nname=a [2]\n1\n2\n", nil, []int{1, 2}, ""},
		{"null", "t", "t=-\n", nil, nil, ""},
		{"required trailer", "t", "## t [?]" + rows, gcf.RequireComplete(), []int{1, 2}, "without its trailer"},
		{"truncated row", "", "## [3]" + rows + "3|c", gcf.Salvage(), []int{1, 2}, "line 5, column 1: the last line has no line feed"},
		{"wrong trailer", "t", "## t [?]" + rows + "##! summary counts=3\n", nil, []int{1, 2}, "count_mismatch"},
		{"short", "", "## [3]" + rows, nil, []int{1, 2}, "3 rows are declared but there are 2"},
		{"long", "", "## [1]" + rows, nil, []int{1}, "there are more"},
		{"wrong type", "t", "## t [3]" + rows + "x|c\n", nil, []int{1, 2}, `line 5, column 1: t[2].id: cannot decode "x" into an integer`},
		{"repeated name", "t", "## t [2]" + rows + "## t [2]" + rows, nil, []int{1, 2}, "duplicate_key"},
		{"no such table", "u", "n=1\n## t [2]" + rows, nil, nil, `no member "u"; pass the name of one of its members: "n, t"`},
		{"name for a root", "t", "## [2]" + rows, nil, nil, `pass the name ""`},
		{"no name for a member", "", "## t [2]" + rows, nil, nil, `one of its members: "t"`},
		{"keyed", "t", "## t [2:]" + rows, nil, nil, "t: the value is not an array"},
		{"long line", "", "## [3]" + rows + "3|" + strings.Repeat("c", 40), gcf.MaxLineLength(30), []int{1, 2}, "line 5, column 1: the line is longer"},
		{"lenient", "", "  ## [2]{ID,name}\n  1|5\n  2|b", gcf.Lenient(), []int{1, 2}, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			ids, err := readPairs(iotest.OneByteReader(strings.NewReader("GCF profile=generic\n"+tt.body)), tt.table, tt.opt)
			if !slices.Equal(ids, tt.ids) || (err == nil) != (tt.err == "") || !strings.Contains(fmt.Sprint(err), tt.err) {
				t.Errorf("got %v, %v; want %v, %s", ids, err, tt.ids, tt.err)
			}
		})
	}
}

// lines is a reader that gives one line for each call, and counts them.
type lines struct {
	next func(n int) string
	n    int
}

func (l *lines) Read(p []byte) (int, error) {
	line := l.next(l.n)
	if l.n++; line == "" {
		return 0, io.EOF
	}
	return copy(p, line), nil
}

func endless(n int) string {
	if n == 0 {
		return "GCF profile=generic\n## [?]{id,name}\n"
	}
	return fmt.Sprintf("%d|name-%d\n", n, n)
}

func TestRowsDoesNotReadAhead(t *testing.T) {
	in, seen := &lines{next: endless}, 0
	for row, err := range gcf.Rows[pair](in, "") {
		if err != nil || in.n != row.ID+1 {
			t.Fatalf("row %d came after %d reads, with error %v", row.ID, in.n, err)
		}
		if seen++; seen == 5 {
			break
		}
	}
	if in.n != 6 {
		t.Errorf("%d reads for 5 rows", in.n)
	}
}

func TestRowsForgetsWhatItHasRead(t *testing.T) {
	live := func() int {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	before := live()
	var first pair
	for row, err := range gcf.Rows[pair](&lines{next: endless}, "", gcf.MaxInputSize(1<<20), gcf.MaxOutputSize(1<<20)) {
		if err != nil {
			t.Fatal(err)
		}
		if row.ID == 1 {
			first = row
		}
		if row.ID == 200_000 {
			if grown := live() - before; grown > 1<<20 || first.Name != "name-1" {
				t.Errorf("the heap grew by %d bytes, and the first row is %v", grown, first)
			}
			break
		}
	}
}

func TestRowsReportsTheReadersError(t *testing.T) {
	ids, err := readPairs(io.MultiReader(strings.NewReader(endless(0)+endless(1)+"2|na"), iotest.ErrReader(io.ErrUnexpectedEOF)), "")
	if len(ids) != 1 || !errors.Is(err, io.ErrUnexpectedEOF) || !errors.Is(err, gcf.ErrTruncated) {
		t.Errorf("got %v, %v", ids, err)
	}
	for _, input := range []string{"", "GCF profile=graph\n", "GCF profile=generic unchanged=true\n"} {
		if _, err := readPairs(strings.NewReader(input), ""); err == nil {
			t.Errorf("no error for %q", input)
		}
	}
}
