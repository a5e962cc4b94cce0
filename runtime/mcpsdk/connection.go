package mcpsdk

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcpwire"
)

func requestOf(s *mcpwire.Server, req *mcp.CallToolRequest, added mcpwire.Added) mcpwire.Request {
	r := mcpwire.Request{Added: added}
	if req.Params != nil {
		r.Tool, r.Arguments = req.Params.Name, req.Params.Arguments
	}
	if extra := req.Extra; extra != nil {
		r.Header = extra.Header
		if extra.TokenInfo != nil {
			r.User = extra.TokenInfo.UserID
		}
	}
	// Over streamable HTTP, which alone gives a header, a session without an ID lasts one request.
	// On the other transports it has no ID either, but lasts as long as the connection.
	if session := req.Session; session != nil && (r.Header == nil || session.ID() != "") {
		r.Connection = session
		if s.Open(session) {
			go func() {
				_ = session.Wait() // how it ended does not matter
				s.Close(session)
			}()
		}
	}
	return r
}

// take returns a copy of a request without the added arguments, and their values.
func take(arguments mcpwire.Arguments, req *mcp.CallToolRequest) (_ *mcp.CallToolRequest, added mcpwire.Added, err error) {
	own, params := *req, *req.Params
	own.Params = &params
	params.Arguments, added, err = arguments.Take(params.Arguments)
	return &own, added, err
}
