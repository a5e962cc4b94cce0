package mcpwire_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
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
)

func (*redacted) MarshalJSON() ([]byte, error) { return []byte(`"***"`), nil }
func (wrapped) MarshalText() ([]byte, error)   { return []byte("***"), nil }

func TestJSONForAModelShowsWhatGCFShows(t *testing.T) {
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
	tool := newTool[any](t, mcpwire.NewServer(nil))
	for name, v := range values {
		inGCF, err := gcf.Marshal(v)
		if err != nil {
			t.Fatal(name, err)
		}
		got, err := send(t, tool, mcpwire.Request{Added: mcpwire.Added{Format: "json"}}, 0, v)
		if err != nil || v != nil && !json.Valid([]byte(got)) || strings.Contains(got, secret) != strings.Contains(string(inGCF), secret) {
			t.Errorf("%s: got %s, %v for\n%s", name, got, err, inGCF)
		}
	}
}
