package reply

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

// A session is one record for each series. It gives each symbol its ID, whichever call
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

// encoder writes a payload that carries a token, unless that is empty. If open is not nil, it writes
// through the session that open returns for its options.
type encoder func(token header.Token, open func([]gcf.Option) *graph.Session) (string, error)

// inSession returns a payload that refers only to what the caller's token proves received.
func (c *call) inSession(encode encoder) (text string, err error) {
	shelf, held, series := c.shelf(c.server.shelf, "session"), c.Added.Token, c.Added.Token.Series()
	var storeErr error
	if tokenForm.MatchString(string(held)) && string(held) != series {
		known := false
		storeErr = store.Update(c.ctx, shelf, series, func(v *conversation) *conversation {
			// Without the step, the store may have gone back in time, and would give IDs again.
			known = v != nil && v.find(held) >= 0
			if known {
				text, err = v.advance(series, held, encode)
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
			shelf.Missed(c.ctx)
		}
	}
	// The IDs start again, so the series must be another. If it cannot be stored, its token is just unknown.
	v, series := new(conversation), string(newSeries())
	text, err = v.advance(series, "", encode)
	if err == nil && storeErr == nil {
		_ = store.Create(c.ctx, shelf, series, v)
	}
	return text, err
}

// advance writes the payload for the holder of a token, and adds its step to v.
func (v *conversation) advance(series string, held header.Token, encode encoder) (string, error) {
	var from step
	if i := v.find(held); i >= 0 {
		from = v.Steps[i]
		v.Steps = slices.Insert(slices.Delete(v.Steps, i, i+1), 0, from)
	}
	next := step{Token: v.newToken(series)}
	var session *graph.Session
	text, err := encode(next.Token, func(opts []gcf.Option) *graph.Session {
		session = graph.NewSession(opts...)
		graphwire.Open(session).Resume(&v.Ledger, from.Arrived)
		return session
	})
	if err != nil {
		return "", err
	}
	first := v.Ledger.First
	v.Ledger, next.Arrived = graphwire.Open(session).Suspend()
	if v.Ledger.First != first {
		v.Steps = nil // a limit has reset the session
	}
	v.Steps = slices.Insert(v.Steps[:min(len(v.Steps), mostSteps-1)], 0, next)
	return text, nil
}
