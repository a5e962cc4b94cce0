package graphwire

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Pack returns the payload of as many of the first symbols of g as fit in the budget.
func Pack(g *Graph, b config.Budget) ([]byte, *fault.Error) {
	p, err := newPacker(g, b)
	if err != nil {
		return nil, err
	}
	data, _, err := p.pack()
	return data, err
}

// Pack is Encode within a budget.
func (s *Session) Pack(g *Graph, b config.Budget) (_ []byte, commit func(), _ *fault.Error) {
	p, err := newPacker(g, b)
	if err != nil {
		return nil, nil, err
	}
	// The counter is the caller's code, so it runs without the lock, and another payload may get in
	// first. If that keeps happening, a full payload, which depends on no state, ends the race.
	const attempts = 16
	for attempt := 0; ; attempt++ {
		s.mu.Lock()
		p.plan = s.plan(g)
		if attempt == attempts {
			p.plan.room, s.next = -1, s.next+uint32(len(g.Symbols)) // its IDs are taken now
		}
		s.mu.Unlock()
		data, n, err := p.pack()
		if err != nil {
			return nil, nil, err
		}
		commit = s.acceptPacked(p, data, n, attempt == attempts)
		if commit != nil {
			return data, commit, nil
		}
	}
}

// acceptPacked accepts data if the session would still write it or this is the last attempt, and otherwise returns nil.
func (s *Session) acceptPacked(p *packer, data []byte, n int, last bool) (commit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !last {
		p.plan = s.plan(p.g)
		again := p.render(n, p.g.Tokens)
		if !bytes.Equal(again, data) {
			return nil
		}
	}
	return s.accept(p.g, p.plan, n)
}

type packer struct {
	g     *Graph
	plan  *plan // nil outside a session
	root  string
	count func([]byte) int
	more  func(offset int) string // nil if a cut is not told
}

func newPacker(g *Graph, b config.Budget) (*packer, *fault.Error) {
	if b.Tokens <= 0 {
		return nil, fault.New(fault.LimitExceeded, "the budget of %d tokens is too small for the header; give a positive one", b.Tokens)
	}
	if b.Count == nil {
		b.Count = estimate.High
	}
	g.Budget, g.Tokens = b.Tokens, 0
	if err := prepare(g); err != nil {
		return nil, err
	}
	return &packer{g: g, root: g.PackRoot, count: b.Count, more: b.MoreSymbols}, nil
}

// pack returns a payload that fits, of n symbols such that n+1 do not.
func (p *packer) pack() (data []byte, n int, err *fault.Error) {
	const typicalSymbol = 24 // tokens, with its edges
	budget, all := p.g.Budget, len(p.g.Symbols)
	// With the budget standing in for tokens=, one count for each try gets all but exactly there.
	roughlyFits := func(n int) bool { return p.count(p.render(n, budget)) <= budget }
	var declared, needed int
	fits := func(n int) bool {
		var tokens int
		tokens, needed = p.measure(n)
		if needed <= budget {
			declared = tokens
		}
		return needed <= budget
	}
	// The whole graph has no note, so it can fit where a part does not.
	n = all
	if p.more == nil || !fits(all) {
		n = fit.Boundary(fit.Boundary(budget/typicalSymbol, all, roughlyFits), all, fits)
	}
	if n < 0 {
		return nil, 0, fault.New(fault.LimitExceeded, "the budget of %d tokens is too small for the header, which takes %d", budget, needed)
	}
	p.render(n, declared)
	data, err = p.g.appendRendered(nil)
	return data, n, err
}

// measure returns what the payload of n symbols says in tokens=, and what it takes. That field
// counts itself; where no value is found that is then true, it is 0 and so left out.
func (p *packer) measure(n int) (declared, actual int) {
	const tries = 5
	without := p.count(p.render(n, 0))
	for try, guess := 0, without; try < tries && guess > 0; try++ {
		actual = p.count(p.render(n, guess))
		if actual == guess {
			return guess, actual
		}
		guess = actual
	}
	return 0, without
}

func (p *packer) render(n, tokens int) []byte {
	g := p.g
	// The root is the hash of the whole graph.
	g.Tokens, g.PackRoot = tokens, p.root
	if n < len(g.Symbols) {
		g.PackRoot = ""
	}
	p.plan.render(g, n)
	if all := len(g.Symbols); p.more != nil && n < all {
		told := fmt.Appendf(header.Cut{Rows: n, Total: all}.Append(nil), "\n# %s", CutNote(n, all, p.more))
		g.out = slices.Insert(g.out, bytes.IndexByte(g.out, '\n'), told...)
	}
	return g.out
}

// CutNote returns the line that tells a model how to get the symbols after the first n.
func CutNote(n, all int, more func(offset int) string) string {
	return fmt.Sprintf("Cut to fit: the graph has %d of %d symbols; %s.", n, all, more(n))
}
