// Package reply turns what an MCP tool's handler returns into the text of its result. It is all of the
// adapters that does not depend on an SDK; package mcptool documents the behaviour.
//
// A [Server] holds what all tools share, and [Rules] the settings of one. A [Tool] writes the values of
// a typed handler, and a [Converter] rewrites the JSON of any other. Both go through a call, which
// finds the caller's state: bases, a session, and the pages of a cut answer.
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
	KeepStructured  bool
	Deltas, Session bool
	Fields, Format  bool // a model may choose them
	Budget          *Budget
	Pages           Limit
	Encoding        []gcf.Option
	Principal       func(context.Context, http.Header) string
	OnError         func(ctx context.Context, tool string, err error)
	OnConvert       func(ctx context.Context, tool string, before, after int)

	MaxSessions int
	Principals  int // how often one was given

	// Those of a Converter.
	Skip  []string
	Tools []ToolOptions
}

// Limit is a number of tokens, which is none unless it is positive. A nil Count stands for an estimate.
type Limit struct {
	Tokens int
	Count  func([]byte) int
}

// Budget takes a number of tokens from a tool's input.
type Budget struct {
	Input reflect.Type
	Of    func(input any) int
	Count func([]byte) int
}

// ToolOptions are those of one tool, on top of the server's.
type ToolOptions struct {
	Name    string
	Options []Option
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
	opts := []gcf.Option{unpaged("for the others, make a narrower request if this tool allows one", "to see more of it, ask for less if you can").option}
	if s.Canonical {
		opts = append(opts, gcf.Canonical())
	}
	return append(opts, s.Encoding...)
}

// count is the measure by which JSON and GCF are compared.
func (s *Settings) count(text []byte) int {
	if s.SmallerBy != nil {
		return s.SmallerBy(text)
	}
	return gcf.EstimateTokens(text)
}
