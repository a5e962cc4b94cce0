package graph_test

import (
	"bytes"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/gcfgen/gcfgen/internal/tests/testenv"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// drawAnswer returns a graph over a few symbols, so that they recur and change.
func drawAnswer(t *rapid.T) *graph.Payload {
	g := of()
	for _, name := range rapid.SliceOfNDistinct(rapid.StringMatching("[a-e]"), 1, 4, rapid.ID).Draw(t, "names") {
		s := fn(name, 0.5, rapid.IntRange(0, 1).Draw(t, "distance"))
		switch rapid.IntRange(0, 9).Draw(t, "change") {
		case 7:
			s.Score = 0.785
		case 8:
			s.Provenance = "ast"
		case 9:
			s.Kind = "type"
		}
		g.Symbols = append(g.Symbols, s)
		g.Edges = append(g.Edges, calls(name, g.Symbols[0].QualifiedName))
	}
	return g
}

// A payload of a session has no hash, so a changed letter or digit can pass. This is the damage
// that its counts and its grammar do show.
func damaged(t *rapid.T, data []byte) []byte {
	lines := slices.Collect(bytes.Lines(data))
	i := rapid.IntRange(0, len(lines)-1).Draw(t, "line")
	switch how := rapid.IntRange(0, 3).Draw(t, "damage"); {
	case how == 0 && lines[i][0] == '@':
		return bytes.Join(slices.Delete(lines, i, i+1), nil)
	case how == 1 && lines[i][0] == '@':
		return bytes.Join(slices.Insert(lines, i, lines[i]), nil)
	case how == 2:
		return slices.Insert(bytes.Clone(data), rapid.IntRange(0, len(data)).Draw(t, "at"), 0xFF)
	}
	return data[:rapid.IntRange(0, len(data)-1).Draw(t, "length")]
}

// Replies arrive in order or not at all, and their commits come at any later time. Every whole
// reply must then read as what was sent, and every other must fail and change nothing.
func TestConversation(t *testing.T) {
	type reply struct {
		want   *graph.Payload
		data   []byte
		commit func()
	}
	references := 0
	testenv.Check(t, func(t *rapid.T) {
		limit := graph.MaxSessionSymbols(rapid.SampledFrom([]int{100, 5}).Draw(t, "limit"))
		s, r := graph.NewSession(limit), graph.NewReceiver(limit)
		var underway []reply
		var commits []func()
		held := of()
		next := func(t *rapid.T) reply {
			if len(underway) == 0 {
				t.Skip()
			}
			first := underway[0]
			underway = underway[1:]
			return first
		}
		send := func(t *rapid.T) {
			g := drawAnswer(t)
			data, commit, err := s.Prepare(g)
			check(t, err)
			underway = append(underway, reply{withEdgesAsSet(received(sorted(g))), data, commit})
		}
		deliver := func(t *rapid.T) {
			reply := next(t)
			for range rapid.IntRange(1, 2).Draw(t, "times") {
				check(t, r.Unmarshal(reply.data, held))
				wantGraph(t, withEdgesAsSet(held), reply.want)
			}
			references += bytes.Count(reply.data, []byte("previously"))
			commits = append(commits, reply.commit)
		}
		t.Repeat(map[string]func(*rapid.T){
			"send":     send,
			"deliver":  deliver,
			"exchange": func(t *rapid.T) { send(t); deliver(t); commits[len(commits)-1]() },
			"lose":     func(t *rapid.T) { next(t) },
			"reset":    func(*rapid.T) { s.Reset() },
			"commit": func(t *rapid.T) {
				if len(commits) > 0 {
					commits[rapid.IntRange(0, len(commits)-1).Draw(t, "which")]()
				}
			},
			"damage": func(t *rapid.T) {
				data, before := damaged(t, next(t).data), clone(held)
				if r.Unmarshal(data, held) == nil {
					t.Fatalf("accepted %q", data)
				}
				wantGraph(t, held, before)
			},
		})
	})
	if references == 0 {
		t.Error("no reply had a bare reference")
	}
}

// Replies count as sent at once, and are then lost, late or repeated. Each reads as what was sent, or is refused.
func TestNoWrongSymbol(t *testing.T) {
	resolved, refused := 0, 0
	testenv.Check(t, func(t *rapid.T) {
		s := graph.NewSession(graph.MaxSessionSymbols(rapid.SampledFrom([]int{100, 5}).Draw(t, "limit")))
		r := graph.NewReceiver()
		var sent []*graph.Payload
		var replies [][]byte
		t.Repeat(map[string]func(*rapid.T){
			"reset": func(*rapid.T) { s.Reset() },
			"send": func(t *rapid.T) {
				g := drawAnswer(t)
				data, err := s.Marshal(g)
				check(t, err)
				sent, replies = append(sent, g), append(replies, data)
			},
			"deliver any": func(t *rapid.T) {
				if len(sent) == 0 {
					t.Skip()
				}
				i, got := rapid.IntRange(0, len(sent)-1).Draw(t, "which"), of()
				if err := r.Unmarshal(replies[i], got); err != nil {
					wantError(t, err, "unknown_reference", "")
					refused++
					return
				}
				wantGraph(t, withEdgesAsSet(got), withEdgesAsSet(received(sorted(sent[i]))))
				resolved += bytes.Count(replies[i], []byte("previously"))
			},
		})
	})
	if resolved == 0 || refused == 0 {
		t.Errorf("%d references were resolved, and %d replies refused", resolved, refused)
	}
}

func TestConcurrentHandlers(t *testing.T) {
	s, r := graph.NewSession(), graph.NewReceiver()
	var handlers sync.WaitGroup
	for handler := range 4 {
		handlers.Go(func() {
			for n := 1; n <= 40; n++ {
				g := chain(n)
				data, commit, err := s.Prepare(g)
				if handler%2 == 0 {
					g = chain(n + 1)
					data, commit, err = s.PreparePack(g, 1<<20, nil)
				}
				var got graph.Payload
				if err == nil {
					err = r.Unmarshal(data, &got)
				}
				if err != nil || !slices.Equal(got.Symbols, g.Symbols) {
					t.Errorf("got %v from\n%s", err, data)
					return
				}
				commit()
			}
		})
	}
	handlers.Wait()
	if s.Size() != 41 {
		t.Errorf("got %d symbols, want 41", s.Size())
	}
}
