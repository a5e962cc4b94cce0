package govalue_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/tests/lawtest"
	"github.com/gcfgen/gcfgen/runtime/wire"
)

// Probe has the hook of a generated type, with functions that reflection could not be mistaken for.
type Probe struct{ Via string }

func (*Probe) GCFCodec() wire.Hook {
	return wire.Codec[Probe]{
		Encode: func(e *wire.Encoder, at int, _ *Probe) { e.String(at, "hooked") },
		Decode: func(r *wire.Reader, v *Probe) {
			wire.DecodeString(r, &v.Via)
			v.Via += " and back"
		},
	}
}

func marshalsLike(t *testing.T, v any, asJSON []byte) []byte {
	t.Helper()
	want, err := gcf.FromJSON(asJSON)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := gcf.Marshal(v); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%T: %v\n got:\n%s\nwant:\n%s", v, err, got, want)
	}
	return want
}

func TestGeneratedCodeIsUsed(t *testing.T) {
	marshalsLike(t, Probe{}, []byte(`"hooked"`))
	if got, err := gcf.Marshal(&lawtest.Loose{{Value: &Probe{}}}); !wire.NeedsReflection(new(lawtest.Loose)) && !bytes.Contains(got, []byte("\nhooked|")) {
		t.Errorf("inside an interface: got %s, %v", got, err)
	}
	for want, option := range map[string]gcf.Option{"=hooked\n": gcf.Dense(), "Via=x\n": gcf.Canonical()} {
		if got, err := gcf.Marshal(&Probe{"x"}, option); err != nil || !bytes.HasSuffix(got, []byte(want)) {
			t.Errorf("got %s, %v; want it to end in %s", got, err, want)
		}
	}

	// A generated decoder serves at any depth.
	type deep struct {
		Rows []map[string][1]*Probe
		Held any
	}
	data, _ := gcf.FromJSON([]byte(`{"Rows":[{"k":["hooked"]}],"Held":"hooked"}`))
	back := &Probe{"hooked and back"}
	got, want := deep{Held: new(Probe)}, deep{[]map[string][1]*Probe{{"k": {back}}}, back}
	if err := gcf.Unmarshal(data, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPromotedCodecNeverStandsInForTheOuterType(t *testing.T) {
	type byValue struct {
		lawtest.Order
		Extra int
	}
	type byPointer struct {
		*lawtest.Order
		Extra int
	}
	order := lawtest.Order{ID: 7}
	for _, v := range []any{byValue{order, 1}, byPointer{&order, 2}, byPointer{nil, 3}, []struct{ Probe }{{Probe{"fields"}}}} {
		asJSON, err := json.Marshal(v)
		if err != nil {
			t.Fatal(err)
		}
		got := reflect.New(reflect.TypeOf(v))
		if err := gcf.Unmarshal(marshalsLike(t, v, asJSON), got.Interface()); err != nil || !reflect.DeepEqual(got.Elem().Interface(), v) {
			t.Errorf("got %+v, %v; want %+v", got.Elem(), err, v)
		}
	}
}

type handWritten struct{ Secret string }

func (handWritten) MarshalGCF() ([]byte, error) { return nil, nil }

// redacting inherits the hook, and must not pass for generated.
type redacting struct{ lawtest.Order }

func (*redacting) MarshalGCF() ([]byte, error) { return nil, nil }

type validating struct{ N int }

func (*validating) UnmarshalGCF([]byte) error { return errors.New("invalid") }

// opaque is laid out as protoc-gen-go does it for the Opaque API.
type opaque struct {
	_ struct{} `protogen:"opaque.v1"`
}

func TestUnmarshalRefusesWhatItWouldPassOver(t *testing.T) {
	for _, v := range []any{new(validating), new(opaque)} {
		err := gcf.Unmarshal([]byte("GCF profile=generic\nN=1\n"), v)
		if got, ok := errors.AsType[*gcf.Error](err); !ok || got.Code != "unsupported_type" {
			t.Errorf("%T: got %v, want unsupported_type", v, err)
		}
	}
}

type failing struct{ err error }

func (f failing) MarshalJSON() ([]byte, error) { return nil, f.err }

func TestMarshalRefusesWhatTheGeneratorWould(t *testing.T) {
	type endless *endless
	for _, v := range []any{
		[]handWritten{{}},
		redacting{},
		struct{ *redacting }{},
		map[string]any{"a": []*opaque{{}}},
		struct {
			opaque
			Note string
		}{},
		struct {
			A int `gcf:"-,omitempty"`
		}{},
		reflect.Zero(reflect.StructOf([]reflect.StructField{{Name: "A", Type: reflect.TypeFor[int](), Tag: `json:"a",gcf:"-"`}})).Interface(),
		struct{ F func() }{},
		complex(1, 2),
		new(endless),
		struct {
			A int `gcf:",omitemtpy"`
		}{},
		struct {
			A int `gcf:"B"`
			B int
		}{},
	} {
		_, err := gcf.Marshal(v)
		if got, ok := errors.AsType[*gcf.Error](err); !ok || got.Code != "unsupported_type" {
			t.Errorf("%T: got %v, want unsupported_type", v, err)
		}
	}
}

func TestMarshalWrapsTheErrorOfAMarshaler(t *testing.T) {
	cause := errors.New("sealed")
	_, err := gcf.Marshal(map[string][]failing{"keys": {{cause}}})
	if got, ok := errors.AsType[*gcf.Error](err); !ok || got.Path != "keys[0]" || !errors.Is(err, cause) {
		t.Errorf("got %v, want the cause at keys[0]", err)
	}
}

func TestUnmarshalNeedsAPointer(t *testing.T) {
	for _, v := range []any{nil, 1, map[string]any{}, (*int)(nil)} {
		err := gcf.Unmarshal([]byte("GCF profile=generic\na=1\n"), v)
		if got, ok := errors.AsType[*gcf.Error](err); !ok || got.Code != "unsupported_type" {
			t.Errorf("%T: got %v, want unsupported_type", v, err)
		}
	}
}
