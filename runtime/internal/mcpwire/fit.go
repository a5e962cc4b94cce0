package mcpwire

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/store"
)

// leastShare is the fewest tokens that are worth a page, whose line on how to read on takes about 60.
const leastShare = 200

// isPaged reports whether the rest of a cut result is kept. A budget without pages cuts only JSON and
// typed values, since prose would lose its end for good.
func (c *call) isPaged() bool { return c.settings.Pages.Tokens > 0 }

// fit cuts the parts that do not fit. The small ones stay whole, and the others share what is left.
func (c *call) fit() (err error) {
	if c.limit.Tokens <= 0 {
		return nil
	}
	// A host shows the model either the content or the structured content, so each has the whole budget.
	if s := c.structured; s != nil && !c.limit.fits(s.text) {
		err = c.cut(s, c.limit.Tokens, true)
	}
	left, sizes := c.limit.Tokens, map[*part]int{}
	var open []*part // those that may be cut
	for _, p := range c.parts {
		switch {
		case p.fitted:
			left -= c.limit.count(p.text)
		case c.isPaged() || p.out != nil || json.Valid([]byte(p.json)):
			open, sizes[p] = append(open, p), c.limit.count(p.text)
		}
	}
	over := slices.SortedStableFunc(slices.Values(open), func(a, b *part) int { return sizes[a] - sizes[b] })
	room := left
	for len(over) > 0 && sizes[over[0]] <= left/len(over) {
		left, over = left-sizes[over[0]], over[1:]
	}
	if len(over) > 0 && len(open) > 1 && left/len(over) < min(leastShare, room/2) {
		over, left = []*part{c.joinAll(open)}, room
	}
	for _, p := range over {
		err = cmp.Or(err, c.cut(p, left/len(over), c.wantsJSON()))
	}
	return err
}

// joinAll empties parts that are too many for each to have a page, and returns a new one with all their text.
func (c *call) joinAll(parts []*part) *part {
	all := &part{text: join(parts, "\n", func(p *part) (text string) {
		text, p.text = p.text, ""
		// A root names a whole result, so a payload that has one must not be read in pieces.
		if p.isValue() && c.settings.Deltas {
			value, _ := c.jsonOf(p) // what has a payload has JSON
			text = annotate(value, p.note)
		}
		if uri := Split(Split(p.label).Get("resource")).Get("uri"); uri != "" {
			return uri + ":\n" + text
		}
		return text
	})}
	c.parts = slices.Insert(c.parts, 0, all)
	return all
}

// cut makes the text of a part its first page, of so many tokens, and keeps the rest.
func (c *call) cut(p *part, tokens int, asJSON bool) (err error) {
	a := c.answer(p.text, false)
	if p.out != nil || (!p.verbatim || p == c.structured || !c.isPaged()) && json.Valid([]byte(p.json)) {
		value, err := c.jsonOf(p)
		if err != nil {
			return err
		}
		a.Text, a.IsValue, a.AsJSON = strings.ToValidUTF8(value, "\ufffd"), true, asJSON
	}
	first := pager{answer: a, layout: c.layout, limit: Limit{tokens, c.limit.Count}, secret: c.newSecret(), note: p.note}
	if c.isPaged() && c.keep(first.secret, a) != nil {
		first.secret = notKept
	}
	p.text, err = first.page(position{})
	return err
}

// newSecret returns what names the rest of an answer, or "" if that is not to be kept.
func (c *call) newSecret() string {
	if !c.isPaged() {
		return ""
	}
	return string(c.server.kind) + rand.Text()
}

func (c *call) answer(text string, isValue bool) *answer {
	return &answer{Tool: c.Tool, Text: text, IsValue: isValue, AsJSON: c.wantsJSON(), Tokens: c.limit.Tokens}
}

func (c *call) keep(secret string, a *answer) error {
	return store.Create(c.ctx, c.scoped(c.server.store, "page"), secret, a)
}
