package mcpwire_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestNewOrderIsAChange(t *testing.T) {
	type row struct {
		ID   int `gcf:"id,key"`
		Name string
	}
	var up []row
	for id := range 80 {
		up = append(up, row{id, fmt.Sprint("the name of row ", id)})
	}
	swapped := slices.Concat(up[1:2], up[:1], up[2:])
	steps := []struct {
		rows         []row
		lost         bool
		flat, viaKey string
	}{
		{up[:70], false, "full", "full"},
		{up[:70], false, "unchanged", "unchanged"},
		{slices.Concat(up[:70], up[75:], up[70:72]), false, "delta", "delta"},
		{up, false, "full", "delta"},
		{swapped, true, "full", "delta"},
		{swapped, false, "full", "delta"},
		{up, false, "full", "delta"},
	}
	for _, key := range []gcf.Option{nil, delta.Key("id")} {
		s, c := mcpwire.NewServer(nil), delta.NewConsumer[[]row]()
		tool, r := newTool[[]row](t, s, mcptool.Deltas(), mcptool.Encoding(key)), from(s, 1)
		for i, step := range steps {
			r.Added.PackRoot = c.Root()
			text, err := send(t, tool, r, 0, step.rows)
			want := step.flat
			if key != nil {
				want = step.viaKey
			}
			if h, _ := gcf.Inspect([]byte(text)); err != nil || h.Kind != want {
				t.Fatalf("step %d: want %s, got %v and\n%s", i, want, err, text)
			}
			if step.lost {
				continue
			}
			if got, err := c.Apply([]byte(text)); err != nil || !slices.Equal(got, step.rows) {
				t.Fatalf("step %d: got %v, %v", i, got, err)
			}
		}
	}
}
