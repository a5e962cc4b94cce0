package mcptool

import (
	"context"
	"net/http"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/delta"
	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

// Deltas adds the optional arguments pack_root and seen_token to a tool. A client that echoes the
// root of its last result gets only what has changed. Rows need a key, from a tag or from
// delta.Key under [Encoding]; without one, a list that has changed is sent whole. A new order is a change.
//
// Bases are kept apart by tool and by [Principal], or without a principal by connection. A result
// for a caller with neither has a seen_token, which must be echoed too.
func Deltas() Option { return func(s *mcpwire.Settings) { s.Deltas = true } }

// Principal says who is calling, so that bases, sessions and pages are that caller's alone, on any
// connection. who returns "" if it does not know. The header is that of the HTTP request, and empty on stdio.
//
// Return only an identity that has been authenticated: a delta names rows of an earlier result.
// A constant says that all clients may see the same. The default in mcpsdk is the UserID of a
// verified bearer token; mcpgo has none.
func Principal(who func(ctx context.Context, header http.Header) string) Option {
	return func(s *mcpwire.Settings) { s.Principal, s.Principals = who, s.Principals+1 }
}

// Session sends each symbol of a tool's graphs once, and after that a bare reference. Each result has
// a seen_token, and a client that echoes the latest gets references to what that token proves it
// has. Without one it gets a full payload. One session serves all the tools of a server, so use
// the option on every tool that returns a graph: to a model, the IDs of a graph outside the session
// hide those within it.
func Session() Option { return func(s *mcpwire.Settings) { s.Session = true } }

// UseStore keeps bases, sessions and pages in s, in place of the server's memory, so that replicas share
// them. State then belongs to no connection. If s fails, a result is sent in full, within its budget.
// onError is as for [delta.UseStore]. It is an option of the whole server.
func UseStore(s delta.Store, onError func(ctx context.Context, err error)) Option {
	return Encoding(delta.UseStore(s, onError))
}

// DefaultBudget keeps every result within a number of tokens, and adds the tool gcf_read_more, which
// reads the rest. That is kept for its caller under a random handle, so the handler never runs again.
// countTokens may be nil, for an estimate. Errors and embedded text resources count too. A graph keeps its
// nearest symbols, and its pages list the others with their edges.
//
// Give it to New or Convert. A tool can then have another, and zero means no limit.
func DefaultBudget(tokens int, countTokens func([]byte) int) Option {
	return func(s *mcpwire.Settings) { s.Pages = mcpwire.Limit{Tokens: tokens, Count: countTokens} }
}

// Budget cuts a tool's output to the number of tokens that budget takes from the handler's input, as
// counted by countTokens, which may be nil. Zero or less means the [DefaultBudget] or
// no limit, and a budget too small for any of the output is a tool error. It cannot be combined with [Deltas].
//
// An answer in JSON is cut in the same way, and countTokens is then given the JSON. It
// says what is missing in a first member "_cut"; what is no object follows that as "value".
func Budget[In any](budget func(In) int, countTokens func([]byte) int) Option {
	b := &mcpwire.Budget{Input: reflect.TypeFor[In](), Count: countTokens, Of: func(input any) int {
		in, _ := input.(In) // fails only for a nil interface
		return budget(in)
	}}
	return func(s *mcpwire.Settings) { s.Budget = b }
}
