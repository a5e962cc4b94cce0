package deltawire

import (
	"errors"
	"time"

	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// base is the stored record of a version that was sent in one scope. V is a set, a graph or a tree.
// Its exported fields and theirs, in order, are the stored form; see package store.
type base[V any] struct {
	Kind    int
	Version V
	Since   sinceFull
	// Ambiguous is when a version that differs was last sent under the same root. Replies get
	// lost, so an echo of the root then does not say which the reader has.
	Ambiguous time.Time
}

// The kinds of base. These numbers are stored.
const (
	setKind = iota
	graphKind
	treeKind
)

// sinceFull is what a reader has applied since its last full payload.
// It is stored, so its exported fields and their order must not change.
type sinceFull struct{ Deltas, Bytes int }

// answer is a result, and the ways to send it.
type answer[V any] struct {
	*Producer
	kind    int
	version *V
	root    string
	// inSession, unless it is nil, is sent in place of full.
	full, unchanged, inSession []byte
	// sameAs reports whether a base with the same root also agrees in all that the root does not hash.
	sameAs func(*V) bool
	// deltaFrom returns the delta that leads here from a base, or nil if none can say it all.
	deltaFrom func(*V) []byte
}

// choose returns the reply, which is one of the three of spec 10.3, and stores the version as a
// base. If no reply fits the budget, or the store fails, it returns nil and the answer can have no root.
//
// A version is stored before its reply is known to have arrived. That is safe, because it becomes
// a base only when a reader echoes its root.
func (a *answer[V]) choose() (reply []byte, isFull bool) {
	held, err := (*base[V])(nil), store.ErrNotStored
	if a.prior != "" {
		held, err = store.Load[base[V]](a.Context, a.Bases, a.prior)
	}
	var since sinceFull
	switch isCurrent := a.prior == a.root; {
	case err == nil:
		reply, since = a.shortReply(held)
	case !errors.Is(err, store.ErrNotStored):
		return nil, false
	case isCurrent && a.kind == treeKind:
		reply = a.unchanged // a tree's root hashes all of it, so the echo is enough
	case isCurrent && a.config.Delta.Store != nil:
		// A store from outside has lost which version the reader has under this root. If another were put
		// there and the reply were lost, the reader would be told that theirs is current.
		return nil, false
	}
	if reply == nil || !a.fits(reply) {
		reply, since, isFull = a.full, sinceFull{}, true
		if a.inSession != nil {
			reply = a.inSession
		}
	}
	if isFull && !a.fits(reply) || !a.keep(since) {
		return nil, false
	}
	return reply, isFull
}

// shortReply returns an unchanged payload or a delta for the reader who has a base, or nil if they need a full payload.
func (a *answer[V]) shortReply(held *base[V]) ([]byte, sinceFull) {
	c := &a.config.Delta
	// In the producer's own memory a root stops being ambiguous when the other version would have expired.
	// Nothing says when that is in a store from outside.
	isAmbiguous := !held.Ambiguous.IsZero() && (c.Store != nil || time.Since(held.Ambiguous) <= c.StoreAge)
	if held.Kind != a.kind || isAmbiguous || a.prior == a.root && !a.sameAs(&held.Version) {
		return nil, sinceFull{}
	}
	if a.prior == a.root {
		return a.unchanged, held.Since
	}
	delta := a.deltaFrom(&held.Version)
	since := sinceFull{held.Since.Deltas + 1, held.Since.Bytes + len(delta)}
	// A model loses track of a long chain of deltas, so now and then it gets a full payload (spec 10a.8).
	fullIsDue := c.AnchorEvery > 0 && since.Deltas >= c.AnchorEvery || c.AnchorBySize && since.Bytes >= len(a.full)
	if fullIsDue || len(delta) > a.config.MaxOutput || !c.NoSizeGuard && !a.worthSending(delta) {
		return nil, sinceFull{}
	}
	return delta, since
}

// worthSending reports whether the delta is small enough beside the full payload (spec 10.1). A session's
// bare references have few bytes for their tokens, so against those it goes by tokens.
func (a *answer[V]) worthSending(delta []byte) bool {
	const percent = 60
	return 100*int64(len(delta)) < percent*int64(len(a.full)) &&
		(a.inSession == nil || fit.Estimate(string(delta)) < fit.Estimate(string(a.inSession)))
}

func (a *answer[V]) fits(payload []byte) bool {
	return !a.config.Budget.Limited || fit.Counter(a.config.Budget.Count)(payload) <= a.config.Budget.Tokens
}

// keep stores a version that is about to be sent. If that fails, the store may still have another
// version under the same root, so the reader must not be given the root.
func (a *answer[V]) keep(since sinceFull) (ok bool) {
	err := store.Update(a.Context, a.Bases, a.root, func(old *base[V]) *base[V] {
		b := &base[V]{Kind: a.kind, Version: *a.version, Since: since}
		if old != nil && a.sameAs(&old.Version) {
			b.Ambiguous = old.Ambiguous
		} else if old != nil {
			b.Ambiguous = time.Now()
		}
		return b
	})
	return err == nil || errors.Is(err, store.ErrTooLarge)
}
