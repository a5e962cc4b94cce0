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
type conversation struct {
	Session graphwire.SessionState
	Results []sentResult // the last used first
}

// sentResult says which symbols the holder of a token has.
type sentResult struct {
	Token   header.Token
	Arrived graphwire.IDSet
}

const mostResults = 128

// Code implements store.Record.
func (v *conversation) Code(c *store.Coder) {
	v.Session.Code(c)
	store.List(c, &v.Results, func(s *sentResult) {
		c.Strings((*string)(&s.Token))
		c.Bytes((*[]byte)(&s.Arrived))
	})
}

// The first part of a token names its conversation, and has 70 random bits since it is a secret. The second
// names one result, and has 20 so that a miscopied one is unknown. The first part alone serves for bases.
var tokenForm = regexp.MustCompile(`^[A-Z2-7]{14}(-[A-Z2-7]{4})?$`)

func newConversation() header.Token { return header.Token(rand.Text()[:14]) }

func (v *conversation) newToken(id string) header.Token {
	for {
		token := header.Token(id + "-" + rand.Text()[:4])
		if v.find(token) < 0 {
			return token
		}
	}
}

func (v *conversation) find(token header.Token) int {
	return slices.IndexFunc(v.Results, func(s sentResult) bool { return s.Token == token })
}

// encoder writes a payload that carries a token, unless that is empty. If open is not nil, it writes
// through the session that open returns for its options.
type encoder func(token header.Token, open func([]gcf.Option) *graph.Session) (string, error)

// inSession returns a payload that refers only to what the caller's token proves received.
func (c *call) inSession(encode encoder) (text string, err error) {
	sessions, held, id := c.scoped(c.server.store, "session"), c.Added.Token, c.Added.Token.Conversation()
	var storeErr error
	if tokenForm.MatchString(string(held)) && string(held) != id {
		known := false
		storeErr = store.Update(c.ctx, sessions, id, func(v *conversation) *conversation {
			// Without the token, the store may have gone back in time, and would give IDs again.
			known = v != nil && v.find(held) >= 0
			if known {
				text, err = v.advance(id, held, encode)
			}
			if !known || err != nil {
				return nil
			}
			return v
		})
		if known && storeErr == nil {
			return text, err
		}
		if storeErr == nil {
			sessions.ReportMissing(c.ctx)
		}
	}
	// The IDs start again, so the conversation must be another. If it cannot be stored, its token is just unknown.
	v, id := new(conversation), string(newConversation())
	text, err = v.advance(id, "", encode)
	if err == nil && storeErr == nil {
		_ = store.Create(c.ctx, sessions, id, v)
	}
	return text, err
}

// advance writes the payload for the holder of a token, and adds it to the results of v.
func (v *conversation) advance(id string, held header.Token, encode encoder) (string, error) {
	var from sentResult
	if i := v.find(held); i >= 0 {
		from = v.Results[i]
		v.Results = slices.Insert(slices.Delete(v.Results, i, i+1), 0, from)
	}
	next := sentResult{Token: v.newToken(id)}
	var session *graph.Session
	text, err := encode(next.Token, func(opts []gcf.Option) *graph.Session {
		session = graph.NewSession(opts...)
		graphwire.Open(session).Resume(v.Session, from.Arrived)
		return session
	})
	if err != nil {
		return "", err
	}
	first := v.Session.First
	v.Session, next.Arrived = graphwire.Open(session).Suspend()
	if v.Session.First != first {
		v.Results = nil // a limit has reset the session
	}
	v.Results = slices.Insert(v.Results[:min(len(v.Results), mostResults-1)], 0, next)
	return text, nil
}
