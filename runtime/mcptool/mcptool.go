// Package mcptool has the options of the two MCP adapters, which are modules of their own:
// runtime/mcpsdk for github.com/modelcontextprotocol/go-sdk, and runtime/mcpgo for
// github.com/mark3labs/mcp-go.
//
// An adapter's Convert rewrites the JSON of tools that know nothing of GCF, in the layout of [gcf.Dense] or
// minified, whichever takes fewer tokens. [Proxy] does that to a stdio server, and [ConvertText] to one text.
// What a program or a person reads, or whose exact text matters, passes untouched; docs/mcp.md has the rules.
//
// An adapter's AddTool sends the value that a typed handler returns as one text block of GCF, without
// structured content or an output schema. A value that the layout cannot hold is sent as JSON. Unless the
// server has chosen [JSON], that has the members and names of its GCF, so a field tagged gcf:"-" stays hidden.
package mcptool

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// Option changes how results are written. Given to an adapter's Convert or New it holds for every
// tool, and given to [ForTool] or AddTool for that one. AddTool panics if an option does not suit the handler's types.
type Option = mcpwire.Option

// JSON sends what json.Marshal returns, still as one text block. That includes fields tagged
// gcf:"-". Deltas and sessions have no effect; a [Budget] still holds, and so does a selection
// of members that is given to [Encoding].
func JSON() Option { return func(s *mcpwire.Settings) { s.JSON = true } }

// FormatFromEnv returns [JSON] if the environment variable of that name is "json", and an option
// that changes nothing if it is "gcf", empty or unset. Case is ignored; any other value is an error.
func FormatFromEnv(name string) (Option, error) {
	switch value := os.Getenv(name); strings.ToLower(strings.TrimSpace(value)) {
	case "json":
		return JSON(), nil
	case "gcf", "":
		return func(*mcpwire.Settings) {}, nil
	default:
		return nil, fmt.Errorf("%s is %q; set it to gcf or json", name, value)
	}
}

// Canonical is [Encoding] with [gcf.Canonical], the layout that the specification prescribes.
func Canonical() Option { return Encoding(gcf.Canonical()) }

// OnlyWhenSmaller sends a typed handler's output as JSON unless its GCF has fewer tokens by
// [gcf.EstimateTokens], as Convert always does. Under a budget, a graph stays GCF.
func OnlyWhenSmaller() Option { return OnlyWhenSmallerBy(nil) }

// OnlyWhenSmallerBy is [OnlyWhenSmaller] with a token counter, such as your model's tokenizer. Calls
// of count may be concurrent. A nil count stands for the estimate.
func OnlyWhenSmallerBy(count func(text []byte) int) Option {
	if count == nil {
		count = gcf.EstimateTokens
	}
	return func(s *mcpwire.Settings) { s.SmallerBy = count }
}

// OnEncodeError calls hook when a result cannot be encoded, whether the client then gets JSON or a
// tool error. Calls may be concurrent.
func OnEncodeError(hook func(ctx context.Context, tool string, err error)) Option {
	return func(s *mcpwire.Settings) { s.OnError = hook }
}

// Encoding passes on options of the packages gcf, graph and delta. With [gcf.References] results take fewer
// tokens still, and with [gcf.Compact] or [gcf.Spec35] any other SDK decodes them. A [gcf.Budget] cuts the values
// of a result, and keeps nothing for later pages.
//
// What [gcf.Fields], [gcf.Without] and [gcf.DropEmpty] leave out is left out of an answer in JSON too.
func Encoding(opts ...gcf.Option) Option {
	return func(s *mcpwire.Settings) { s.Encoding = slices.Concat(s.Encoding, opts) }
}
