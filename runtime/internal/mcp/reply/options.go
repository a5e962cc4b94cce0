// Package reply turns the value that an MCP tool's handler returns into the text of its result. It
// is all of the adapters that does not depend on an SDK; package mcptool documents the behaviour.
package reply

import (
	"context"
	"net/http"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/config"
)

// Settings is the sum of a server's options and a tool's.
type Settings struct {
	JSON, Canonical bool
	SmallerBy       func([]byte) int // if set, GCF is sent only where it counts less than JSON
	Deltas, Session bool
	MaxSessions     int
	Budget          *Budget
	Encoding        []gcf.Option
	Principal       func(context.Context, http.Header) string
	OnError         func(ctx context.Context, tool string, err error)
	Conversion
}

// Budget takes a number of tokens from a tool's input.
type Budget struct {
	Input reflect.Type
	Of    func(input any) int
	Count func([]byte) int
}

// Option changes one setting.
type Option func(*Settings)

// With returns a copy of s with opts applied.
func (s Settings) With(opts []Option) Settings {
	for _, opt := range opts {
		if opt != nil {
			opt(&s)
		}
	}
	return s
}

// encoding returns a new list of the options for a payload: the wording of a cut, the layout, and then
// the user's own.
func (s *Settings) encoding() []gcf.Option {
	opts := []gcf.Option{withoutOffset}
	if !s.Canonical {
		opts = append(opts, gcf.Compact())
	}
	return append(opts, s.Encoding...)
}

// withoutOffset words a cut for a tool, which has no argument that the adapter would take for an offset.
func withoutOffset(c *config.Config) {
	c.Budget.More = func(int) string { return "for the others, make a narrower request if this tool allows one" }
}
