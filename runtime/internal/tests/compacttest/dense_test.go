package compacttest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/internal/tests/testenv/jsontest"
	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func lines(text string) string { return strings.ReplaceAll(text, "⏎", "\n") + "\n" }

func dense(body string) []byte { return []byte("GCF profile=dense\n" + lines(body)) }

// repeated returns a JSON array of n values, each made from format and its number.
func repeated(n int, format string) string {
	values := make([]string, n)
	for i := range values {
		values[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i))
	}
	return "[" + strings.Join(values, ",") + "]"
}

func TestTheLastLayoutHolds(t *testing.T) {
	v := map[string]any{"issues": json.RawMessage(repeated(12, `{"n":#,"url":"https://api.example.com/repos/acme/engine/issues/#"}`))}
	layouts := []gcf.Option{gcf.Canonical(), gcf.Compact(), gcf.Dense(), gcf.References()}
	for i, first := range layouts {
		for j, last := range layouts {
			got, err := gcf.Marshal(v, first, last)
			if want, _ := gcf.Marshal(v, last); err != nil || !bytes.Equal(got, want) {
				t.Errorf("layout %d shows through layout %d", i, j)
			}
		}
	}
}

func TestSpec35NeverWritesTheDenseProfile(t *testing.T) {
	v := map[string]any{"a": map[string]int{"b": 1}}
	want, _ := gcf.Marshal(v, gcf.Compact(), gcf.Spec35())
	for _, dense := range []gcf.Option{gcf.Dense(), gcf.References()} {
		for _, opts := range [][]gcf.Option{{dense, gcf.Spec35()}, {gcf.Spec35(), dense}} {
			if got, err := gcf.Marshal(v, opts...); err != nil || !bytes.Equal(got, want) {
				t.Errorf("got %q, %v; want %q", got, err, want)
			}
		}
	}
}

func TestReadingDense(t *testing.T) {
	for body, want := range map[string]string{
		`={a=1,"b":null "c"=[x, "y"] d:e=f=g}`:               `{"a":1,"b":null,"c":["x","y"],"d:e":"f=g"}`,
		`a=null⏎b=[null,nulls,'x']⏎## 1.x⏎  $c=x[0]`:         `{"a":"null","b":[null,"nulls","'x'"],"1.x":{"$c":"x[0]"}}`,
		`## [2]⏎@0 ={}⏎@1 =[[]]`:                             `[{},[[]]]`,
		`## [2]{o>a,o>b}⏎{c=-}|-⏎-|-`:                        `[{"o":{"a":{"c":null},"b":null}},{"o":null}]`,
		`## [1]{o>a={b="},"},o>c,"p>q",k=[1,2]}⏎~|{"x":"|"}`: `[{"o":{"a":{"b":"},"}},"p>q":{"x":"|"},"k":[1,2]}]`,
		`## [2:]{key,o>a=1,b={}}⏎x⏎y`:                        `{"x":{"o":{"a":1},"b":{}},"y":{"o":{"a":1},"b":{}}}`,
		`## [1]{a,b}⏎@0 [1]|^{x,y}⏎[2]|{z=3}`:                `[{"a":[1],"b":{"x":[2],"y":{"z":3}}}]`,
	} {
		if got, err := gcf.ToJSON(dense(body)); string(got) != want {
			t.Errorf("%s: got %s, %v, want %s", body, got, err, want)
		}
	}
	for body, code := range map[string]string{
		`a={b=1 b=2}`: gcf.CodeDuplicateKey, `a=[1,⏎2]`: gcf.CodeMalformedLine, `a=[1,]`: gcf.CodeMalformedLine, `a=[x y]`: gcf.CodeMalformedLine,
		`a=[~]`: gcf.CodeMalformedLine, `a={b:1}`: gcf.CodeMalformedLine, `a={b=}`: gcf.CodeMalformedLine, `a=[x|y]`: gcf.CodeMalformedLine,
		`a=[x] y`: gcf.CodeTrailingCharacters, `a[1]: [x]`: gcf.CodeMalformedLine, `## [1]{a=[1,b}⏎1`: gcf.CodeMalformedLine,
		`## [1]{a>b,a}⏎1|2`: gcf.CodeDuplicateFieldName, `## [1:]{key=1,a}⏎x|1`: gcf.CodeInvalidFieldName, `## [1:]{key,a}⏎[x]|1`: gcf.CodeInvalidKey,
	} {
		_, err := gcf.ToJSON(dense(body))
		if fault, ok := errors.AsType[*gcf.Error](err); !ok || fault.Code != code || fault.Line != 2 && fault.Line != 3 {
			t.Errorf("%s: got %v, want %s", body, err, code)
		}
	}
}

func TestOneHeaderInBothProfiles(t *testing.T) {
	const body = `## [1]{"a>b",c=[x]}⏎{y}`
	for range 2 {
		if got, err := gcf.ToJSON([]byte("GCF profile=generic\n" + lines(body))); string(got) != `[{"a":{"b":"{y}"},"c":"[x]"}]` {
			t.Errorf("generic: %s, %v", got, err)
		}
		if got, err := gcf.ToJSON(dense(strings.Replace(body, "{y}", "{}", 1))); string(got) != `[{"a>b":{},"c":["x"]}]` {
			t.Errorf("dense: %s, %v", got, err)
		}
	}
}

func TestLenientDense(t *testing.T) {
	for body, want := range map[string]string{
		`a=[good first issue, 'b',]`:    `{"a":["good first issue","b"]}`,
		`a={b: 1, "c": None, d=[None]}`: `{"a":{"b":1,"c":null,"d":["None"]}}`,
		`a={⏎  b=1⏎  c=2⏎}⏎d=3`:         `{"a":{"b":1,"c":2},"d":3}`,
		`tags: [a,b]`:                   `{"tags":["a","b"]}`,
		`tags[2]: ["a","b"]`:            `{"tags":["a","b"]}`,
		`## [1]{a,b}⏎[x y]|1`:           `[{"a":["x y"],"b":1}]`,
		`a=[x,y ...]`:                   ``,
		`a={b=two words}`:               ``,
	} {
		var repairs []gcf.Repair
		if got, err := gcf.ToJSON(dense(body), gcf.Lenient(), gcf.ListRepairs(&repairs)); string(got) != want || err == nil && len(repairs) == 0 {
			t.Errorf("%s: got %s, %v and the repairs %v, want %s", body, got, err, repairs, want)
		}
		if _, err := gcf.ToJSON(dense(body)); err == nil {
			t.Errorf("%s is read strictly", body)
		}
	}
}

func TestDenseNumbersInGo(t *testing.T) {
	type numbers struct {
		Unsigned uint64
		Text     json.Number
		Float    float64
		Any      any
	}
	want := numbers{math.MaxUint64, "1.10e999", 1e20, 1e20}
	payload, err := gcf.Marshal(want, gcf.Dense())
	for _, payload := range [][]byte{payload, bytes.ReplaceAll(payload, []byte("1e+20"), []byte("100000000000000000000"))} {
		var got numbers
		if err := errors.Join(err, gcf.Unmarshal(payload, &got)); err != nil || got != want {
			t.Errorf("%s gives %+v, %v", payload, got, err)
		}
	}
	if err := gcf.Unmarshal(payload, new(struct{ Unsigned int64 })); err == nil {
		t.Error("an int64 took the largest uint64")
	}
}

func TestDenseDeltasKeepTheSpelling(t *testing.T) {
	producer := delta.NewProducer[json.RawMessage](gcf.Dense(), delta.Key("id"), delta.NoSizeGuard())
	consumer := delta.NewConsumer[json.RawMessage]()
	for i, version := range []string{"1.1", "1.10", "99999999999999999999"} {
		want := `[{"id":1,"v":[` + version + `]},{"id":2,"v":[]}]`
		reply, err := producer.Respond(json.RawMessage(want), consumer.Root())
		got, errApply := consumer.Apply(reply)
		if err := errors.Join(err, errApply); err != nil || string(got) != want || bytes.HasPrefix(reply, []byte("GCF profile=dense delta=true")) != (i > 0) {
			t.Errorf("%s gives %s, %v", reply, got, err)
		}
	}
}

func TestDenseStreams(t *testing.T) {
	type row struct {
		ID   int            `json:"id"`
		Tags []string       `json:"tags,omitempty"`
		Meta map[string]int `json:"a>b"`
	}
	var out bytes.Buffer
	w := gcf.NewTableWriter[row](&out, "x-rows", gcf.Dense())
	err := errors.Join(w.Write(&row{1, []string{"a b"}, map[string]int{"n": 2}}), w.Write(&row{ID: 2}), w.Close())
	if want := dense(`## x-rows [?]{id,tags,"a>b"}⏎1|["a b"]|{n=2}⏎2|~|-⏎##! summary counts=2`); err != nil || !bytes.Equal(out.Bytes(), want) {
		t.Errorf("got %s, %v", &out, err)
	}

	for got, err := range gcf.Rows[row](bytes.NewReader(dense(`={n=1 rows=[{id=7}]}`)), "rows") {
		if err != nil || got.ID != 7 {
			t.Errorf("an inline root gives the row %v, %v", got, err)
		}
	}

	// There are enough rows for the reader to drop the part of its document that has the constant.
	const rows = 30_000
	payload, n := dense(fmt.Sprintf(`## [%d]{id,tags=[a,b],"a>b"}`, rows)), 0
	for i := range rows {
		payload = fmt.Appendf(payload, "%d|{n=%[1]d}\n", i)
	}
	for got, err := range gcf.Rows[row](bytes.NewBuffer(payload), "") {
		if want := (row{n, []string{"a", "b"}, map[string]int{"n": n}}); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("row %d is %v, %v", n, got, err)
		}
		n++
	}
	var salvaged []row
	if err := gcf.Unmarshal(payload[:len(payload)-3], &salvaged, gcf.Salvage()); n != rows || len(salvaged) != rows-1 || !errors.Is(err, gcf.ErrTruncated) {
		t.Errorf("%d rows were streamed and %d salvaged, %v", n, len(salvaged), err)
	}
}

func TestConstantsStayWithinTheQuota(t *testing.T) {
	var paths strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&paths, ",o>c%d=1", i)
	}
	for name, columns := range map[string]string{"container": ",c=" + repeated(5000, "{}"), "paths": paths.String()} {
		payload := dense("## [100000]{a" + columns + "}" + strings.Repeat("⏎1", 100_000))
		err := gcf.Unmarshal(payload, new([]struct{}), gcf.MaxOutputSize(16<<20))
		if fault, ok := errors.AsType[*gcf.Error](err); !ok || fault.Code != gcf.CodeLimitExceeded {
			t.Errorf("%s: %v", name, err)
		}
	}
	const flagged = "GCF profile=dense refs=$⏎$0=x⏎"
	if got, err := gcf.ToJSON([]byte(lines(flagged + `## t [2]{a,c=[$0/y]}⏎1⏎2`))); string(got) != `{"t":[{"a":1,"c":["x/y"]},{"a":2,"c":["x/y"]}]}` {
		t.Errorf("a reference in a constant gives %s, %v", got, err)
	}
	_, err := gcf.ToJSON([]byte(lines(flagged + `## $1-$2 [2:]{key,c=[$0/y,$2]}⏎$1⏎$2⏎v=$1`)))
	if fault, ok := errors.AsType[*gcf.Error](err); !ok || fault.Code != gcf.CodeCyclicReference {
		t.Errorf("a cycle through a constant gives %v", err)
	}
}

func TestDenseDepthIsThatOfTheValue(t *testing.T) {
	for body, depth := range map[string]int{`=[[1]]`: 2, `a={b=[1]}`: 3, `## [1]{o>a}⏎[1]`: 4, `## [1]{o>a=[[]],b}⏎1`: 5, `## [1]⏎@0 =[1]`: 2} {
		_, errAt := gcf.ToJSON(dense(body), gcf.MaxDepth(depth))
		if _, errBelow := gcf.ToJSON(dense(body), gcf.MaxDepth(depth-1)); errAt != nil || errBelow == nil {
			t.Errorf("%s: %v at a limit of %d, and %v below it", body, errAt, depth, errBelow)
		}
	}
}

func TestDenseMemoryIsLinear(t *testing.T) {
	allocated := func(text string) uint64 {
		var before, after runtime.MemStats
		runtime.GC() // twice, to empty the pools
		runtime.GC()
		runtime.ReadMemStats(&before)
		payload, err := gcf.FromJSON([]byte(text), gcf.Dense(), gcf.MaxDepth(gcf.DepthCeiling))
		_, errRead := gcf.ToJSON(payload, gcf.MaxDepth(gcf.DepthCeiling))
		runtime.ReadMemStats(&after)
		if err := errors.Join(err, errRead); err != nil || len(payload) > 2*len(text) {
			t.Errorf("%d bytes of JSON give %d, %v", len(text), len(payload), err)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	for name, shape := range map[string]func(n int) string{
		"rows":   func(n int) string { return repeated(n, `{"a":#,"o":{"l":[#,{"b":#}]}}`) },
		"ragged": func(n int) string { return repeated(n, `{"o":{"k#":[{"j#":0}]}}`) },
		"deep":   func(n int) string { return strings.Repeat(`[{"a":1},{"a":`, n) + "0" + strings.Repeat("}]", n) },
		"deep tables": func(n int) string {
			return strings.Repeat(`{"t":`+repeated(5, `{"first":#,"second":#}`)+`,"next":`, n) + "0" + strings.Repeat("}", n)
		},
	} {
		if small, large := allocated(shape(300)), allocated(shape(3000)); large > 20*small {
			t.Errorf("%s: ten times the value takes %d bytes, against %d", name, large, small)
		}
	}
}

var lookalikes = []any{
	"null", "None", "{a=1}", "[1,2]", "[", "}", "a]", "{}", "a b", "a=b", "a:b", "k:", "'q'", "$0", "$1/x", "-", "~", "^", "^{a}", "1.10", "...", "a...", "a|b", "",
	"x", "x", "x", nil, nil, true, 7, json.Number("1.10"), json.Number("123456789012345678901234567890"), []any{}, map[string]any{},
}

// tricky returns a value of few names, so that it has tables, in which strings look like syntax.
func tricky(r *rand.Rand, depth int) any {
	switch kind := r.IntN(5); {
	case depth == 0 || kind == 0:
		return lookalikes[r.IntN(len(lookalikes))]
	case kind == 1:
		return []any{tricky(r, depth-1), tricky(r, depth-1)}
	}
	// The members grow from one seed, and so are alike until a change of seed parts them.
	seed, list, object := r.Uint64(), []any{}, map[string]any{}
	for range r.IntN(6) {
		if r.IntN(4) == 0 {
			seed++
		}
		name, _ := lookalikes[r.IntN(len(lookalikes))].(string)
		row := map[string]any{"first": tricky(r, r.IntN(depth)), "second": tricky(rand.New(rand.NewPCG(seed, 0)), depth-1)}
		if r.IntN(3) == 0 {
			row[name] = tricky(r, depth-1)
		}
		list, object[name] = append(list, row), row
	}
	return []any{list, object, map[string]any{"o": list}}[r.IntN(3)]
}

// checkDense holds all ways of reading a JSON text in the dense profile to its value.
func checkDense(t *testing.T, text []byte) {
	t.Helper()
	payloads := [][]byte{[]byte(survives(t, json.RawMessage(text), gcf.Dense())), []byte(survives(t, json.RawMessage(text), gcf.References()))}
	for _, payload := range append(payloads, fmt.Appendf(nil, "GCF profile=dense\n=[%s]\n", text)) {
		var repairs []gcf.Repair
		got, err := gcf.ToJSON(payload)
		loose, errLoose := gcf.ToJSON(payload, gcf.Lenient(), gcf.ListRepairs(&repairs))
		if err != nil || errLoose == nil && (!bytes.Equal(loose, got) || len(repairs) > 0) {
			t.Fatalf("%s\nis %s, %v, but leniently %s, %v", payload, got, err, loose, repairs)
		}
		if bytes.Contains(payload, text) && bytes.HasSuffix(payload, fmt.Appendf(nil, "\n=[%s]\n", text)) {
			if err := jsontest.Equal(got, fmt.Appendf(nil, "[%s]", text)); err != nil {
				t.Fatalf("%s as an inline value: %v", text, err)
			}
		}
	}
}

func TestLookalikesSurvive(t *testing.T) {
	for seed := range uint64(testenv.Size(60, 1500)) {
		text, err := json.Marshal(tricky(rand.New(rand.NewPCG(seed, 1)), 4))
		if err != nil {
			t.Fatal(err)
		}
		checkDense(t, text)
	}
}

// FuzzDense takes its input for the body of a payload. What that reads as must survive being written again.
func FuzzDense(f *testing.F) {
	for seed := range uint64(30) {
		payload, _ := gcf.Marshal(tricky(rand.New(rand.NewPCG(seed, 2)), 3), gcf.Dense())
		f.Add(strings.TrimPrefix(string(payload), "GCF profile=dense"))
	}
	f.Add(" refs=$\n$0=x\n## t [2]{a,o>c=[$0/y]}\n1\n{\"b\":$0}\n")
	f.Fuzz(func(t *testing.T, body string) {
		payload, limit := []byte("GCF profile=dense"+body), gcf.MaxOutputSize(1<<20)
		for _, option := range []gcf.Option{nil, gcf.Lenient(), gcf.Salvage()} {
			if text, err := gcf.ToJSON(payload, option, limit, gcf.MaxDepth(100)); err == nil {
				text, _ = json.Marshal(json.RawMessage(text))
				checkDense(t, text)
			}
		}
		for _, err := range gcf.Rows[any](bytes.NewReader(payload), "", limit) {
			if _, ours := errors.AsType[*gcf.Error](err); err != nil && !ours {
				t.Fatalf("Rows fails with %T", err)
			}
		}
	})
}

func TestDensePrompt(t *testing.T) {
	type finding struct {
		File string   `json:"file"`
		Tags []string `json:"tags"`
		Fix  *struct {
			Branch string `json:"branch"`
		} `json:"fix,omitempty"`
	}
	type review struct {
		Findings []finding `json:"findings"`
	}
	text, err := gcf.Prompt[review](gcf.Dense())
	for _, want := range []string{"GCF profile=dense\n## findings [2]{file,tags,fix}\n", "]|{branch=", `inside [] and {} also "a b"`} {
		if err != nil || !strings.Contains(text, want) || strings.Contains(text, "^") {
			t.Errorf("want %q and no attachment in\n%s\n%v", want, text, err)
		}
	}
	var got review
	reply := "```\n" + string(dense(`## findings [1]{file,tags,fix}⏎a.go|[bug, good first issue]|{branch=dev}`)) + "```\n"
	if err := gcf.Unmarshal([]byte(reply), &got, gcf.Lenient()); err != nil || len(got.Findings[0].Tags) != 2 || got.Findings[0].Fix.Branch != "dev" {
		t.Errorf("got %+v, %v", got, err)
	}
}
