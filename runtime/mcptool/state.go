package mcptool

import (
	"context"
	"net/http"
	"reflect"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

// Deltas adds the optional argument pack_root to a tool's input schema. A client that echoes the
// root of its last result gets only what has changed. Rows need a key, from a tag or from
// delta.Key under [Encoding]; without one, a list that has changed is sent whole. A new order is a change.
//
// Bases are kept apart by tool and by [Principal], or without a principal by connection. A call
// with neither gets a full payload that has no root.
func Deltas() Option { return func(s *reply.Settings) { s.Deltas = true } }

// Principal says who is calling, so that deltas work across connections and over stateless HTTP.
// who returns "" if it does not know. The header is that of the HTTP request, and empty on stdio.
//
// Return only an identity that has been authenticated: a delta names rows of an earlier result.
// A constant says that all clients may see the same. The default in mcpsdk is the UserID of a
// verified bearer token; mcpgo has none.
func Principal(who func(ctx context.Context, header http.Header) string) Option {
	return func(s *reply.Settings) { s.Principal = who }
}

// Session sends each symbol of a tool's graphs once on a connection, and after that a bare
// reference. A connection has one session for all its tools, which is freed when it ends. Calls
// without a lasting connection, as over stateless HTTP, get full payloads; so do calls that overlap.
//
// Use it only where a connection serves one conversation, and then on every tool that returns a
// graph: to a model, the IDs of a graph outside the session hide those within it.
func Session() Option { return func(s *reply.Settings) { s.Session = true } }

// MaxSessions limits how many sessions hold symbols; the one used longest ago starts afresh. The
// default is 1,000. It is an option of New only.
func MaxSessions(n int) Option { return func(s *reply.Settings) { s.MaxSessions = n } }

// ResetSession makes the calling client's session start afresh, for a model that has lost its
// context. ctx is that of a handler which an adapter has wrapped; with any other it does nothing.
func ResetSession(ctx context.Context) { reply.ConnectionOf(ctx).ResetSession() }

// Budget cuts a tool's output to the number of tokens that budget takes from the handler's input,
// as gcf.Budget does with countTokens, which may be nil. Zero or less means no limit, and a budget
// too small for any of the output is a tool error. It cannot be combined with [Deltas].
//
// An answer in JSON is cut in the same way, and countTokens is then given the JSON. Unless it is a
// graph, it says what is missing in a first member "_cut"; what is no object follows that as "value".
func Budget[In any](budget func(In) int, countTokens func([]byte) int) Option {
	b := &reply.Budget{Input: reflect.TypeFor[In](), Count: countTokens, Of: func(input any) int {
		in, _ := input.(In) // fails only for a nil interface
		return budget(in)
	}}
	return func(s *reply.Settings) { s.Budget = b }
}
