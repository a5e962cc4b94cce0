package deltawire

import (
	"context"

	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
)

// guardPercent is the share of a full payload that a delta must stay under (spec 10.1).
const guardPercent = 60

// answer is a result, and the ways to send it.
type answer struct {
	version
	full []byte
	// inSession, unless it is nil, would be sent in place of full.
	inSession []byte
	// rootSaysAll makes an echo of the root enough, even if it has left the store.
	rootSaysAll bool
	// deltaFrom returns the delta that leads here from a base, or nil if none can say it all.
	deltaFrom func(base version) []byte
}

// choose returns the reply that leads to next, and stores its version. If no reply fits the budget, or
// the store fails, it returns nil.
func (p *Producer) choose(ctx context.Context, r Request, next *answer) (reply []byte, isFull bool) {
	held, ok := p.held(ctx, r)
	if !ok {
		return nil, false
	}
	var since sinceFull
	switch {
	case held == nil && r.PriorRoot != next.Root():
	case held == nil && next.rootSaysAll:
		reply = next.unchanged()
	case held == nil && p.Config.Delta.Store != nil:
		// The store has lost which version the reader has under this root. If another were put there and
		// the reply were lost, the reader would be told that theirs is current.
		return nil, false
	case held == nil || p.inDoubt(held):
	case r.PriorRoot == next.Root():
		if next.alike(held.version) {
			reply, since = next.unchanged(), held.sinceFull
		}
	default:
		delta := next.deltaFrom(held.version)
		if after := (sinceFull{held.deltas + 1, held.bytes + len(delta)}); delta != nil && p.allows(delta, next, after) {
			reply, since = delta, after
		}
	}
	if reply == nil || !p.fits(reply) {
		reply, since, isFull = next.full, sinceFull{}, true
		if next.inSession != nil {
			reply = next.inSession
		}
		if !p.fits(reply) {
			return nil, false
		}
	}
	if !p.keep(ctx, r, next.version, since) {
		return nil, false
	}
	return reply, isFull
}

// allows applies the size guard, and the policy for re-anchoring (spec 10a.8).
func (p *Producer) allows(delta []byte, next *answer, after sinceFull) bool {
	c := &p.Config.Delta
	due := c.AnchorEvery > 0 && after.deltas >= c.AnchorEvery || c.AnchorBySize && after.bytes >= len(next.full)
	return !due && len(delta) <= p.Config.MaxOutput && (c.NoSizeGuard || next.dwarfs(delta))
}

// dwarfs is the size guard. A session's bare references have few bytes for their tokens, so against
// those it goes by tokens.
func (a *answer) dwarfs(delta []byte) bool {
	if 100*int64(len(delta)) >= guardPercent*int64(len(a.full)) {
		return false
	}
	return a.inSession == nil || estimate.Tokens(string(delta)) < estimate.Tokens(string(a.inSession))
}

func (p *Producer) fits(payload []byte) bool {
	return !p.Config.Budget.Limited || graphwire.Cost(p.Config, payload) <= p.Config.Budget.Tokens
}
