package mcpsdk

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gcfgen/gcfgen/runtime/internal/mcp/reply"
)

func (a *Adapter) request(req *mcp.CallToolRequest) reply.Request {
	r := reply.Request{Arguments: func(into any) error { return json.Unmarshal(req.Params.Arguments, into) }}
	if extra := req.Extra; extra != nil {
		r.Header = extra.Header
		if extra.TokenInfo != nil {
			r.User = extra.TokenInfo.UserID
		}
	}
	// Over streamable HTTP, which alone gives a header, a session without an ID lasts one request.
	// On the other transports it has no ID either, but lasts as long as the connection.
	if req.Session != nil && (r.Header == nil || req.Session.ID() != "") {
		r.Connection = a.connection(req.Session)
	}
	return r
}

func (a *Adapter) connection(session *mcp.ServerSession) *reply.Connection {
	c, isNew := a.replies.Open(session)
	if isNew {
		go func() {
			_ = session.Wait() // how it ended does not matter
			a.replies.Close(session)
		}()
	}
	return c
}

// watchCancellations resets the session of a client that cancels a request. The notice may have
// crossed a reply whose symbols already count as sent, and which the client will discard.
func (a *Adapter) watchCancellations(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if session, ok := req.GetSession().(*mcp.ServerSession); ok && method == "notifications/cancelled" {
			a.replies.Find(session).ResetSession()
		}
		return next(ctx, method, req)
	}
}
