package reply

import (
	"context"
	"crypto/rand"
	"regexp"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/graph"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// A session that tokens name is one record for each series. It gives each symbol its ID, whichever call
// comes first, and has for each token the IDs that its holder has. Nothing counts as sent otherwise, so
// it does not matter which replies are lost, or in which order they are read.
type conversation struct {
	Ledger graphwire.Ledger
	Steps  []step // the last used first
}

type step struct {
	Token   header.Token
	Arrived graphwire.Receipt
}

const mostSteps = 128

// Code implements store.Record.
func (v *conversation) Code(c *store.Coder) {
	v.Ledger.Code(c)
	store.List(c, &v.Steps, func(s *step) {
		c.Strings((*string)(&s.Token))
		c.Bytes((*[]byte)(&s.Arrived))
	})
}

// A series has 70 random bits, since it is a secret. A step has 20, so that a miscopied one is unknown.
// A series without a step holds bases only.
var tokenForm = regexp.MustCompile(`^[A-Z2-7]{14}(-[A-Z2-7]{4})?$`)

func newSeries() header.Token { return header.Token(rand.Text()[:14]) }

func (v *conversation) newToken(series string) header.Token {
	for {
		token := header.Token(series + "-" + rand.Text()[:4])
		if v.find(token) < 0 {
			return token
		}
	}
}

func (v *conversation) find(token header.Token) int {
	return slices.IndexFunc(v.Steps, func(s step) bool { return s.Token == token })
}

// deltaToken returns the token of a result that only needs to name its bases, or "" if the caller is
// known without one. It teaches no symbol, so the caller's own token serves again.
func (c *call) deltaToken() header.Token {
	switch {
	case !c.anonymous():
		return ""
	case tokenForm.MatchString(string(c.Added.Token)):
		return c.Added.Token
	}
	return newSeries()
}

// encoder writes a payload that carries a token, unless that is empty. The session may be nil.
type encoder func(*graph.Session, header.Token) (data []byte, commit func(), err error)

// inTokenSession returns a payload that refers only to what the caller's token proves received.
func (c *call) inTokenSession(ctx context.Context, fresh bool, encode encoder) (data []byte, err error) {
	shelf, done := c.shelf(c.server.shelf, "session")
	defer done()
	held, series := c.Added.Token, c.Added.Token.Series()
	var storeErr error
	if tokenForm.MatchString(string(held)) && string(held) != series {
		if fresh {
			held = ""
		}
		known := false
		storeErr = store.Update(ctx, shelf, series, func(v *conversation) *conversation {
			// Without the step, the store may have gone back in time, and would give IDs again.
			known = v != nil && v.find(c.Added.Token) >= 0
			if known {
				data, err = c.advance(v, series, held, encode)
			}
			if !known || err != nil {
				return nil
			}
			return v
		})
		if known && storeErr == nil {
			return data, err
		}
		if storeErr == nil {
			shelf.Missed(ctx)
		}
	}
	// The IDs start again, so the series must be another. If it cannot be stored, its token is just unknown.
	v, series := new(conversation), string(newSeries())
	data, err = c.advance(v, series, "", encode)
	if err == nil && storeErr == nil {
		_ = store.Create(ctx, shelf, series, v)
	}
	return data, err
}

// advance writes the payload for the holder of a token, and adds its step to v.
func (c *call) advance(v *conversation, series string, held header.Token, encode encoder) ([]byte, error) {
	var from step
	if i := v.find(held); i >= 0 {
		from = v.Steps[i]
		v.Steps = slices.Insert(slices.Delete(v.Steps, i, i+1), 0, from)
	}
	session, next := graph.NewSession(c.server.settings.Encoding...), step{Token: v.newToken(series)}
	graphwire.Open(session).Resume(&v.Ledger, from.Arrived)
	data, commit, err := encode(session, next.Token)
	if err != nil {
		return nil, err
	}
	commit()
	first := v.Ledger.First
	v.Ledger, next.Arrived = graphwire.Open(session).Suspend()
	if v.Ledger.First != first {
		v.Steps = nil // a limit has reset the session
	}
	v.Steps = slices.Insert(v.Steps[:min(len(v.Steps), mostSteps-1)], 0, next)
	return data, nil
}
