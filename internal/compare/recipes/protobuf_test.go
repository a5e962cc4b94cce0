package recipes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	opaque "google.golang.org/protobuf/cmd/protoc-gen-go/testdata/nameclash/test_name_clash_opaque3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
)

func marshalProto(m proto.Message, opts ...gcf.Option) ([]byte, error) {
	data, err := protojson.Marshal(m)
	if err != nil {
		return nil, err
	}
	return gcf.FromJSON(data, opts...)
}

func unmarshalProto(payload []byte, m proto.Message) error {
	data, err := gcf.ToJSON(payload)
	if err != nil {
		return err
	}
	return protojson.Unmarshal(data, m)
}

// schema stands for a .proto file, so that the test needs no protoc.
const schema = `name: "builds.proto" syntax: "proto3"
enum_type { name: "State" value { name: "QUEUED" number: 0 } value { name: "DONE" number: 1 } }
message_type { name: "Builds" field { name: "builds" number: 1 label: LABEL_REPEATED type: TYPE_MESSAGE type_name: ".Build" } }
message_type {
	name: "Build"
	field { name: "target" number: 1 type: TYPE_STRING }
	field { name: "state" number: 2 type: TYPE_ENUM type_name: ".State" }
	field { name: "size_bytes" number: 3 type: TYPE_UINT64 }
	field { name: "tries" number: 4 type: TYPE_INT32 }
}`

const twoBuilds = `builds { target: "api" state: DONE size_bytes: 52428800 tries: 1 } builds { target: "web" tries: 2 }`

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func parse[M proto.Message](text string, m M) M { return must(m, prototext.Unmarshal([]byte(text), m)) }

var buildsType = must(protodesc.NewFile(parse(schema, new(descriptorpb.FileDescriptorProto)), nil)).Messages().ByName("Builds")

func builds(text string) proto.Message { return parse(text, dynamicpb.NewMessage(buildsType)) }

func Example_protobuf() {
	fmt.Printf("%s", must(marshalProto(builds(twoBuilds))))
	// Output:
	// GCF profile=generic
	// ## builds [2]{target,state,sizeBytes,tries}
	// api|DONE|"52428800"|1
	// web|~|~|2
}

func TestMessagesSurvive(t *testing.T) {
	for _, want := range []proto.Message{
		builds(twoBuilds),
		builds(`builds { size_bytes: 18446744073709551615 }`),
		wrapperspb.Int64(-1 << 63),
		protodesc.ToFileDescriptorProto(descriptorpb.File_google_protobuf_descriptor_proto),
	} {
		for _, opts := range [][]gcf.Option{nil, {gcf.References()}} {
			got := want.ProtoReflect().New().Interface()
			if err := unmarshalProto(must(marshalProto(want, opts...)), got); err != nil || !proto.Equal(got, want) {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		}
	}
}

func TestOpaqueMessageNeedsTheRecipe(t *testing.T) {
	want := parse(`foo { i1: 7 }`, new(opaque.M1))
	if data, err := gcf.Marshal(want); err == nil || !strings.Contains(err.Error(), "docs/recipes.md") {
		t.Errorf("got %v and\n%s", err, data)
	}
	got := new(opaque.M1)
	if err := unmarshalProto(must(marshalProto(want)), got); err != nil || !proto.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestSpacingDoesNotShow(t *testing.T) {
	tight := must(protojson.Marshal(builds(twoBuilds)))
	loose := must(protojson.MarshalOptions{Multiline: true}.Marshal(builds(twoBuilds)))
	if a, b := must(gcf.FromJSON(tight)), must(gcf.FromJSON(loose)); !bytes.Equal(a, b) {
		t.Errorf("the payloads differ:\n%s\n%s", a, b)
	}
	producer := delta.NewProducer[json.RawMessage]()
	root := must(gcf.Inspect(must(producer.Respond(tight, "")))).PackRoot
	if h := must(gcf.Inspect(must(producer.Respond(loose, root)))); h.Kind != gcf.KindUnchanged {
		t.Errorf("other spacing gave a %s payload", h.Kind)
	}
}

func TestOptionsOfProtojsonShow(t *testing.T) {
	data := must(protojson.MarshalOptions{UseProtoNames: true, EmitDefaultValues: true}.Marshal(builds(twoBuilds)))
	want := "GCF profile=generic\n## builds [2]{state,size_bytes}\nDONE|\"52428800\"\nQUEUED|\"0\"\n"
	if got := must(gcf.FromJSON(data, gcf.Fields("builds.state", "builds.size_bytes"))); string(got) != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// protojson spells a double below 1e21 without an exponent, which makes it an integer.
func TestDoubleThatLooksLikeAHugeIntegerIsRefused(t *testing.T) {
	for value, refused := range map[float64]bool{9e18: false, 1e19: true, -1e20: true, 1e21: false} {
		_, err := marshalProto(wrapperspb.Double(value))
		e, _ := errors.AsType[*gcf.Error](err)
		if (err != nil) != refused || refused && e.Code != gcf.CodeOutOfRange {
			t.Errorf("%g gave the error %v", value, err)
		}
	}
}
