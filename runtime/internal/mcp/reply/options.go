// Package reply turns the value that an MCP tool's handler returns into the text of its result. It
// is all of the adapters that does not depend on an SDK; package mcptool documents the behaviour.
package reply

import (
	"context"
	"net/http"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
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

// encoding returns the options for a payload: the layout, and then the user's own.
func (s *Settings) encoding() []gcf.Option {
	if s.Canonical {
		return s.Encoding
	}
	return append([]gcf.Option{gcf.Compact()}, s.Encoding...)
}
