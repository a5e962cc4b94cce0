package graphwire

import (
	"bytes"

	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
)

// Pack returns the payload of as many of the first symbols of g as fit in budget. A nil count
// stands for an estimate.
func Pack(g *Graph, budget int, count func([]byte) int) ([]byte, *fault.Error) {
	p, err := newPacker(g, budget, count)
	if err != nil {
		return nil, err
	}
	data, _, err := p.pack()
	return data, err
}

// Pack is Encode within a budget.
func (s *Session) Pack(g *Graph, budget int, count func([]byte) int) (_ []byte, commit func(), _ *fault.Error) {
	p, err := newPacker(g, budget, count)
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
}

func newPacker(g *Graph, budget int, count func([]byte) int) (*packer, *fault.Error) {
	if budget <= 0 {
		return nil, fault.New(fault.LimitExceeded, "the budget of %d tokens is too small for the header; give a positive one", budget)
	}
	if count == nil {
		count = estimate.High
	}
	g.Budget, g.Tokens = budget, 0
	if err := prepare(g); err != nil {
		return nil, err
	}
	return &packer{g: g, root: g.PackRoot, count: count}, nil
}

// pack returns a payload that fits, of n symbols such that n+1 do not.
func (p *packer) pack() (data []byte, n int, err *fault.Error) {
	const typicalSymbol = 24 // tokens, with its edges
	budget, all := p.g.Budget, len(p.g.Symbols)
	// With the budget standing in for tokens=, one count for each try gets all but exactly there.
	n = fit.Boundary(budget/typicalSymbol, all, func(n int) bool { return p.count(p.render(n, budget)) <= budget })
	var declared, needed int
	n = fit.Boundary(n, all, func(n int) bool {
		var tokens int
		tokens, needed = p.measure(n)
		if needed <= budget {
			declared = tokens
		}
		return needed <= budget
	})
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
	return g.out
}

// Cut is Pack for a caller that writes the graph in another format, so g need not be valid as GCF.
// It calls fits with the indexes of the symbols and edges to keep, each in the order of g, and
// reports whether any choice fitted. The last that did is the one to send.
func Cut(g *Graph, fits func(symbols, edges []int) bool) bool {
	orderSymbols(g)
	return fit.Boundary(0, len(g.Symbols), func(n int) bool {
		number(g, n)
		var symbols, edges []int
		kept := make(map[string]bool, n)
		for i, id := range g.ids {
			if id != absent {
				symbols, kept[g.Symbols[i].Name] = append(symbols, i), true
			}
		}
		for i, e := range g.Edges {
			if kept[e.Source] && kept[e.Target] {
				edges = append(edges, i)
			}
		}
		return fits(symbols, edges)
	}) >= 0
}
