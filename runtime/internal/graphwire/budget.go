package graphwire

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Encode is Append under any options. With a budget it writes as many of the first symbols as fit.
func Encode(dst []byte, g *Graph) ([]byte, *fault.Error) {
	if !g.config.Budget.Limited && CheckOptions(g.config) == nil {
		return Append(dst, g)
	}
	if err := cmp.Or(CheckOptions(g.config), prepare(g)); err != nil {
		return dst, err
	}
	if _, err := renderWithinBudget(g, nil, fit.Counter(g.config.Budget.Count)); err != nil {
		return dst, err
	}
	return g.appendRendered(dst)
}

// CheckOptions refuses the options that ask for less than a graph can leave out. DropEmpty is not
// among them, since a graph has nothing empty to send.
func CheckOptions(c *config.Config) *fault.Error {
	switch {
	case len(c.Selection.Fields)+len(c.Selection.Without) > 0:
		return fault.New(fault.UnsupportedValue, `a graph's lines have fixed fields, which cannot be selected; leave the selection out, or tag a field gcf:"-"`)
	case c.Budget.Offset != 0:
		return fault.New(fault.OutOfRange, "a graph has no list for the offset %d; leave the offset out", c.Budget.Offset)
	}
	return nil
}

// renderWithinBudget leaves the payload of a prepared graph in g.out, and returns how many of its symbols
// that has: n fit, and n+1 do not. p is nil outside a session.
func renderWithinBudget(g *Graph, p *plan, cost func([]byte) int) (int, *fault.Error) {
	budget, all, root := g.config.Budget.Tokens, len(g.Symbols), g.PackRoot
	if !g.config.Budget.Limited {
		p.render(g, all)
		return all, nil
	}
	render := func(n, tokens int, noteCut bool) []byte {
		g.Budget, g.Tokens, g.PackRoot = budget, tokens, root
		if n < all {
			g.PackRoot = "" // it is the hash of the whole graph
		}
		p.render(g, n)
		if n < all && noteCut {
			g.out = slices.Insert(g.out, bytes.IndexByte(g.out, '\n'), header.Cut{Rows: n, Total: all}.Append(nil)...)
		}
		return g.out
	}
	// One count for each try gets close, with the budget standing in for tokens=. It leaves out the note
	// of the cut, which the whole graph does not have, so that this can fit where a part does not.
	const typicalSymbol = 24 // tokens, with its edges
	near := fit.Boundary(budget/typicalSymbol, all, func(n int) bool { return cost(render(n, budget, false)) <= budget })
	var declared, needed int
	n := fit.Boundary(near, all, func(n int) bool {
		var tokens int
		tokens, needed = selfCount(func(tokens int) int { return cost(render(n, tokens, true)) })
		if needed <= budget {
			declared = tokens
		}
		return needed <= budget
	})
	if n < 0 || budget <= 0 {
		err := fault.New(fault.LimitExceeded, "the budget of %d tokens is too small for the header, which takes %d", budget, needed)
		err.Option = "gcf.Budget"
		return 0, err
	}
	render(n, declared, true)
	return n, nil
}

// selfCount returns what a payload says in tokens=, and what it then takes. That field counts itself; where
// no value is found that is then true, it is 0 and so left out.
func selfCount(costWith func(declared int) int) (declared, actual int) {
	const tries = 5
	without := costWith(0)
	for try, guess := 0, without; try < tries && guess > 0; try++ {
		actual = costWith(guess)
		if actual == guess {
			return guess, actual
		}
		guess = actual
	}
	return 0, without
}
