// Package mcpwire writes the results of MCP tools. It is all of the adapters that does not depend on an
// SDK, and in the proxy files the relay of JSON-RPC; package mcptool documents the behaviour.
//
// A [Server] holds what all tools share, and [Rules] the settings of one. A [Converter] finds the rules
// of tools that know nothing of GCF, and a [Tool] has those of a typed handler. Every result then takes
// the same four steps, each in the file of its name, which [Blocks.Reply] runs:
//
//	classify   which blocks hold a value, and which are text that must stay as it is
//	select     the members that the server and the model want
//	encode     each value as GCF, as a delta, or as JSON where that is cheaper
//	fit        all of it into the budget, keeping the rest for the page tool
package mcpwire

import (
	"context"
	"net/http"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
)

// Settings is the sum of a server's options and a tool's.
type Settings struct {
	JSON            bool
	SmallerBy       func([]byte) int // if set, a typed output is GCF only where that counts less than JSON
	KeepStructured  bool
	Deltas, Session bool
	Fields, Format  bool // a model may choose them
	Budget          *Budget
	Pages           Limit
	Encoding        []gcf.Option
	Principal       func(context.Context, http.Header) string
	Principals      int // how often one was given
	OnError         func(ctx context.Context, tool string, err error)
	OnConvert       func(ctx context.Context, tool string, before, after int)

	// Those of a Converter.
	Skip  []string
	Tools []ToolOptions
}

// Limit is a number of tokens, which is none unless it is positive. A nil Count stands for an estimate.
type Limit struct {
	Tokens int
	Count  func([]byte) int
}

func (l Limit) count(text string) int { return fit.Counter(l.Count)([]byte(text)) }

func (l Limit) fits(text string) bool { return l.count(text) <= l.Tokens }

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

// cost is the measure by which JSON and GCF are compared.
func (s *Settings) cost(text string) int {
	if s.SmallerBy != nil {
		return s.SmallerBy([]byte(text))
	}
	return fit.Estimate(text)
}

// isCheaper reports whether a payload costs less than its JSON. An estimate has to show that beyond its own error.
func (s *Settings) isCheaper(payload, asJSON string) bool {
	tokens := s.cost(payload)
	if s.SmallerBy == nil {
		tokens += 1 + tokens/32
	}
	return tokens < s.cost(asJSON)
}
