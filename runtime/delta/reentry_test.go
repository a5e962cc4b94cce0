package delta_test

import (
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/graph"
)

// callback is text whose unmarshaler calls onUnmarshal, once.
type callback string

var onUnmarshal func()

func (c *callback) UnmarshalText(text []byte) error {
	*c = callback(text)
	if call := onUnmarshal; call != nil {
		onUnmarshal = nil
		call()
	}
	return nil
}

type callingRow struct {
	ID   int      `json:"id" gcf:",key"`
	Name callback `json:"name"`
}

func TestUnmarshalerMayAskForTheRoot(t *testing.T) {
	p, c := pair[[]callingRow](delta.NoSizeGuard())
	for _, step := range []struct {
		name callback
		kind string
	}{{"a", "full"}, {"b", "delta"}, {"b", "unchanged"}} {
		before, during := c.Root(), "not called"
		onUnmarshal = func() {
			c.UseReceiver(graph.NewReceiver())
			during = c.Root()
		}
		exchange(t, p, c, []callingRow{{1, step.name}}, step.kind)
		if during != before {
			t.Errorf("%s: the unmarshaler saw the root %q, want %q", step.kind, during, before)
		}
	}
}

func TestOvertakenReplyLeavesTheNewerRoot(t *testing.T) {
	for kind, name := range map[string]callback{"delta": "b", "unchanged": "a"} {
		p, c := pair[[]callingRow](delta.NoSizeGuard())
		exchange(t, p, c, []callingRow{{1, "a"}}, "full")
		slow, err := p.Respond([]callingRow{{1, name}}, c.Root())
		if err != nil {
			t.Fatal(err)
		}
		newer := []callingRow{{1, "c"}}
		onUnmarshal = func() { exchange(t, p, c, newer, "delta") }
		_, err = c.Apply(slow)
		if kind == "delta" {
			wantError(t, err, "base_mismatch", "another reply")
		} else if err != nil {
			t.Error(err)
		}
		exchange(t, p, c, newer, "unchanged")
	}
}

func TestUnmarshalerMayUseTheReceiver(t *testing.T) {
	data, err := graph.NewSession().Marshal(chain(2))
	if err != nil {
		t.Fatal(err)
	}
	var (
		receiver graph.Receiver
		inner    graph.Payload
		innerErr error
		outer    struct {
			Tool callback `json:"tool"`
		}
	)
	onUnmarshal = func() { innerErr = receiver.Unmarshal(data, &inner) }
	err = receiver.Unmarshal(data, &outer)
	if err != nil || innerErr != nil || outer.Tool != "find" || len(inner.Symbols) != 2 {
		t.Errorf("got %v and %v, with the errors %v and %v", outer, inner, err, innerErr)
	}
}
