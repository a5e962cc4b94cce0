package mcpsdk

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

type replyServer = reply.Server[*mcp.ServerSession]

// statelessFrom is the first protocol in which a connection is no conversation. Versions sort as text.
const statelessFrom = "2026-07-28"

func requestOf(s *replyServer, req *mcp.CallToolRequest, added reply.Added) reply.Request {
	r := reply.Request{Stateless: req.ProtocolVersion() >= statelessFrom, Added: added}
	if extra := req.Extra; extra != nil {
		r.Header = extra.Header
		if extra.TokenInfo != nil {
			r.User = extra.TokenInfo.UserID
		}
	}
	// Over streamable HTTP, which alone gives a header, a session without an ID lasts one request.
	// On the other transports it has no ID either, but lasts as long as the connection.
	if req.Session != nil && (r.Header == nil || req.Session.ID() != "") {
		r.Connection = connection(s, req.Session)
	}
	return r
}

func connection(s *replyServer, session *mcp.ServerSession) *reply.Connection {
	c, isNew := s.Open(session)
	if isNew {
		go func() {
			_ = session.Wait() // how it ended does not matter
			s.Close(session)
		}()
	}
	return c
}

// take returns a copy of a request without the added arguments, and their values.
func take(arguments reply.Arguments, req *mcp.CallToolRequest) (_ *mcp.CallToolRequest, added reply.Added, err error) {
	if len(arguments) == 0 || req.Params == nil {
		return req, added, nil
	}
	own, params := *req, *req.Params
	own.Params = &params
	params.Arguments, added, err = arguments.Take(params.Arguments)
	return &own, added, err
}

func toolError(err error) *mcp.CallToolResult {
	result := new(mcp.CallToolResult)
	result.SetError(err)
	return result
}

// isNoAnswer reports whether a result is an error or asks for input.
func isNoAnswer(result *mcp.CallToolResult) bool {
	return result.IsError || result.InputRequests != nil || result.RequestState != ""
}
