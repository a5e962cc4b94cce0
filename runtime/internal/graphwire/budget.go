package graphwire

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Encode is Append under any options. With a budget it writes as many of the first symbols as fit.
func Encode(dst []byte, g *Graph) ([]byte, *fault.Error) {
	if !g.config.Budget.Limited && CheckOptions(g.config) == nil {
		return Append(dst, g)
	}
	if err := prepareToWrite(g); err != nil {
		return dst, err
	}
	dst, _, err := write(dst, g, nil, func(payload []byte) int { return Cost(g.config, payload) })
	return dst, err
}

// Cost returns the tokens of a payload, as the budget of c counts them.
func Cost(c *config.Config, payload []byte) int {
	if c.Budget.Count == nil {
		return estimate.High(payload)
	}
	return c.Budget.Count(payload)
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

func prepareToWrite(g *Graph) *fault.Error { return cmp.Or(CheckOptions(g.config), prepare(g)) }

// write appends a prepared graph, and returns how many of its symbols the budget has left: n fit, and
// n+1 do not. p is nil outside a session. After an error, dst is unchanged and n is 0.
func write(dst []byte, g *Graph, p *plan, count func([]byte) int) (_ []byte, n int, err *fault.Error) {
	n = len(g.Symbols)
	if g.config.Budget.Limited {
		n, err = (&packer{g: g, plan: p, root: g.PackRoot, count: count}).pack()
	} else {
		p.render(g, n)
	}
	if err == nil {
		dst, err = g.appendRendered(dst)
	}
	if err != nil {
		return dst, 0, err
	}
	return dst, n, nil
}

type packer struct {
	g     *Graph
	plan  *plan
	root  string
	count func([]byte) int
}

// pack renders the payload that fits, and returns the number of its symbols.
func (p *packer) pack() (int, *fault.Error) {
	const typicalSymbol = 24 // tokens, with its edges
	budget, all := p.g.config.Budget.Tokens, len(p.g.Symbols)
	if budget <= 0 {
		return 0, tooSmall("the budget of %d tokens is too small for the header; give a positive one", budget)
	}
	p.g.Budget = budget
	// One count for each try gets close, with the budget standing in for tokens=. It leaves out the note
	// of the cut, which the whole graph does not have, so that this can fit where a part does not.
	near := fit.Boundary(budget/typicalSymbol, all, func(n int) bool { return p.count(p.render(n, budget)) <= budget })
	var declared, needed int
	n := fit.Boundary(near, all, func(n int) bool {
		var tokens int
		tokens, needed = p.measure(n)
		if needed <= budget {
			declared = tokens
		}
		return needed <= budget
	})
	if n < 0 {
		return 0, tooSmall("the budget of %d tokens is too small for the header, which takes %d", budget, needed)
	}
	p.renderNoted(n, declared)
	return n, nil
}

func tooSmall(format string, args ...any) *fault.Error {
	err := fault.New(fault.LimitExceeded, format, args...)
	err.Option = "gcf.Budget"
	return err
}

// measure returns what the payload of n symbols says in tokens=, and what it takes. That field
// counts itself; where no value is found that is then true, it is 0 and so left out.
func (p *packer) measure(n int) (declared, actual int) {
	const tries = 5
	without := p.count(p.renderNoted(n, 0))
	for try, guess := 0, without; try < tries && guess > 0; try++ {
		actual = p.count(p.renderNoted(n, guess))
		if actual == guess {
			return guess, actual
		}
		guess = actual
	}
	return 0, without
}

func (p *packer) render(n, tokens int) []byte {
	g := p.g
	g.Tokens, g.PackRoot = tokens, p.root
	if n < len(g.Symbols) {
		g.PackRoot = "" // it is the hash of the whole graph
	}
	p.plan.render(g, n)
	return g.out
}

// renderNoted is render with what the header says of a cut.
func (p *packer) renderNoted(n, tokens int) []byte {
	out, all := p.render(n, tokens), len(p.g.Symbols)
	if n == all {
		return out
	}
	p.g.out = slices.Insert(out, bytes.IndexByte(out, '\n'), header.Cut{Rows: n, Total: all}.Append(nil)...)
	return p.g.out
}
