package mcpwire

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// A value is paged by places, of which it has about one for each byte. Each member or element has a range
// of them, within that of its container, and a page holds what lies between two places:
//
//	{"next":"c2","files":[{"name":"a"},{"name":"src","children":[…]}],"links":[…]}
//	 every page           |- page 1 -----------------------------|- page 2 --|- page 3 -|
//
// A page ends inside a member only if that is too large for a page of its own. So rows stay whole where they
// can, each list is sent once, and a tree is paged inside its large branch.

// node is a member or an element, with its range.
type node struct {
	Member
	from, to int
	parent   *node
	index    int
	depth    int

	kids      []*node // once it is opened
	text      string  // of a string, once it is opened; each byte is a place
	isOpen    bool    // a page may end inside it
	isWeighed bool    // that has been settled
	follows   bool    // its range is that of its parent or of a sibling, so no page ends at it
}

// seam returns the first place from at on where a page can end, and the innermost container that this
// divides. At the start of a page, whatever holds at is taken to be divided.
func (p *pager) seam(n *node, at int, isStart bool) (int, *node) {
	p.open(n)
	for at-n.from < len(n.text) && !utf8.RuneStart(n.text[at-n.from]) {
		at++
	}
	if n.kids == nil && at > n.from && at-n.from >= len(n.text) {
		return n.to, n
	}
	for _, kid := range n.kids {
		if kid.follows || at <= kid.from || kid.to <= at {
			continue
		}
		if isStart || p.isDivided(kid) {
			if at, inner := p.seam(kid, at, isStart); at < kid.to {
				return at, inner
			}
		}
		return kid.to, n
	}
	return at, n
}

// isDivided reports whether a member is too large for one page. Only those at a page's end are ever asked.
func (p *pager) isDivided(n *node) bool {
	const mostDepth, mostPerToken = 64, 64 // these bound the time
	if !n.isOpen && !n.isWeighed && n.depth < mostDepth {
		n.isWeighed = true
		if len(n.Value)/mostPerToken > p.Tokens || p.limit.count(p.valuePage(n.from, n.to)) > p.Tokens {
			p.open(n)
		}
	}
	return n.isOpen
}

// open gives the members of a container their ranges.
func (p *pager) open(n *node) {
	if n.isOpen {
		return
	}
	n.isOpen = true
	if n.Value[0] == '"' {
		n.text = unquote(n.Value)
	}
	for i, m := range Split(n.Value) {
		n.kids = append(n.kids, &node{Member: m, parent: n, index: i, depth: n.depth + 1})
	}
	order, leaders := slices.Clone(n.kids), map[*node]*node{}
	if n.Value[0] == '{' {
		order, leaders = p.arrange(n)
	}
	at := n.from
	for i, kid := range order {
		kid.from, kid.to = at, at+len(kid.Value)
		if i == len(order)-1 {
			kid.to = n.to
		}
		at = kid.to
	}
	for list, leader := range leaders {
		list.from, list.to = leader.from, leader.to
		p.open(list)
		p.open(leader)
		for i, row := range list.kids {
			row.from, row.to = leader.kids[i].from, leader.kids[i].from+1
		}
	}
}

// arrange returns the members of an object in the order in which pages take them: errors and small ones first, since
// they tend to say something of the large. Two kinds are not among them. The first short scalars are on each
// page, as they name the object or hold its totals and cursors. And a list of short rows goes with the
// largest list of the same length, its leader, since the two may be columns of one table.
func (p *pager) arrange(n *node) (order []*node, leaders map[*node]*node) {
	const mostMembers, mostRepeated, shortRow = 32, 200, 100
	rows, largest := map[*node]int{}, map[int]*node{}
	for _, kid := range n.kids {
		if kid.Value[0] == '[' {
			rows[kid] = len(Split(kid.Value))
			if other := largest[rows[kid]]; other == nil || len(kid.Value) > len(other.Value) {
				largest[rows[kid]] = kid
			}
		}
	}
	var large []*node
	leaders, repeated := map[*node]*node{}, min(mostRepeated, p.Tokens/4)
	for _, kid := range n.kids {
		switch size := len(kid.Key) + len(kid.Value); {
		case len(n.kids) <= mostMembers && !isPunctuation(kid.Value[0]) && size <= repeated:
			kid.from, kid.to, kid.follows, repeated = n.from, n.to, true, repeated-size
		case rows[kid] > 1 && largest[rows[kid]] != kid && size <= rows[kid]*shortRow:
			kid.follows, leaders[kid] = true, largest[rows[kid]]
		case size > p.Tokens && !namesFailure(kid.name()):
			large = append(large, kid)
		default:
			order = append(order, kid)
		}
	}
	return append(order, large...), leaders
}

func (n *node) overlaps(from, to int) bool { return from < n.to && n.from < to }

// between returns the JSON of what a node has from one seam to another.
func (n *node) between(from, to int) string {
	switch {
	case from <= n.from && n.to <= to || !n.isOpen:
		return n.Value
	case n.text != "":
		return Marshal(n.text[max(from-n.from, 0):min(to-n.from, len(n.text))])
	}
	var shown Members
	for _, kid := range n.kids {
		if kid.overlaps(from, to) {
			shown = append(shown, Member{Key: kid.Key, Value: kid.between(from, to)})
		}
	}
	return shown.within(n.Value)
}

// describe says how much of a container a page has: to a model in words, and to a program in cut.
func (n *node) describe(from, to int, cut *header.Cut) string {
	*cut = header.Cut{Total: len(n.kids)}
	for _, kid := range n.kids {
		if kid.overlaps(from, to) {
			cut.Rows++
		} else if kid.to <= from {
			cut.Offset++
		}
	}
	unit, name := "rows", "the list"
	if n.Value[0] != '[' {
		unit, name = "members", "the value"
	}
	if n.text != "" {
		offset := max(from-n.from, 0)
		unit, *cut = "bytes", header.Cut{Offset: offset, Rows: min(to-n.from, len(n.text)) - offset, Total: len(n.text)}
	}
	says := fmt.Sprintf("%s has %d of %d %s", fit.Describe(strings.TrimPrefix(n.path(), "."), name), cut.Rows, cut.Total, unit)
	if cut.Offset > 0 {
		says += fmt.Sprint(", from offset ", cut.Offset)
	}
	if n.Value[0] != '[' {
		*cut = header.Cut{Shortened: true}
	}
	return says
}

func (n *node) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.Key == "":
		return fmt.Sprintf("%s[%d]", n.parent.path(), n.index)
	}
	return n.parent.path() + "." + n.name()
}

// placeOfRow returns the place of a row of the largest list in a value, or one beyond the value.
func (p *pager) placeOfRow(row int) int {
	for n := p.root; ; n = slices.MaxFunc(n.kids, func(a, b *node) int { return len(a.Value) - len(b.Value) }) {
		p.open(n)
		if n.Value[0] == '[' && row < len(n.kids) {
			return n.kids[row].from
		}
		if n.kids == nil || n.Value[0] == '[' && len(n.kids) > 1 {
			return p.root.to
		}
	}
}
