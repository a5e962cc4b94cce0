package mcpwire

import (
	"crypto/rand"
	"regexp"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/gcf"
	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// conversation is the stored record of a session. It gives each symbol its ID, whichever call
// comes first, and has for each token the IDs that its holder has. Nothing counts as sent otherwise, so
// it does not matter which replies are lost, or in which order they are read.
// Its exported fields and theirs, in order, are the stored form; see package store.
type conversation struct {
	Session graphwire.SessionState
	Results []sentResult // the last used first
}

// sentResult says which symbols the holder of a token has.
// It is stored, so its exported fields and their order must not change.
type sentResult struct {
	Token   header.Token
	Arrived graphwire.IDSet
}

const mostResults = 128

// The first part of a token names its conversation, and has 70 random bits since it is a secret. The second
// names one result, and has 20 so that a miscopied one is unknown. The first part alone serves for bases.
var tokenForm = regexp.MustCompile(`^[A-Z2-7]{14}(-[A-Z2-7]{4})?$`)

func newConversation() header.Token { return header.Token(rand.Text()[:14]) }

func (v *conversation) find(token header.Token) int {
	return slices.IndexFunc(v.Results, func(s sentResult) bool { return s.Token == token })
}

// encoder writes a payload that will carry a token, unless that is empty, in a session, unless that is nil.
type encoder func(header.Token, *graph.Session) ([]byte, error)

// inSession returns a payload that refers only to what the caller's token proves received.
func (c *call) inSession(opts []gcf.Option, encode encoder) (data []byte, err error) {
	sessions, held, known := c.scoped(c.server.store, "session"), c.Added.Token, false
	var storeErr error
	if id := held.Conversation(); tokenForm.MatchString(string(held)) && string(held) != id {
		storeErr = store.Update(c.ctx, sessions, id, func(v *conversation) *conversation {
			// Without the token, the store may have gone back in time, and would give IDs again.
			known = v != nil && v.find(held) >= 0
			if !known {
				sessions.ReportMissing(c.ctx)
				return nil
			}
			v, data, err = v.advance(held, opts, encode)
			return v
		})
	}
	if known && storeErr == nil {
		return data, err
	}
	// The IDs start again, so the conversation must be another. If it cannot be stored, its token is just unknown.
	start := newConversation()
	v, data, err := new(conversation).advance(start, opts, encode)
	if err == nil && storeErr == nil {
		_ = store.Create(c.ctx, sessions, string(start), v)
	}
	return data, err
}

// advance writes the payload for the holder of a token, and returns v with that among its results.
func (v *conversation) advance(held header.Token, opts []gcf.Option, encode encoder) (*conversation, []byte, error) {
	var from, next sentResult
	if i := v.find(held); i >= 0 {
		from = v.Results[i]
		v.Results = slices.Insert(slices.Delete(v.Results, i, i+1), 0, from)
	}
	for next.Token == "" || v.find(next.Token) >= 0 {
		next.Token = header.Token(held.Conversation() + "-" + rand.Text()[:4])
	}
	session, first := graph.NewSession(opts...), v.Session.First
	graphwire.Open(session).Resume(v.Session, from.Arrived)
	data, err := encode(next.Token, session)
	if err != nil {
		return nil, nil, err
	}
	v.Session, next.Arrived = graphwire.Open(session).Suspend()
	if v.Session.First != first {
		v.Results = nil // a limit has reset the session
	}
	v.Results = slices.Insert(v.Results[:min(len(v.Results), mostResults-1)], 0, next)
	return v, data, nil
}
