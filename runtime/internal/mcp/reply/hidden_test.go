package reply

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
)

type (
	login struct {
		User     string
		Password string `gcf:"-"`
	}
	bothHide struct {
		Password string `json:"-" gcf:"-"`
		Login    login  `json:"-"`
	}
	// Embedded is exported so that a pointer to it may be embedded.
	Embedded struct{ Password string }
	boxed    struct{ Value any }
	tree     struct {
		Children []*tree
		Value    any
	}
	redacted struct{ Password string }
	wrapped  struct{ Login login }
	ownGCF   struct{ Password string }
)

func (*redacted) MarshalJSON() ([]byte, error) { return []byte(`"***"`), nil }
func (wrapped) MarshalText() ([]byte, error)   { return []byte("***"), nil }
func (ownGCF) MarshalGCF() ([]byte, error)     { return []byte("GCF profile=generic\n"), nil }

// The verdict is compared with what the two encoders really send.
func TestHiddenAgreesWithTheEncoders(t *testing.T) {
	const secret = "hunter2"
	l := login{"u", secret}
	shared := []any{1, l}
	values := map[string]any{
		"nil":                       nil,
		"untagged":                  map[string]any{"a": []any{1, "b", nil, time.Unix(0, 0)}},
		"field":                     l,
		"pointer":                   &l,
		"array":                     [1]login{l},
		"map of slices":             map[string][]*login{"a": {nil, &l}},
		"interfaces":                tree{Children: []*tree{{}, {Value: map[int]any{1: [1]any{boxed{&l}}}}}},
		"prefix of a slice":         []any{shared[:1], shared},
		"hidden from both":          bothHide{secret, l},
		"unexported":                struct{ l login }{l},
		"promoted":                  struct{ login }{l},
		"promoted interface":        struct{ *boxed }{&boxed{l}},
		"nil embedded pointer":      struct{ *boxed }{},
		"marshaler":                 wrapped{l},
		"pointer marshaler":         []redacted{{secret}},
		"marshaler JSON passes by":  map[string]redacted{"a": {secret}},
		"the same, in an interface": []any{redacted{secret}},
		"hidden embedded struct": struct {
			*Embedded `gcf:"-"`
		}{&Embedded{secret}},
		"shadowed in GCF only": struct {
			Embedded
			Mask string `gcf:"Password"`
		}{Embedded{secret}, "***"},
		"renamed": struct {
			Password string `json:"p" gcf:"q"`
		}{secret},
		"in GCF only": struct {
			Password string `json:"-" gcf:"p"`
		}{secret},
	}
	leaks := 0
	for name, v := range values {
		inJSON, err := json.Marshal(v)
		if err != nil {
			t.Fatal(name, err)
		}
		inGCF, err := gcf.Marshal(v)
		if err != nil {
			t.Fatal(name, err)
		}
		want := strings.Contains(string(inJSON), secret) && !strings.Contains(string(inGCF), secret)
		if got := JSONShowsMore(v); got != want {
			t.Errorf("%s: got %v for\n%s\n%s", name, got, inJSON, inGCF)
		}
		if want {
			leaks++
		}
	}
	if leaks != 12 {
		t.Errorf("%d values show more in JSON, want 12", leaks)
	}
}

func TestHiddenGoesByType(t *testing.T) {
	for _, v := range []any{[]login{}, (*login)(nil), boxed{map[string]login(nil)}, ownGCF{}} {
		if !JSONShowsMore(v) {
			t.Errorf("%#v: got false", v)
		}
	}
}

func TestHiddenEndsOnCycles(t *testing.T) {
	node, object, list := &tree{}, map[string]any{}, make([]any, 2)
	node.Children, node.Value, object["list"], list[0] = []*tree{node}, object, list, list
	object["self"] = object
	if JSONShowsMore(node) {
		t.Error("got true without a hidden field")
	}
	if list[1] = (login{}); !JSONShowsMore(node) {
		t.Error("got false with a hidden field")
	}
}
