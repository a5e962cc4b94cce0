package delta_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

type row struct {
	ID   int    `json:"id" gcf:",key"`
	Name string `json:"name,omitempty"`
}

// rowsAt returns n rows, the first of which shows the version.
func rowsAt(version, n int) []row {
	rows := make([]row, n)
	for i := range rows {
		rows[i] = row{i, fmt.Sprint("the name of row ", i)}
	}
	rows[0].Name = fmt.Sprint("v", version)
	return rows
}

// chain returns a graph of n symbols, each of which calls the next.
func chain(n int) graph.Payload {
	g := graph.Payload{Tool: "find"}
	for i := range n {
		name := fmt.Sprint("pkg.Function", i)
		g.Symbols = append(g.Symbols, graph.Symbol{QualifiedName: name, Kind: "function", Score: 0.5, Provenance: "lsp"})
		if i > 0 {
			g.Edges = append(g.Edges, graph.Edge{Source: g.Symbols[i-1].QualifiedName, Target: name, Type: "calls"})
		}
	}
	return g
}

func kindOf(data []byte) string {
	header, _, _ := bytes.Cut(data, []byte("\n"))
	switch {
	case bytes.Contains(header, []byte(" delta=true")):
		return "delta"
	case bytes.Contains(header, []byte(" unchanged=true")):
		return "unchanged"
	case bytes.Contains(header, []byte(" pack_root=")):
		return "full"
	}
	return "rootless"
}

// exchange asks with the consumer's root, checks the kind of the reply, and applies it.
func exchange[T any](t testing.TB, p *delta.Producer[T], c *delta.Consumer[T], v T, want string) (T, []byte) {
	t.Helper()
	data, err := p.Respond(v, c.Root())
	if err != nil || kindOf(data) != want {
		t.Fatalf("want a reply that is %s, got error %v and\n%s", want, err, data)
	}
	got, err := c.Apply(data)
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return got, data
}

func pair[T any](opts ...gcf.Option) (*delta.Producer[T], *delta.Consumer[T]) {
	return delta.NewProducer[T](opts...), delta.NewConsumer[T](opts...)
}

func wantError(t *testing.T, err error, code, phrase string) {
	t.Helper()
	if got, ok := errors.AsType[*gcf.Error](err); !ok || got.Code != code || !strings.Contains(got.Error(), phrase) {
		t.Errorf("got error %v, want %s with %q", err, code, phrase)
	}
}

// whole checks that a value whose type is no keyed set has a root, and arrives as it is.
func whole[T any](t *testing.T, v T) {
	t.Helper()
	p, c := pair[T]()
	for _, kind := range []string{"full", "unchanged"} {
		if got, _ := exchange(t, p, c, v, kind); !reflect.DeepEqual(got, v) || !strings.HasPrefix(c.Root(), "tree:") {
			t.Errorf("got %#v with the root %q, want %#v", got, c.Root(), v)
		}
	}
}

func TestAnyTypeHasARoot(t *testing.T) {
	type (
		spacedKey struct {
			ID int `gcf:"a b,key"`
		}
		path struct {
			ID int `gcf:",key"`
			A  int `json:"a>b"`
		}
		Extra  struct{ Note string }
		sparse struct {
			ID int `gcf:",key"`
			*Extra
		}
		spacedTable struct {
			Rows []row `json:"my rows"`
		}
	)
	whole(t, 7)
	whole[any](t, nil)
	whole(t, struct{}{})
	whole(t, []string(nil))
	whole(t, []string{})
	whole(t, map[string]row{"a": {1, "x"}})
	whole(t, []struct{ ID int }{{1}, {1}})
	whole(t, []spacedKey{{1}})
	whole(t, []path{{1, 2}})
	whole(t, []sparse{{1, nil}, {2, &Extra{"x"}}})
	whole(t, &spacedTable{rowsAt(0, 2)})
}

func TestWrongTags(t *testing.T) {
	type twoKeys struct {
		A int `gcf:",key"`
		B int `gcf:",key"`
	}
	_, err := delta.NewProducer[[]twoKeys]().Respond([]twoKeys{{}}, "")
	wantError(t, err, "unsupported_type", "is the key already")

	type badGraph struct {
		Symbols int `gcf:",symbols"`
	}
	p, c := pair[badGraph]()
	_, respondErr := p.Respond(badGraph{}, "")
	_, applyErr := c.Apply([]byte("GCF profile=graph\n"))
	for _, err := range []error{delta.Check[badGraph](), respondErr, applyErr} {
		wantError(t, err, "unsupported_type", "Symbols")
	}
	if err := errors.Join(delta.Check[[]row](), delta.Check[*page](), delta.Check[*graph.Payload]()); err != nil {
		t.Error(err)
	}
}

type wide struct {
	row
	When  time.Time
	Data  []byte
	Count int64 `json:",string"`
	Ratio float32
	Any   any
}

func TestScalarsOfEveryKind(t *testing.T) {
	type table struct {
		Rows   []*wide
		Hidden int `gcf:"-"`
	}
	when := time.Date(2026, 1, 2, 3, 4, 5, 6, time.UTC)
	p, c := pair[*table](delta.NoSizeGuard())
	v := &table{Rows: []*wide{{row{1, "a"}, when, []byte{1, 2}, math.MinInt64, 0.1, "true"}}}
	for _, kind := range []string{"full", "delta"} {
		if got, _ := exchange(t, p, c, v, kind); !reflect.DeepEqual(got, v) {
			t.Errorf("got %+v, want %+v", got.Rows[len(got.Rows)-1], v.Rows[len(v.Rows)-1])
		}
		v.Rows = append(v.Rows, &wide{row: row{ID: 1 + len(v.Rows)}, When: when, Any: int64(3)})
	}
}

func TestValuesWithoutDeltas(t *testing.T) {
	type table struct{ Rows []*wide }
	p := delta.NewProducer[*table]()
	for phrase, v := range map[string]*table{
		"is nil; pass an empty value": nil,
		"Rows[0].Any: ":               {[]*wide{{Any: math.NaN()}}},
	} {
		_, err := p.Respond(v, "")
		wantError(t, err, "unsupported_value", phrase)
	}
	g := chain(2)
	g.Edges[0].Target = "absent"
	_, err := delta.NewProducer[graph.Payload]().Respond(g, "")
	wantError(t, err, "unknown_edge_reference", "absent")
}

func TestFullPayloadIsOrdinaryGCF(t *testing.T) {
	p, c := pair[[]row]()
	v := []row{{2, ""}, {1, ""}}
	_, data := exchange(t, p, c, v, "full")
	if want := "GCF profile=generic pack_root=" + c.Root() + " key=id\n## [2]{@id,name}\n2|\"\"\n1|\"\"\n"; string(data) != want {
		t.Errorf("got\n%swant\n%s", data, want)
	}
	var got []row
	if err := gcf.Unmarshal(data, &got); err != nil || !reflect.DeepEqual(got, v) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDuplicateKeys(t *testing.T) {
	p, c := pair[[]row]()
	v := rowsAt(0, 40)
	exchange(t, p, c, v, "full")
	twice := append(rowsAt(0, 40), row{3, "again"})
	if got, _ := exchange(t, p, c, twice, "rootless"); !reflect.DeepEqual(got, twice) || c.Root() != "" {
		t.Errorf("got %v with the root %q", got, c.Root())
	}
	exchange(t, p, c, v, "full")
}

func TestValuesAreNotShared(t *testing.T) {
	p, c := pair[[]row]()
	v := rowsAt(0, 40)
	got, _ := exchange(t, p, c, v, "full")
	v[1].Name, got[2].Name = "changed by the sender", "changed by the reader"
	if got, _ = exchange(t, p, c, v, "delta"); !reflect.DeepEqual(got, v) {
		t.Errorf("got %v", got)
	}

	gp, gc := pair[*graph.Payload]()
	g := chain(40)
	g.Symbols[39].Score = 0.785
	held, _ := exchange(t, gp, gc, &g, "full")
	if g.PackRoot != "" || g.Symbols[39].Score != 0.785 || held.PackRoot != gc.Root() {
		t.Errorf("the sender has %q and %v, the reader %q", g.PackRoot, g.Symbols[39], held.PackRoot)
	}
	g.Symbols[0].Score, held.Symbols[5].Provenance = 0.9, "changed"
	if held, _ = exchange(t, gp, gc, &g, "delta"); describeSymbols(*held) != describeSymbols(g) {
		t.Errorf("got %v", held.Symbols)
	}
}
