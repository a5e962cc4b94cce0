package direct

import (
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

var pairShape = names.Struct{Names: []string{"a", "b"}, Kinds: "SS"}

// checkString writes s as a member, as two cells and inside an inline value, and holds each to scalar.AppendString.
func checkString(t *testing.T, s string) {
	t.Helper()
	for _, layout := range []config.Layout{config.Compact, config.Dense} {
		c := *config.Default
		c.Layout = layout
		token, inline := string(scalar.AppendString(nil, s, scalar.ContextOf(layout))), string(scalar.AppendString(nil, s, scalar.Inline))
		root := New(nil, &c)
		e := Object(root, 0, &pairShape, false)
		e.String(0, s)
		const count = 5
		rows := Table(e, 1, count, nil, &pairShape)
		for rows.Survey() {
			rows.Columns.Row(0b11)
			rows.Columns.Same[0] = 0
		}
		for rows.Next() {
			row := Object(rows, rows.Index, &pairShape, false)
			row.OptionalStrings(0, &s, &s)
			row.End()
		}
		want := header.Line(layout) + "a=" + token + "\n## b [5]{a,b}\n" + strings.Repeat(token+"|"+token+"\n", count)
		if layout == config.Dense {
			list := List(e, 1, 1, true)
			list.String(0, s)
			list.End()
			want += "b=[" + inline + "]\n"
		}
		if got, err := root.Finish(); err != nil || string(got) != want {
			t.Fatalf("%q: %v\n%s\nwant:\n%s", s, err, got, want)
		}
	}
}

func TestEveryByteAtEveryPlace(t *testing.T) {
	for _, n := range []int{1, 2, 3, 9, 17, 33, 64, 65, scalar.LongestUsual + 1} {
		for _, at := range []int{0, min(1, n-1), n / 2, n - 1} {
			for c := range 256 {
				s := []byte(strings.Repeat("t", n))
				s[at] = byte(c)
				checkString(t, string(s))
			}
		}
	}
}

// The vector code reads past a string, but must never leave its page.
func TestStringBeforeUnreadablePage(t *testing.T) {
	const size = 1024
	page := testenv.Guarded(size)[:size]
	for _, pattern := range []string{"a", "a,", "é", "\n", "abc\"世"} {
		copy(page, strings.Repeat(pattern, size))
		for n := range scalar.LongestUsual + 70 {
			for _, gap := range []int{0, 1, 31, 32, 63, 64} {
				checkString(t, memory.String(page[size-gap-n:size-gap]))
			}
		}
	}
}

func FuzzString(f *testing.F) {
	for _, s := range []string{"", "true", "null", "-", "1.5", "007", "a b", "{a}", "x[1]: y", " a", "a ", "\u00a0"} {
		f.Add(s)
	}
	f.Fuzz(checkString)
}
