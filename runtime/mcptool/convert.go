package mcptool

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// ConvertText returns what an adapter's Convert sends for one text block of a tool's result: for a JSON
// object or array GCF or minified JSON, whichever takes fewer tokens, and otherwise the text as it is. It is for
// a server on another SDK, or on another version of one. It cannot see the call's arguments, so do not give it a file's text.
//
// It fails if an option needs a server, as [Deltas] and [DefaultBudget] do, or if a selection or a budget given to [Encoding] cannot be met.
func ConvertText(ctx context.Context, tool, text string, opts ...Option) (string, error) {
	converter, err := mcpwire.NewConverter(opts, new(sync.Map))
	if err != nil {
		return "", err
	}
	rules := converter.For(tool)
	if converter.HasPages() || rules.AddsArguments() {
		return "", errors.New("mcptool.ConvertText sees one text, so it has no added arguments, deltas or pages; for a budget, give gcf.Budget to mcptool.Encoding")
	}
	if rules == nil {
		return text, nil
	}
	texts := mcpwire.Blocks[string](func(old, text string) (string, string) { return text, old })
	sent, err := texts.Reply(ctx, rules, mcpwire.Request{Tool: tool}, mcpwire.Result[string]{Content: []string{text}})
	if err != nil {
		return "", err
	}
	return sent.Content[0], nil
}

// Skip makes an adapter's Convert leave the named tools as they are. A name here or in [ForTool] that
// the server does not list gets a warning through log/slog.
func Skip(tools ...string) Option {
	return func(s *mcpwire.Settings) { s.Skip = slices.Concat(s.Skip, tools) }
}

// ForTool gives an adapter's Convert options for one tool, which add to those for all.
func ForTool(name string, opts ...Option) Option {
	own := []mcpwire.ToolOptions{{Name: name, Options: slices.Clone(opts)}}
	return func(s *mcpwire.Settings) { s.Tools = slices.Concat(s.Tools, own) }
}

// KeepStructured keeps structured content and output schemas, for clients that are programs, and gives
// a result that has only JSON text that value as structured content. A host that shows the model the structured content then saves nothing. It cannot be
// combined with a selection or a budget. A typed handler's structured content is its output as JSON,
// which includes fields tagged gcf:"-".
func KeepStructured() Option { return func(s *mcpwire.Settings) { s.KeepStructured = true } }

// OnConvert calls hook with the tokens of each result's text, before and after. They are estimated, or
// counted as [OnlyWhenSmallerBy] says. Before, a typed handler's output counts as its JSON, a later page as
// nothing, and structured content only in a result that has no other content.
// It is not called for an error, or for a tool that passes through. Calls may be concurrent.
func OnConvert(hook func(ctx context.Context, tool string, before, after int)) Option {
	return func(s *mcpwire.Settings) { s.OnConvert = hook }
}
