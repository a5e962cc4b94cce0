package delta_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

type ticket struct {
	ID     int               `json:"id" gcf:",key"`
	Title  string            `json:"title"`
	Owner  map[string]string `json:"owner,omitempty"`
	Labels []string          `json:"labels,omitempty"`
}

type page struct {
	Total  int      `json:"total"`
	Cursor string   `json:"cursor,omitempty"`
	Items  []ticket `json:"items"`
}

func tickets(n int) page {
	p := page{Total: n, Cursor: "abc"}
	for id := range n {
		p.Items = append(p.Items, ticket{id, fmt.Sprint("the title of ticket ", id), map[string]string{"login": "ann"}, []string{"bug"}})
	}
	return p
}

// afterRoots returns a delta from the end of its roots on.
func afterRoots(data []byte) string {
	_, rest, _ := strings.Cut(string(data), "new_root=tree:")
	return strings.TrimLeft(rest, "0123456789")
}

func TestDeltaOfAPage(t *testing.T) {
	p, c := pair[page](gcf.Canonical())
	v := tickets(30)
	_, full := exchange(t, p, c, v, "full")
	var plain page
	if err := gcf.Unmarshal(full, &plain); err != nil || !reflect.DeepEqual(plain, v) {
		t.Errorf("Unmarshal gives %v, %v", plain, err)
	}
	exchange(t, p, c, v, "unchanged")
	v.Items[3].Labels, v.Total, v.Cursor = []string{"bug", "urgent"}, 31, ""
	v.Items = slices.Insert(v.Items[:29], 0, ticket{ID: 99, Title: "new"})
	got, data := exchange(t, p, c, v, "delta")
	const want = ` list=items key=id
## set
  total=31
unset[1]: cursor
## added [1]{id,title}
99|new
## patched [1]{id,"to set"}
@0 3|^
."to set" {}
    labels[2]: bug,urgent
## removed [1]{id}
29
## moved [1]{id,"new index"}
99|0
`
	if afterRoots(data) != want || !reflect.DeepEqual(got, v) {
		t.Errorf("got %v from\n%s", got, data)
	}
	v.Items[2].Title = strings.Repeat("long ", 100)
	exchange(t, p, c, v, "delta")
	v.Items[2].Owner, v.Items[2].Labels = nil, []string{"done"}
	got, data = exchange(t, p, c, v, "delta")
	if !reflect.DeepEqual(got, v) || !strings.Contains(string(data), "## patched [1]") || strings.Contains(string(data), "long") {
		t.Errorf("got %v from\n%s", got, data)
	}
	v.Items[1], v.Items[20] = v.Items[20], v.Items[1]
	if got, data = exchange(t, p, c, v, "delta"); !reflect.DeepEqual(got, v) || !strings.Contains(string(data), "## moved [2]") {
		t.Errorf("got %v from\n%s", got, data)
	}
}

func TestRootOfATree(t *testing.T) {
	sum := sha256.Sum256([]byte(`{"a":[2,1.5,"1",null,true],"b":{"x":"é\n","y":{}}}`))
	want := fmt.Sprintf("tree:%020d%020d", binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:]))
	p, c := pair[json.RawMessage]()
	if exchange(t, p, c, json.RawMessage(`{"b": {"y": {}, "x": "\u00e9\n"}, "a": [2, 1.50, "1", null, true]}`), "full"); c.Root() != want {
		t.Errorf("got %s, want %s", c.Root(), want)
	}
}

func TestChangesOfJSON(t *testing.T) {
	const pods = `{"kind":"List","data":{"page":{"next":"%s"},"items":[%s]}}`
	const a, b, other = `{"meta":{"ns":"x","name":"a"},"n":1}`, `{"meta":{"name":"a"},"n":2}`, `{"meta":{"name":"a"},"n":3}`
	for _, test := range []struct {
		from, to, want string
		opts           []gcf.Option
	}{
		{fmt.Sprintf(pods, "p", a+","+b), fmt.Sprintf(pods, "q", other), ` list=data.items key=meta.ns,meta.name
## set
  ## "data.page"
    next=q
## changed [1]{"meta>name",n}
a|3
## removed [1]{"meta.ns","meta.name"}
x|a
`, []gcf.Option{delta.Key("meta.ns", "meta.name")}},
		{`{"n":3,"hosts":{"a":[1],"b":[2],"c":[3]}}`, `{"n":3,"hosts":{"a":[1],"b":[4]}}`, " list=hosts\n## changed\n  b[1]: 4\nremoved[1]: c\n", nil},
		{`[{"id":1,"x":1},{"id":2,"x":1}]`, `[{"id":1,"x":2},{"id":3,"x":2}]`, " key=id\n## added [1]{id}\n3\n## removed [1]{id}\n2\n",
			[]gcf.Option{delta.Key("id"), gcf.Without("x")}},
		// These have no rows with a key, so the answer is a full payload.
		{`[{"id":1,"x":1}]`, `[{"id":1,"x":2}]`, "", []gcf.Option{delta.Key("id"), gcf.Without("id")}},
		{`[{"id":1}]`, `[{"id":1},{"id":1}]`, "", []gcf.Option{delta.Key("id")}},
		{`[{"id":1}]`, `[{"id":2}]`, "", nil},
		{`1`, `"1"`, "", nil},
	} {
		p, c := delta.NewProducer[json.RawMessage](append(test.opts, delta.NoSizeGuard())...), delta.NewConsumer[any]()
		for i, text := range []string{test.from, test.to, test.to} {
			kind := []string{"full", "delta", "unchanged"}[i]
			if i == 1 && test.want == "" {
				kind = "full"
			}
			data, err := p.Respond(json.RawMessage(text), c.Root())
			if err != nil || kindOf(data) != kind || kind == "delta" && afterRoots(data) != test.want {
				t.Fatalf("%s: want %s, got %v and\n%s", text, kind, err, data)
			}
			var want any
			payload, _ := gcf.FromJSON([]byte(text), test.opts...)
			if got, err := c.Apply(data); err != nil || gcf.Unmarshal(payload, &want) != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, %v, want %v", got, err, want)
			}
		}
	}
}

func TestFlatRowsAsATree(t *testing.T) {
	p, c := delta.NewProducer[[]row](delta.Key("id")), delta.NewConsumer[[]row]()
	v := rowsAt(0, 40)
	exchange(t, p, c, v, "full")
	v[0], v[9] = v[9], v[0]
	if got, _ := exchange(t, p, c, v, "delta"); !reflect.DeepEqual(got, v) {
		t.Errorf("got %v", got)
	}
	if _, data := exchange(t, delta.NewProducer[[]row](gcf.Without("name")), c, v, "full"); strings.Contains(string(data), "name") {
		t.Errorf("the names are not left out:\n%s", data)
	}
	// Only its value shows that this set is not flat.
	wp, wc := pair[[]*wide]()
	for _, v := range [][]*wide{{{}}, {{Any: []any{"x"}}, nil}, {{}}} {
		if got, _ := exchange(t, wp, wc, v, "full"); !reflect.DeepEqual(got, v) {
			t.Errorf("got %v", got)
		}
		exchange(t, wp, wc, v, "unchanged")
	}
}

func TestBrokenHeaderOfATree(t *testing.T) {
	p, c := pair[page]()
	_, full := exchange(t, p, c, tickets(30), "full")
	root := c.Root()
	for _, v := range []page{tickets(30), tickets(31)} {
		data, _ := p.Respond(v, root)
		for at := range strings.IndexByte(string(data), '\n') {
			for _, char := range "\n x" {
				c, _ := holding[page](t, string(full))
				damaged := string(data[:at]) + string(char) + string(data[at+1:])
				if got, err := c.Apply([]byte(damaged)); err == nil && !reflect.DeepEqual(got, v) {
					t.Fatalf("got %v from\n%s", got, damaged)
				}
			}
		}
	}
}

func TestValueMayMentionARoot(t *testing.T) {
	const line = "sent pack_root=tree:0715"
	data, _ := gcf.Marshal(map[string]string{"log": line})
	if _, got := holding[map[string]string](t, string(data)); got["log"] != line {
		t.Errorf("got %v", got)
	}
}

// checkBudget takes values that grow. The first fits a budget, the second only as a delta, and the last not at all.
func checkBudget[T any](t *testing.T, small, larger, huge T) {
	t.Helper()
	full, _ := delta.NewProducer[T]().Respond(small, "")
	budget := len(full)
	p, c := pair[T](gcf.Budget(budget, func(data []byte) int { return len(data) }), gcf.AllowCut())
	for _, step := range []struct {
		v    T
		kind string
	}{{small, "full"}, {larger, "delta"}, {larger, "unchanged"}, {huge, "rootless"}, {larger, "rootless"}, {small, "full"}} {
		if _, data := exchange(t, p, c, step.v, step.kind); len(data) > budget || (c.Root() == "") != (step.kind == "rootless") {
			t.Errorf("%d bytes, and then the root %q, for a budget of %d", len(data), c.Root(), budget)
		}
	}
}

func TestCutPayloadHasNoRoot(t *testing.T) {
	checkBudget(t, tickets(30), tickets(35), tickets(300))
	checkBudget(t, rowsAt(0, 60), rowsAt(0, 70), rowsAt(0, 600))
	checkBudget(t, chain(40), chain(45), chain(400))
	p, c := pair[page](gcf.Offset(28), gcf.AllowCut())
	if got, _ := exchange(t, p, c, tickets(30), "rootless"); len(got.Items) != 2 {
		t.Errorf("got %v", got)
	}
}

func TestGuardComparesWithWhatWouldBeSent(t *testing.T) {
	g := chain(40)
	g.Edges = nil
	for i := range g.Symbols {
		g.Symbols[i].QualifiedName += strings.Repeat("x", 200)
	}
	part := graph.Payload{Tool: g.Tool, Symbols: g.Symbols[:30]}
	for kind, session := range map[string]*graph.Session{"delta": nil, "full": graph.NewSession()} {
		p, c := pair[graph.Payload]()
		exchange(t, p.WithSession(session), c, g, "full")
		exchange(t, p.WithSession(session), c, part, kind)
	}

	from, to := tickets(30), tickets(31)
	for i := range from.Items {
		from.Items[i].Labels = slices.Repeat([]string{"one of many"}, 400)
	}
	copy(to.Items, from.Items)
	to.Items[30].Labels = from.Items[0].Labels
	for kind, layout := range map[string]gcf.Option{"delta": nil, "full": gcf.References()} {
		p, c := pair[page](layout)
		exchange(t, p, c, from, "full")
		exchange(t, p, c, to, kind)
	}
}
