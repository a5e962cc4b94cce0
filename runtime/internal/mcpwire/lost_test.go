package mcpwire_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

// forgetful is a store that can lose what it is given, as one does that restarts from a snapshot.
type forgetful struct {
	delta.Store
	loses bool
}

func (s *forgetful) Swap(ctx context.Context, scope, name string, old, value []byte) (bool, error) {
	if s.loses {
		return true, nil
	}
	return s.Store.Swap(ctx, scope, name, old, value)
}

func textOf[Out any](t *testing.T, tool *mcpwire.Rules, added mcpwire.Added, out Out) []byte {
	t.Helper()
	text, err := send(t, tool, mcpwire.Request{User: "ann", Added: added}, 0, out)
	if err != nil {
		t.Fatal(err)
	}
	return []byte(text)
}

func TestSessionSurvivesAStoreThatGoesBackInTime(t *testing.T) {
	var reported error
	store := &forgetful{Store: delta.NewMemoryStore()}
	s := mcpwire.NewServer([]mcptool.Option{mcptool.UseStore(store, func(_ context.Context, err error) { reported = err })})
	tool, receiver := newTool[graph.Payload](t, s, mcptool.Session()), graph.NewReceiver()
	var added mcpwire.Added
	for i, name := range []string{"a", "lost", "c", "c", "c"} {
		store.loses = name == "lost"
		text := textOf(t, tool, added, graph.Payload{Symbols: []graph.Symbol{{QualifiedName: name, Kind: "type", Provenance: "p"}}})
		var got graph.Payload
		if err := receiver.Unmarshal(text, &got); err != nil || got.Symbols[0].QualifiedName != name || strings.Contains(string(text), reference) != (i > 2) {
			t.Fatalf("step %d: got %s, %v", i, text, err)
		}
		h, _ := gcf.Inspect(text)
		added.Token = header.Token(h.SeenToken)
	}
	if !errors.Is(reported, delta.ErrNotStored) {
		t.Errorf("the hook got %v", reported)
	}
}

func TestOrderIsRightAfterALostReply(t *testing.T) {
	type row struct {
		ID int `gcf:"id,key"`
	}
	up, down := []row{{1}, {2}}, []row{{2}, {1}}
	for _, flush := range []bool{false, true} {
		store := &forgetful{Store: delta.NewMemoryStore()}
		s := mcpwire.NewServer([]mcptool.Option{mcptool.UseStore(store, nil), mcptool.Encoding(delta.MaxStoreAge(-1))})
		tool, c := newTool[[]row](t, s, mcptool.Deltas()), delta.NewConsumer[[]row]()
		ask := func(rows []row) []byte { return textOf(t, tool, mcpwire.Added{PackRoot: c.Root()}, rows) }
		if _, err := c.Apply(ask(up)); err != nil {
			t.Fatal(err)
		}
		if flush {
			store.Store = delta.NewMemoryStore()
		}
		ask(down)
		for range 3 {
			if got, err := c.Apply(ask(down)); err != nil || !slices.Equal(got, down) {
				t.Errorf("flush %v: got %v, %v", flush, got, err)
			}
		}
		if c.Root() == "" {
			t.Errorf("flush %v: the answers have no root any more", flush)
		}
	}
}

func TestOptionsOfTheWholeServer(t *testing.T) {
	store, who := delta.NewMemoryStore(), mcptool.Principal(func(context.Context, http.Header) string { return "ann" })
	for _, tt := range []struct {
		all, own mcptool.Option
		want     string
	}{
		{nil, mcptool.UseStore(store, nil), "mcptool.UseStore"},
		{nil, mcptool.Encoding(delta.UseStore(store, nil)), "mcptool.UseStore"},
		{nil, mcptool.DefaultBudget(500, nil), "give mcptool.DefaultBudget"},
		{mcptool.DefaultBudget(500, nil), who, "mcptool.Principal"},
		{nil, who, "<nil>"},
	} {
		_, err := mcpwire.NewConverter([]mcptool.Option{tt.all, mcptool.ForTool("t", tt.own)}, new(sync.Map))
		if !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("got %v, want %s", err, tt.want)
		}
	}
}

func TestAddedArgumentsLeaveAnOpenSchemaItsOwn(t *testing.T) {
	rules := newConverted(t, mcptool.FieldsArgument()).For("t")
	arguments := rules.Arguments(map[string]any{"type": "object", "additionalProperties": map[string]any{}})
	given := []byte(`{"fields":"own","gcf_\u0066ields":"a, b.c"}`)
	rest, added, err := arguments.Take(given)
	if err != nil || string(rest) != `{"fields":"own"}` || !slices.Equal(added.Fields, []string{"a", "b.c"}) || !rules.MayBeAdded([]byte(`{"\u0066ields":1}`)) {
		t.Errorf("got %s, %+v, %v", rest, added, err)
	}
	for _, path := range []string{"a..b", strings.Repeat("**.", 3000) + "a"} {
		if _, _, err := arguments.Take(fmt.Appendf(nil, `{"gcf_fields":[%q]}`, path)); err == nil {
			t.Errorf("%.20s is taken", path)
		}
	}
}
