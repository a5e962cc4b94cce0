package lawtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/wire"
)

var compiledLayouts = map[wire.Layout]gcf.Option{wire.Compact: gcf.Compact(), wire.Dense: gcf.Dense(), wire.Spec35: gcf.Spec35()}

// byWalker is any option that a generated encoder does not take, and that changes no value.
var byWalker = gcf.NoFlatten()

var compiledProperties = map[string]func(*rapid.T){
	"Tickets": agreesWithWalker[Tickets], "Board": agreesWithWalker[Board], "Loose": agreesWithWalker[Loose],
	"Orders": agreesWithWalker[Orders], "Ledger": agreesWithWalker[Ledger], "Nests": agreesWithWalker[Nests],
	"Names": agreesWithWalker[Names], "Tree": agreesWithWalker[Tree], "Points": agreesWithWalker[Points], "ScalarRows": agreesWithWalker[ScalarRows],
}

func TestCompiledAgreesWithWalker(t *testing.T) {
	for name, property := range compiledProperties {
		t.Run(name, func(t *testing.T) { testenv.Check(t, property) })
	}
}

func FuzzCompiled(f *testing.F) {
	f.Add(bytes.Repeat([]byte("some random choices "), 400))
	f.Fuzz(rapid.MakeFuzz(func(t *rapid.T) {
		name := rapid.SampledFrom([]string{"Tickets", "Board", "Loose", "Ledger", "Nests", "Names", "Tree"}).Draw(t, "type")
		compiledProperties[name](t)
	}))
}

// agreesWithWalker holds the generated encoder of T to the walker's value, error and calls of marshalers,
// in each layout. It writes into buffers of any size that end at a page that must not be touched.
func agreesWithWalker[T any](t *rapid.T) {
	v := new(T)
	filler{t: t, last: map[place]reflect.Value{}, long: true}.fill(reflect.ValueOf(v).Elem(), 4)
	depth := gcf.MaxDepth(rapid.SampledFrom([]int{512, 512, 512, 1, 2, 3, 4, 5}).Draw(t, "depth"))
	room := rapid.IntRange(0, 4000).Draw(t, "room")
	for layout, option := range compiledLayouts {
		probeCalls = 0
		want, wantErr := gcf.Marshal(v, option, depth, byWalker)
		wantCalls := probeCalls
		probeCalls = 0
		got, err := gcf.Marshal(v, option, depth)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) {
			t.Fatalf("layout %d: the error is %v, want %v", layout, err, wantErr)
		}
		if err != nil {
			continue
		}
		if probeCalls != wantCalls || !reflect.DeepEqual(valueOf(t, got), valueOf(t, want)) {
			t.Fatalf("layout %d: with %d calls of marshalers:\n%s\nwant, with %d:\n%s", layout, probeCalls, got, wantCalls, want)
		}
		if wire.NeedsReflection(v) {
			continue
		}
		whole, _ := gcf.Marshal(v, option)
		e := wire.NewEncoder(append(testenv.Guarded(len("kept")+room), "kept"...), layout)
		any(v).(interface{ GCFCodec() wire.Hook }).GCFCodec().(wire.Codec[T]).Encode(e, 0, v)
		if got, err := e.Finish(); err != nil || string(got) != "kept"+string(whole) {
			t.Fatalf("layout %d, with room for %d bytes: %v\n%s\nwant:\n%s", layout, room, err, got, whole)
		}
	}
}

func valueOf(t rapid.TB, payload []byte) (v any) {
	text, err := gcf.ToJSON(payload)
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		err = decoder.Decode(&v)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, payload)
	}
	return v
}

func TestCompiledLayouts(t *testing.T) {
	ada := &Account{Login: new("ada"), Home: &Address{City: "Paris"}}
	tickets := Tickets{
		{ID: new(int64(1)), Title: new("a, b"), State: new("open"), Author: ada, Marks: []Mark{{"x", 1}, {"y", 2}}, Blocks: []int{}},
		{ID: new(int64(2)), State: new("open"), Author: ada, Marks: []Mark{{"z", 3}}},
		{ID: new(int64(3)), State: new("open"), Author: ada},
	}
	for layout, want := range map[wire.Layout]string{
		wire.Compact: `GCF profile=generic
## [3]{id,title,state=open,"author>login","author>admin","author>home>city","author>desk",owner=-,marks,score=0,blocks}
@0 1|"a, b"|ada|-|Paris|-|^|^
.marks [2]{Text,Level}
    x|1
    y|2
.blocks [0]
@1 2|~|ada|-|Paris|-|^|-
.marks [1]
    z|3
3|~|ada|-|Paris|-|~|-
`,
		wire.Dense: `GCF profile=dense
## [3]{id,title,state=open,author={login=ada admin=- home={city=Paris} desk=-},owner=-,marks,score=0,blocks}
1|"a, b"|[{Text=x Level=1},{Text=y Level=2}]|[]
2|~|[{Text=z Level=3}]|-
3|~|~|-
`,
	} {
		if got, err := gcf.Marshal(&tickets, compiledLayouts[layout]); err != nil || string(got) != want {
			t.Errorf("layout %d: %v\n%s\nwant:\n%s", layout, err, got, want)
		}
	}
}

// Row numbers, counts and indents have quick ways for small ones.
func TestCompiledLongAndDeep(t *testing.T) {
	tickets := make(Tickets, 1200)
	for i := range tickets {
		tickets[i] = &Ticket{ID: new(int64(i) * 7919e6), Title: new(strings.Repeat("t", i%300))}
		if i%5 < 3 {
			tickets[i].Blocks = make([]int, i)
		}
	}
	tree := &Tree{Name: "leaf"}
	for i := range 100 {
		tree = &Tree{Name: fmt.Sprint("n", i), Next: &Tree{Children: []Tree{*tree, {Name: "x"}}}}
	}
	for _, v := range []any{&tickets, tree} {
		for layout, option := range compiledLayouts {
			got, err := gcf.Marshal(v, option)
			want, _ := gcf.Marshal(v, byWalker)
			if err != nil || !reflect.DeepEqual(valueOf(t, got), valueOf(t, want)) {
				t.Errorf("%T in layout %d: %v, or another value", v, layout, err)
			}
		}
	}
}

func TestInterfaceThatIsNilInEveryRow(t *testing.T) {
	outcomes := make(Outcomes, 3)
	for i := range outcomes {
		outcomes[i].ID, outcomes[i].Step.Number = i, i
	}
	for layout, option := range compiledLayouts {
		got, err := gcf.Marshal(&outcomes, option)
		want, _ := gcf.Marshal(&outcomes, byWalker)
		if err != nil || !reflect.DeepEqual(valueOf(t, got), valueOf(t, want)) {
			t.Errorf("layout %d: got %q, %v; want the value of %q", layout, got, err, want)
		}
	}
}

func TestCompiledErrorsHavePaths(t *testing.T) {
	cyclic := &Account{Login: new("loop")}
	cyclic.Boss = cyclic
	for path, v := range map[string]any{
		"[0].score":          &Tickets{{Score: math.Inf(1)}, {Score: math.Inf(1)}}, // a constant
		"[1].score":          &Tickets{{}, {Score: math.NaN()}},
		"[0].probes[1]":      &Loose{{Probes: []Probe{{}, {255}}}},
		"[0].author.boss.bo": &Tickets{{Author: cyclic}, {Author: cyclic}},
	} {
		for layout, option := range compiledLayouts {
			_, err := gcf.Marshal(v, option)
			_, want := gcf.Marshal(v, option, byWalker)
			if e, ok := errors.AsType[*gcf.Error](err); !ok || !strings.HasPrefix(e.Path, path) || err.Error() != want.Error() {
				t.Errorf("layout %d: the error is %v, want %v", layout, err, want)
			}
		}
	}
}

// meddler changes a later row while an earlier one is being written.
type meddler func()

func (m meddler) MarshalJSON() ([]byte, error) {
	m()
	return []byte("1"), nil
}

func TestValueThatChangesAfterTheSurvey(t *testing.T) {
	rows := make(Loose, 2)
	rows[0].Value = meddler(func() { rows[1].Probes = []Probe{{}} })
	if _, err := rows.MarshalGCF(); !wire.NeedsReflection(&rows) && (err == nil || !strings.Contains(err.Error(), "[1].probes: the value changed")) {
		t.Errorf("the error is %v", err)
	}
}

func TestCompiledOutputLimit(t *testing.T) {
	// Each level holds the one below twice, so the payload would have 2^40 lines.
	tree := Tree{Name: "leaf"}
	for range 40 {
		tree = Tree{Children: []Tree{tree, tree}}
	}
	for layout, option := range compiledLayouts {
		_, err := gcf.Marshal(&tree, option, gcf.MaxOutputSize(1<<16))
		if e, ok := errors.AsType[*gcf.Error](err); !ok || e.Option != "gcf.MaxOutputSize" {
			t.Errorf("layout %d: the error is %v", layout, err)
		}
	}
}
