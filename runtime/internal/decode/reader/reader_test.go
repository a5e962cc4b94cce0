package reader

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/fields"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// open returns a Reader at the root of a body in the generic profile.
func open(t *testing.T, body string) *Reader {
	t.Helper()
	var in textio.Text
	r := New(config.Default)
	t.Cleanup(func() { Release(r) })
	err := in.Open([]byte(header.GenericLine+body), r.config)
	if err == nil {
		err = r.doc.Parse(&in, r.config)
	}
	if err != nil {
		t.Fatal(fault.AsError(err))
	}
	Seek(r, r.doc.Root)
	return r
}

var abc = names.Struct{Names: []string{"a", "b", "c"}}

// triples decodes a list of objects of three integers, of which an absent one is -1.
func triples(r *Reader, s *names.Struct) (rows [][3]int8) {
	if !Slice(r, &rows) {
		return nil
	}
	for i := range rows {
		rows[i] = [3]int8{-1, -1, -1}
		if RequiredObject(r, s) {
			for k := range rows[i] {
				Integer(r, &rows[i][k])
			}
			r.End()
		}
	}
	r.End()
	return rows
}

func TestMembersComeInTheOrderOfTheStruct(t *testing.T) {
	for body, want := range map[string][3]int8{
		"## [1]{a,b,c}\n1|2|3\n":        {1, 2, 3},
		"## [1]{c,a,b}\n3|1|2\n":        {1, 2, 3},
		"## [1]{c,x,a=1}\n3|text\n":     {1, -1, 3},
		"## [1]{A,b,c}\n1|~|-\n":        {1, -1, -1},
		"## [1]{a,A}\n1|2\n":            {2, -1, -1},
		"## [1]\n@0 {}\n  c=3\n  b=2\n": {-1, 2, 3},
	} {
		r := open(t, body)
		if got := triples(r, &abc); Result(r) != nil || !slices.Equal(got, [][3]int8{want}) {
			t.Errorf("%q: got %v, %v, want %v", body, got, Result(r), want)
		}
	}
}

func TestPackedRowsReadAsOthers(t *testing.T) {
	const n = 40_000
	r := open(t, fmt.Sprintf("## [%d]{c,x=0,a=1}\n%s", n, strings.Repeat("3\n~\n", n/2)))
	if rows := r.doc.Members(Peek(r)); r.doc.Packing(&rows[0]) != nil || r.doc.Packing(&rows[n-1]) == nil {
		t.Fatal("want the last rows packed, and not the first")
	}
	if got := triples(r, &abc); !slices.Equal(got, slices.Repeat([][3]int8{{1, -1, 3}, {1, -1, -1}}, n/2)) {
		t.Errorf("the rows differ: %v", Result(r))
	}
}

func TestFieldsListsOnlyWhatIsNamed(t *testing.T) {
	r := open(t, "c=3\nx=0\na=1\n")
	present := r.Fields(&abc)
	if first, second := Any(r), Any(r); !slices.Equal(present, []int32{0, 2}) || first != int64(1) || second != int64(3) {
		t.Errorf("got the fields %v with %v and %v", present, first, second)
	}
}

func TestErrorsHaveTheirPlace(t *testing.T) {
	required := names.Struct{Names: abc.Names, Required: []fields.Requirement{{Member: 1}}}
	for body, want := range map[string]string{
		"## [2]{b,a}\n1|2\n3|x\n": `type_mismatch 4:3 [1].a cannot decode "x" into an integer`,
		"## [1]{b}\n128\n":        "out_of_range 3:1 [0].b 128 is out of range",
		"## [2]{b}\n1\n-\n":       "missing_field 4:1 [1].b the member is required, so it cannot be null",
		"## [2]{a}\n1\n2\n":       "missing_field 3:1 [0].b 2 required members are missing or null: [].b (lines 3, 4)",
		"## [2]{a}\n1\nx\n":       `type_mismatch 4:1 [1].a cannot decode "x" into an integer`,
	} {
		r := open(t, body)
		triples(r, &required)
		err := Result(r)
		if err == nil {
			t.Fatalf("%q: got no error", body)
		}
		if got := fmt.Sprintf("%s %d:%d %s %s", err.Code, err.Line, err.Column, err.Path, err.Problem); got != want {
			t.Errorf("%q:\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestSlicesOfAColumnDoNotOverlap(t *testing.T) {
	r, row := open(t, "## [2]{a}\n@0 ^\n.a [1]: 1\n@1 ^\n.a [1]: 2\n"), names.Struct{Names: []string{"a"}}
	var lists [2][]int
	Elements(r)
	for i := range lists {
		r.Object(&row)
		Slice(r, &lists[i])
		Integer(r, &lists[i][0])
		r.End()
		r.End()
	}
	lists[0] = append(lists[0], 9)
	if got := fmt.Sprint(lists); got != "[[1 9] [2]]" {
		t.Errorf("got %s", got)
	}
}

func TestPointersHaveTargetsOfTheirOwn(t *testing.T) {
	const n = 3 * maxTargets
	want := make([]string, n)
	for i := range want {
		want[i] = fmt.Sprint("s", i)
	}
	r := open(t, fmt.Sprintf("## [%d]: %s\n", n, strings.Join(want, ",")))
	var got []*string
	Slice(r, &got)
	for i := range got {
		StringPointer(r, &got[i])
	}
	if !slices.EqualFunc(got, want, func(p *string, s string) bool { return *p == s }) {
		t.Error("a pointer has the string of another")
	}
}
