package conformance

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/deltawire"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

func init() {
	operations["generic-pack-root"] = runSetRoot
	operations["generic-delta"] = runSetDelta
	operations["generic-delta-decode"] = runSetApply
	operations["generic-delta-verify"] = runSetApply
	operations["generic-delta-session"] = runSetSession
}

type keyedRows = []map[string]json.RawMessage

type keyedSet struct {
	Name, Key string
	Fields    []string
	Rows      keyedRows
}

// table takes each token from the payload of its scalar, so from the one writer.
func (k keyedSet) table(t *testing.T) *deltawire.Set {
	t.Helper()
	s := &deltawire.Set{Schema: deltawire.Schema{Name: k.Name, Columns: k.Fields, Key: slices.Index(k.Fields, k.Key)}}
	for _, row := range k.Rows {
		var cells []string
		for _, name := range k.Fields {
			payload := string(convert(t, gcf.FromJSON, row[name]))
			cells = append(cells, payload[len(header.GenericLine+"="):len(payload)-1])
		}
		s.Add(cells)
	}
	if err := s.Seal(); err != nil {
		t.Fatal(err)
	}
	return s
}

type keyedDelta struct {
	deltaHeader
	Key            string
	Fields         []string
	Added, Changed keyedRows
	Removed        []json.RawMessage
}

func (k keyedDelta) delta(t *testing.T) *deltawire.SetDelta {
	t.Helper()
	removed := keyedSet{Key: k.Key, Fields: []string{k.Key}}
	for _, key := range k.Removed {
		removed.Rows = append(removed.Rows, map[string]json.RawMessage{k.Key: key})
	}
	return &deltawire.SetDelta{
		Header: k.header(), Key: k.Key,
		Added:   keyedSet{Key: k.Key, Fields: k.Fields, Rows: k.Added}.table(t),
		Changed: keyedSet{Key: k.Key, Fields: k.Fields, Rows: k.Changed}.table(t),
		Removed: removed.table(t),
	}
}

func runSetRoot(t *testing.T, f *fixture) {
	f.wantBytes(t, []byte(parsed[keyedSet](t, f.Input).table(t).Root()))
}

func runSetDelta(t *testing.T, f *fixture) {
	f.wantBytes(t, parsed[keyedDelta](t, f.Input).delta(t).Append(nil))
}

// runSetApply takes the delta from a payload or from a description.
func runSetApply(t *testing.T, f *fixture) {
	in := parsed[struct {
		Base                  keyedSet
		Delta                 *keyedDelta
		Wire, ExpectedNewRoot string
	}](t, f.Input)
	if in.Delta != nil {
		in.Delta.NewRoot = in.ExpectedNewRoot
		in.Wire = string(in.Delta.delta(t).Append(nil))
	}
	d, err := deltawire.ParseSetDelta(deltaText(t, []byte(in.Wire)), config.Default)
	var next *deltawire.Set
	if err == nil {
		next, err = in.Base.table(t).Apply(d)
	}
	if !f.settlesFault(t, err) {
		f.wantBytes(t, []byte(next.Root()))
	}
}

func runSetSession(t *testing.T, f *fixture) {
	in := parsed[struct {
		Base    keyedSet
		Updates []keyedSet
		Tool    string
		Policy  struct {
			Mode string
			N    int
		}
	}](t, f.Input)
	type emission struct {
		IsFull bool
		Wire   string
	}
	expected := parsed[struct {
		InitialFull string
		Emissions   []emission
	}](t, f.Expected)
	policies := map[string]gcf.Option{"fixedN": delta.ReanchorEvery(in.Policy.N), "sizeGuard": delta.ReanchorBySize()}
	producer := deltawire.Producer{Config: config.New([]gcf.Option{delta.NoSizeGuard(), policies[in.Policy.Mode]})}
	shelf := store.ShelfOf(&producer.Config.Delta)
	consumer := deltawire.SetConsumer{Config: config.Default, Schema: in.Base.table(t).Schema}
	var got []emission
	for _, update := range append([]keyedSet{in.Base}, in.Updates...) {
		s := update.table(t)
		s.Tool = in.Tool
		reply, err := producer.RespondSet(context.Background(), deltawire.Request{Shelf: shelf, PriorRoot: consumer.Root()}, s)
		if err == nil {
			err = consumer.Apply(reply, func(*reader.Reader) {})
		}
		if err != nil || consumer.Root() != s.Root() {
			t.Fatalf("the consumer holds %q, with error %v, after\n%s", consumer.Root(), err, reply)
		}
		got = append(got, emission{!strings.Contains(string(reply), " delta=true "), string(reply)})
	}
	if want := append([]emission{{true, expected.InitialFull}}, expected.Emissions...); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}
