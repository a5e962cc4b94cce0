package delta_test

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func TestSizeGuard(t *testing.T) {
	flips := 0
	for n, last := 1, "full"; n < 40; n++ {
		free, c := pair[[]row](delta.NoSizeGuard())
		exchange(t, free, c, rowsAt(0, n), "full")
		_, small := exchange(t, free, c, rowsAt(1, n), "delta")
		_, full := exchange(t, free, delta.NewConsumer[[]row](), rowsAt(1, n), "full")
		want := "full"
		if float64(len(small)) < 0.6*float64(len(full)) {
			want = "delta"
		}
		guarded, c := pair[[]row]()
		exchange(t, guarded, c, rowsAt(0, n), "full")
		exchange(t, guarded, c, rowsAt(1, n), want)
		if want != last {
			flips, last = flips+1, want
		}
	}
	if flips != 1 {
		t.Errorf("the guard changed its mind %d times", flips)
	}
}

func TestReanchoring(t *testing.T) {
	for _, test := range []struct {
		option gcf.Option
		fulls  []int
	}{
		{nil, []int{0, 15}},
		{delta.ReanchorEvery(7), []int{0, 7, 14}},
		{delta.ReanchorEvery(0), []int{0}},
		{delta.ReanchorBySize(), []int{0, 5, 10, 15}},
	} {
		p, c := pair[[]row](test.option)
		for version := range 18 {
			want := "delta"
			if slices.Contains(test.fulls, version) {
				want = "full"
			}
			// Neither a lost reply nor one without a change moves the count.
			if _, err := p.Respond(rowsAt(-version-1, 40), c.Root()); err != nil {
				t.Fatal(err)
			}
			exchange(t, p, c, rowsAt(version, 40), want)
			exchange(t, p, c, rowsAt(version, 40), "unchanged")
		}
	}
}

func TestScopesKeepBasesApart(t *testing.T) {
	p, c := pair[[]row]()
	exchange(t, p.For("a"), c, rowsAt(0, 40), "full")
	exchange(t, p.For("a"), c, rowsAt(1, 40), "delta")
	exchange(t, p.For("b"), c, rowsAt(2, 40), "full")
	exchange(t, p, c, rowsAt(3, 40), "full")
}

func TestStoreDropsWhatWasUsedLongestAgo(t *testing.T) {
	// Room for three results of about 41 kB.
	p := delta.NewProducer[[]row](delta.MaxStoreBytes(130_000))
	var readers []*delta.Consumer[[]row]
	for i := range 4 {
		readers = append(readers, delta.NewConsumer[[]row]())
		exchange(t, p.For(fmt.Sprint(i)), readers[i], rowsAt(0, 1000), "full")
		exchange(t, p.For("0"), readers[0], rowsAt(0, 1000), "unchanged")
	}
	exchange(t, p.For("huge"), delta.NewConsumer[[]row](), rowsAt(0, 5000), "full")
	exchange(t, p.For("0"), readers[0], rowsAt(1, 1000), "delta")
	exchange(t, p.For("3"), readers[3], rowsAt(1, 1000), "delta")
	exchange(t, p.For("1"), readers[1], rowsAt(1, 1000), "full")
}

func TestEchoKeepsABaseInTheStore(t *testing.T) {
	// Room for three results of about 41 kB.
	p, c := pair[[]row](delta.MaxStoreBytes(130_000))
	exchange(t, p, c, rowsAt(0, 1000), "full")
	exchange(t, p.For("idle"), delta.NewConsumer[[]row](), rowsAt(0, 1000), "full")
	// This reply is lost, so the reader still needs the base that was stored first.
	if _, err := p.Respond(rowsAt(1, 1000), c.Root()); err != nil {
		t.Fatal(err)
	}
	exchange(t, p.For("new"), delta.NewConsumer[[]row](), rowsAt(0, 1000), "full")
	exchange(t, p, c, rowsAt(2, 1000), "delta")
}

func TestStoreBoundsTheHeap(t *testing.T) {
	const limit = 1 << 20
	heap := func() int64 {
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	fill := func(name string, scopes int, respond func(scope string) ([]byte, error)) {
		before := heap()
		for i := range scopes {
			if _, err := respond(fmt.Sprint(i)); err != nil {
				t.Fatal(err)
			}
		}
		if held := heap() - before; held < limit/2 || held > limit*5/4 {
			t.Errorf("%s: the store holds %d bytes, with a limit of %d", name, held, limit)
		}
		runtime.KeepAlive(respond)
	}
	for size, scopes := range map[int]int{1: 4000, 200: 400} {
		sets, rows := delta.NewProducer[[]row](delta.MaxStoreBytes(limit)), rowsAt(0, size)
		fill(fmt.Sprint(size, " rows"), scopes, func(scope string) ([]byte, error) { return sets.For(scope).Respond(rows, "") })
		graphs, g := delta.NewProducer[graph.Payload](delta.MaxStoreBytes(limit)), chain(size)
		fill(fmt.Sprint(size, " symbols"), scopes/2, func(scope string) ([]byte, error) { return graphs.For(scope).Respond(g, "") })
	}
}

func TestStoreAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, c := pair[[]row](delta.MaxStoreAge(time.Minute))
		exchange(t, p, c, rowsAt(0, 40), "full")
		time.Sleep(time.Minute)
		exchange(t, p, c, rowsAt(0, 40), "unchanged")
		time.Sleep(time.Minute)
		exchange(t, p, c, rowsAt(1, 40), "delta")
		time.Sleep(time.Minute + 1)
		exchange(t, p, c, rowsAt(2, 40), "full")
	})
}

func TestChangesThatTheRootDoesNotHash(t *testing.T) {
	for name, change := range map[string]func(*graph.Payload){
		"status":   func(g *graph.Payload) { g.Edges[0].Status = "added" },
		"repeated": func(g *graph.Payload) { g.Edges = slices.Insert(g.Edges, 0, g.Edges[0]) },
		"tool":     func(g *graph.Payload) { g.Tool = "other" },
		"budget":   func(g *graph.Payload) { g.Budget = 5 },
		"tokens":   func(g *graph.Payload) { g.Tokens = 5 },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p, c := pair[graph.Payload]()
				g := chain(40)
				exchange(t, p, c, g, "full")
				change(&g)
				g.PackRoot = c.Root()
				// This reply is lost, and the root cannot tell the producer so.
				if _, err := p.Respond(g, c.Root()); err != nil {
					t.Fatal(err)
				}
				time.Sleep(20 * time.Minute)
				if got, _ := exchange(t, p, c, g, "full"); !reflect.DeepEqual(got, g) {
					t.Errorf("got %v", got)
				}
				time.Sleep(20 * time.Minute)
				exchange(t, p, c, g, "unchanged")
				g.Symbols[39].Score = 0.25
				got, _ := exchange(t, p, c, g, "delta")
				if g.PackRoot = c.Root(); !reflect.DeepEqual(got, g) {
					t.Errorf("got %v", got)
				}
			})
		})
	}
}

func TestDanglingEdgesAreDroppedBeforeHashing(t *testing.T) {
	p, c := pair[graph.Payload](graph.DropDanglingEdges())
	g := chain(3)
	exchange(t, p, c, g, "full")
	g.Edges = append(g.Edges, graph.Edge{Source: "absent", Target: "pkg.Function0", Type: "calls"})
	exchange(t, p, c, g, "unchanged")
}

func TestOrderOfASetIsKept(t *testing.T) {
	p, c := pair[[]row](delta.NoSizeGuard())
	rows := rowsAt(0, 6)
	for _, step := range []struct {
		rows []row
		kind string
	}{
		{rows[1:4], "full"},
		{[]row{rows[1], rows[3], rows[5], rows[4]}, "delta"},
		{[]row{rows[3], rows[1], rows[5], rows[4]}, "full"},
		{[]row{rows[0], rows[3], rows[1]}, "full"},
	} {
		if got, _ := exchange(t, p, c, step.rows, step.kind); !slices.Equal(got, step.rows) {
			t.Errorf("got %v, want %v", got, step.rows)
		}
	}
}

func TestSession(t *testing.T) {
	session, receiver := graph.NewSession(), graph.NewReceiver()
	p := delta.NewProducer[graph.Payload]().WithSession(session)
	if _, _, err := p.Prepare(chain(40), ""); err != nil || session.Size() != 0 {
		t.Fatalf("%d symbols count as sent without a commit (%v)", session.Size(), err)
	}
	first, second := delta.NewConsumer[graph.Payload](), delta.NewConsumer[graph.Payload]()
	first.UseReceiver(receiver)
	second.UseReceiver(receiver)
	exchange(t, p, first, chain(40), "full")
	_, data := exchange(t, p, second, chain(41), "full")
	if n := strings.Count(string(data), "# previously transmitted"); n != 40 {
		t.Errorf("got %d references in\n%s", n, data)
	}
	_, err := delta.NewConsumer[graph.Payload]().Apply(data)
	wantError(t, err, "unknown_reference", "@0")

	session.Reset()
	if _, data = exchange(t, p, first, chain(41), "delta"); !strings.Contains(string(data), "@41 fn pkg.Function40 0.50 lsp 0\n") {
		t.Errorf("no full declaration, under an ID that the session has not given, in\n%s", data)
	}
	_, err = p.WithSession(graph.NewSession(graph.NoRedeclare())).Respond(chain(1), "")
	wantError(t, err, "unsupported_value", "NoRedeclare")
}

func TestConcurrentReaders(t *testing.T) {
	checkConcurrentReaders(t, delta.NewProducer[[]row](delta.MaxStoreBytes(20_000)))
	checkConcurrentReaders(t, delta.NewProducer[[]row](delta.MaxStoreBytes(80_000), delta.Key("id")))
}

func checkConcurrentReaders(t *testing.T, p *delta.Producer[[]row]) {
	var wg sync.WaitGroup
	for reader := range 8 {
		wg.Go(func() {
			view, c := p.For(fmt.Sprint(reader%2)), delta.NewConsumer[[]row]()
			for turn := range 20 {
				v := rowsAt(turn/2+reader, 40)
				data, err := view.Respond(v, c.Root())
				got, applyErr := c.Apply(data)
				if err != nil || applyErr != nil || !reflect.DeepEqual(got, v) {
					t.Errorf("got %v, with errors %v and %v", got, err, applyErr)
					return
				}
			}
		})
	}
	wg.Wait()
}

func BenchmarkExchange(b *testing.B) {
	rows, g := rowsAt(1, 1000), chain(500)
	g.Symbols[0].Score = 0.9
	b.Run("rows", func(b *testing.B) { benchmarkExchange(b, rowsAt(0, 1000), rows) })
	b.Run("graph", func(b *testing.B) { benchmarkExchange(b, chain(500), g) })
}

func benchmarkExchange[T any](b *testing.B, old, next T) {
	p, c := pair[T](delta.ReanchorEvery(0))
	exchange(b, p, c, old, "full")
	root := c.Root()
	_, forth := exchange(b, p, c, next, "delta")
	_, back := exchange(b, p, c, old, "delta")
	b.Run("Respond", func(b *testing.B) {
		for b.Loop() {
			if _, err := p.Respond(next, root); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("Apply", func(b *testing.B) {
		for b.Loop() {
			if _, err := c.Apply(forth); err != nil {
				b.Fatal(err)
			}
			forth, back = back, forth
		}
	})
}

func TestForgetDropsOneScope(t *testing.T) {
	p := delta.NewProducer[[]row](delta.NoSizeGuard())
	gone, kept := delta.NewConsumer[[]row](), delta.NewConsumer[[]row]()
	exchange(t, p.For("gone"), gone, rowsAt(0, 2), "full")
	exchange(t, p.For("kept"), kept, rowsAt(0, 2), "full")
	p.For("gone").Forget()
	exchange(t, p.For("gone"), gone, rowsAt(1, 2), "full")
	exchange(t, p.For("kept"), kept, rowsAt(1, 2), "delta")
}

func TestDeltaCarriesEveryNumberThatAFullPayloadDoes(t *testing.T) {
	p, c := pair[graph.Payload](delta.NoSizeGuard())
	g := chain(1)
	g.Budget, g.Tokens = math.MaxInt, math.MaxInt
	exchange(t, p, c, g, "full")
	g.Symbols[0].Distance = math.MaxInt
	got, _ := exchange(t, p, c, g, "delta")
	if got.Budget != g.Budget || got.Tokens != g.Tokens || !slices.Equal(got.Symbols, g.Symbols) {
		t.Errorf("got %+v, want %+v", got, g)
	}
}

func TestNilSessionIsNone(t *testing.T) {
	p, c := pair[graph.Payload]()
	_, data := exchange(t, p.WithSession(graph.NewSession()).WithSession(nil), c, chain(1), "full")
	if strings.Contains(string(data), "session=") {
		t.Errorf("got %s", data)
	}
}

func TestZeroValuesNameTheirConstructors(t *testing.T) {
	var p delta.Producer[[]row]
	p.Forget()
	_, err := p.For("scope").Respond(nil, "")
	wantError(t, err, "unsupported_value", "delta.NewProducer")
	var c delta.Consumer[[]row]
	_, err = c.Apply(nil)
	if wantError(t, err, "unsupported_value", "delta.NewConsumer"); c.Root() != "" {
		t.Errorf("the root is %q", c.Root())
	}
}
