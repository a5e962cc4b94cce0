package deltawire

import "github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"

// guardPercent is the share of a full payload that a delta must stay under (spec 10.1).
const guardPercent = 60

// choose returns the reply that leads to next, and stores next. If no reply fits the budget it returns
// nil, and stores nothing. Where the root says all, its echo is enough even if it has left the store.
func (p *Producer) choose(r Request, next version, full []byte, rootSaysAll bool, deltaFrom func(version) []byte) (reply []byte, isFull bool) {
	var since sinceFull
	held, known := p.store.get(r.Scope, r.PriorRoot)
	switch {
	case r.PriorRoot == next.Root():
		if known && next.alike(held.version) || held.version == nil && rootSaysAll {
			reply, since = next.unchanged(), held.sinceFull
		}
	case known:
		delta := deltaFrom(held.version)
		if after := (sinceFull{held.deltas + 1, held.bytes + len(delta)}); delta != nil && p.allows(len(delta), len(full), after) {
			reply, since = delta, after
		}
	}
	if reply == nil || !p.fits(reply) {
		if !p.fits(full) {
			return nil, false
		}
		reply, since, isFull = full, sinceFull{}, true
	}
	p.store.put(r.Scope, next, since)
	return reply, isFull
}

// allows applies the size guard, and the policy for re-anchoring (spec 10a.8).
func (p *Producer) allows(size, fullSize int, after sinceFull) bool {
	c := &p.Config.Delta
	guarded := !c.NoSizeGuard && 100*int64(size) >= guardPercent*int64(fullSize)
	due := c.AnchorEvery > 0 && after.deltas >= c.AnchorEvery || c.AnchorBySize && after.bytes >= fullSize
	return !guarded && !due && size <= p.Config.MaxOutput
}

func (p *Producer) fits(payload []byte) bool {
	switch b := &p.Config.Budget; {
	case !b.Limited:
		return true
	case b.Count == nil:
		return estimate.High(payload) <= b.Tokens
	default:
		return b.Count(payload) <= b.Tokens
	}
}
