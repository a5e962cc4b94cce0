package mcpwire_test

import (
	"strings"
	"testing"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
	"github.com/gcfgen/gcfgen/runtime/mcptool"
)

func TestWrongKeyIsNotHiddenByJSON(t *testing.T) {
	type row struct{ ID int }
	s := mcpwire.NewServer(nil)
	_, err := mcpwire.NewTool[int, []row](s, "tool", []mcptool.Option{mcptool.Deltas(), mcptool.Encoding(delta.Key("a,b"))})
	if err == nil || !strings.Contains(err.Error(), "names joined by dots") {
		t.Errorf("a malformed key gives %v", err)
	}
	tool := newTool[[]row](t, s, mcptool.Deltas(), mcptool.Encoding(delta.Key("id")))
	if text, err := send(t, tool, from(s, 1), 0, []row{{1}}); err == nil || !strings.Contains(err.Error(), "row are ID") {
		t.Errorf("a misspelt key gives %q, %v", text, err)
	}
}
