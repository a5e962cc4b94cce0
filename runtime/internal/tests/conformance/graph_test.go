package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

func init() {
	operations["graph-encode"] = runGraphEncode
	operations["graph-decode"] = runGraphDecode
	operations["graph-error"] = runGraphError
	operations["graph-stream-encode"] = runGraphStream
	operations["session"] = runSession
}

// parsed reads a part of a fixture.
func parsed[T any](t *testing.T, value []byte) *T {
	t.Helper()
	v := new(T)
	if err := json.Unmarshal(value, v); err != nil {
		t.Fatal(err)
	}
	return v
}

func runGraphEncode(t *testing.T, f *fixture) {
	got, err := parsed[graph.Payload](t, f.Input).MarshalGCF()
	if err != nil {
		t.Fatal(err)
	}
	f.wantBytes(t, got)
}

func runGraphDecode(t *testing.T, f *fixture) {
	want := parsed[graph.Payload](t, f.Expected)
	var got graph.Payload
	if err := got.UnmarshalGCF(f.payload(t)); err != nil {
		t.Fatal(err)
	}
	wantPayload(t, &got, want)
	wantPayload(t, parsed[graph.Payload](t, convert(t, gcf.ToJSON, f.payload(t))), want)
}

func runGraphError(t *testing.T, f *fixture) {
	f.wantError(t, new(graph.Payload).UnmarshalGCF(f.payload(t)))
	runError(t, f)
}

func runGraphStream(t *testing.T, f *fixture) {
	var opts []gcf.Option
	if parsed[struct {
		Options struct{ LabeledTrailerCounts bool }
	}](t, f.raw).Options.LabeledTrailerCounts {
		opts = append(opts, graph.LabeledCounts())
	}
	in := parsed[graph.Payload](t, f.Input)
	var out bytes.Buffer
	var err error
	w := graph.NewWriter(&out, graph.Header{Tool: in.Tool, Budget: in.Budget, PackRoot: in.PackRoot}, opts...)
	for _, s := range in.Symbols {
		err = errors.Join(err, w.WriteSymbol(s))
	}
	for _, e := range in.Edges {
		err = errors.Join(err, w.WriteEdge(e))
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	f.wantBytes(t, out.Bytes())
}

// runSession also reads each payload back.
func runSession(t *testing.T, f *fixture) {
	calls := parsed[struct{ Calls []fixture }](t, f.raw).Calls
	if len(calls) == 0 {
		t.Fatal("the fixture has no calls")
	}
	session, receiver := graph.NewSession(), graph.NewReceiver()
	for _, call := range calls {
		in := parsed[graph.Payload](t, call.Input)
		data, err := session.Marshal(in)
		if err != nil {
			t.Fatal(err)
		}
		call.wantBytes(t, data)
		var got graph.Payload
		if err := receiver.Unmarshal(data, &got); err != nil {
			t.Fatal(err)
		}
		wantPayload(t, &got, in)
	}
}

func wantPayload(t *testing.T, got, want *graph.Payload) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("graphs differ\n got: %#v\nwant: %#v", got, want)
	}
}
