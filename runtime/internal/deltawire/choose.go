package deltawire

import (
	"errors"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// answer is a result, and the ways to send it.
type answer struct {
	kind uint
	version
	root string
	// unchanged lacks its line feed. inSession, unless it is nil, is sent in place of full.
	full, unchanged, inSession []byte
	// deltaFrom returns the delta that leads here from a base, or nil if none can say it all.
	deltaFrom func(base version) []byte
}

// choose returns the reply that leads to next, which is one of the three of spec 10.3, and stores next as a
// base. If no reply fits the budget, or the store fails, it returns nil and the answer can have no root.
//
// A version is stored before its reply is known to have arrived. That is safe, because it becomes
// a base only when a reader echoes its root.
func (r *Request) choose(next *answer) (reply []byte, isFull bool) {
	var held *base
	if r.PriorRoot != "" {
		var err error
		held, err = store.Load[base](r.Context, r.Bases, r.PriorRoot)
		if err != nil && !errors.Is(err, store.ErrNotStored) {
			return nil, false
		}
	}
	if held == nil && r.PriorRoot == next.root && next.kind != treeKind && r.Config.Delta.Store != nil {
		// A store from outside has lost which version the reader has under this root. If another were put
		// there and the reply were lost, the reader would be told that theirs is current.
		return nil, false
	}
	reply, since := r.shortReply(held, next)
	if reply == nil || !r.fits(reply) {
		reply, since, isFull = next.full, sinceFull{}, true
		if next.inSession != nil {
			reply = next.inSession
		}
	}
	if isFull && !r.fits(reply) || !r.keep(next, since) {
		return nil, false
	}
	return reply, isFull
}

// shortReply returns an unchanged payload or a delta, or nil if the reader needs a full payload. held is
// the base under the reader's root, or nil.
func (r *Request) shortReply(held *base, next *answer) ([]byte, sinceFull) {
	c := &r.Config.Delta
	if held == nil && r.PriorRoot == next.root && next.kind == treeKind {
		// A tree's root hashes all of it, so the echo is enough.
		held = &base{version: next.version}
	}
	// In the producer's own memory a root stops being ambiguous when the other version would have expired.
	// Nothing says when that is in a store from outside.
	if held == nil || !held.ambiguousSince.IsZero() && (c.Store != nil || time.Since(held.ambiguousSince) <= c.StoreAge) {
		return nil, sinceFull{}
	}
	if r.PriorRoot == next.root {
		if !next.sameAs(held.version) {
			return nil, sinceFull{}
		}
		return append(next.unchanged, '\n'), held.sinceFull
	}
	delta := next.deltaFrom(held.version)
	since := sinceFull{held.deltas + 1, held.bytes + len(delta)}
	// A model loses track of a long chain of deltas, so now and then it gets a full payload (spec 10a.8).
	fullIsDue := c.AnchorEvery > 0 && since.deltas >= c.AnchorEvery || c.AnchorBySize && since.bytes >= len(next.full)
	if fullIsDue || len(delta) > r.Config.MaxOutput || !c.NoSizeGuard && !next.worthSending(delta) {
		return nil, sinceFull{}
	}
	return delta, since
}

// worthSending reports whether the delta is small enough beside the full payload (spec 10.1). A session's
// bare references have few bytes for their tokens, so against those it goes by tokens.
func (a *answer) worthSending(delta []byte) bool {
	const percent = 60
	return 100*int64(len(delta)) < percent*int64(len(a.full)) &&
		(a.inSession == nil || fit.Estimate(string(delta)) < fit.Estimate(string(a.inSession)))
}

func (r *Request) fits(payload []byte) bool {
	return !r.Config.Budget.Limited || graphwire.Cost(r.Config, payload) <= r.Config.Budget.Tokens
}

// keep stores a version that is about to be sent. If that fails, the store may still have another
// version under the same root, so the reader must not be given the root.
func (r *Request) keep(next *answer, since sinceFull) (ok bool) {
	err := store.Update(r.Context, r.Bases, next.root, func(old *base) *base {
		b := &base{kind: next.kind, version: next.version, sinceFull: since}
		if old != nil && next.sameAs(old.version) {
			b.ambiguousSince = old.ambiguousSince
		} else if old != nil {
			b.ambiguousSince = time.Now()
		}
		return b
	})
	return err == nil || errors.Is(err, store.ErrTooLarge)
}
