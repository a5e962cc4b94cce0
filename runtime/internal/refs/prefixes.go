package refs

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
)

// What a definition saves depends on the nearest one above it. So each node that repeats gets a table
// with the most that definitions below it can save, for each place where that one may be, or for none.
// These add up from the leaves, and the choices are then read off from the top.
//
// A definition is always spelled out, so that a reader gets any string in one step.

// chooseTexts settles which strings and prefixes get a definition, and returns what that saves.
func (s *sharer) chooseTexts() (saving float32) {
	s.countTexts()
	t := &s.texts
	for i := range t.nodes {
		n := &t.nodes[i]
		n.base = noText
		if n.repeats() {
			t.byStep[n.step] = append(t.byStep[n.step], uint32(i))
		}
	}
	for _, nodes := range t.byStep {
		for _, i := range nodes {
			t.prepare(i)
		}
	}
	for _, nodes := range slices.Backward(t.byStep[:]) {
		for _, i := range nodes {
			saving += t.weigh(&t.nodes[i])
		}
	}
	for _, nodes := range t.byStep {
		for _, i := range nodes {
			t.choose(i)
		}
	}
	return saving
}

func (n *text) repeats() bool { return n.uses > 1.5 }

// countTexts counts how often each string is written. A column with one string is a constant, and
// writes it once.
func (s *sharer) countTexts() {
	for _, e := range s.edges {
		if site := &s.sites[e.site]; e.isText {
			site.mixed = site.mixed || site.text != 0 && site.text != e.target+1
			site.text = e.target + 1
		}
	}
	for i := range s.list {
		v := &s.list[i]
		for _, e := range s.edges[v.from:v.to] {
			uses := v.written
			if v.kind != 0 && !s.sites[e.site].mixed && !s.spec35 {
				uses = v.constants
			}
			for n := e.target; e.isText && n != noText; n = s.nodes[n].parent {
				s.nodes[n].uses += uses
			}
		}
	}
}

// prepare prices a node, and gives it a table. Entry 0 is for no definition above, entry i for one at
// step i-1, and the last for one at the node itself.
func (t *texts) prepare(i uint32) {
	n, s := &t.nodes[i], t.textIndex.Names()[i]
	if n.parent != noText {
		n.price, s = t.nodes[n.parent].price, s[len(t.textIndex.Names()[n.parent]):]
	}
	n.price += float32(estimate.Tokens(s))
	n.table = uint32(len(t.prices))
	t.prices = append(t.prices, make([]float32, n.step+2)...)
}

// weigh turns the savings of the nodes below n into its own, and adds those to its parent's. It
// returns what n saves if it is at the top.
func (t *texts) weigh(n *text) float32 {
	below := t.prices[n.table:][:n.step+2]
	above := n
	for i := int(n.step); i >= 0; i-- {
		// written is the price of the node's text, given the definition above.
		written := n.price
		if i > 0 {
			above = &t.nodes[above.parent]
			written += referencePrice - above.price
		}
		saving := below[i]
		if defined := n.uses*(written-referencePrice) - n.price - definitionPrice + below[n.step+1]; defined > saving {
			saving, n.worth = defined, n.worth|1<<i
		}
		if n.parent == noText {
			return saving
		}
		t.prices[t.nodes[n.parent].table+uint32(i)] += saving
	}
	return 0
}

// choose settles node i, once those above it are settled.
func (t *texts) choose(i uint32) {
	n, entry := &t.nodes[i], uint8(0)
	if n.parent != noText {
		n.base = t.nodes[n.parent].base
	}
	if n.base != noText {
		entry = t.nodes[n.base].step + 1
	}
	if n.worth&(1<<entry) != 0 {
		n.base = i
	}
}

// baseOf returns the node whose definition a string refers to, or noText.
func (t *texts) baseOf(i uint32) uint32 {
	for i != noText && !t.nodes[i].repeats() {
		i = t.nodes[i].parent
	}
	if i == noText {
		return noText
	}
	return t.nodes[i].base
}
