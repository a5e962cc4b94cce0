package refs

import (
	"slices"

	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

// texts is a tree of the long strings and their prefixes, which end before a separator. Under
// "https://example.com" are "https://example.com/a" and under that "https://example.com/a/b".
//
// A definition is always spelled out, so that a reader gets any string in one step.
type texts struct {
	w         *record.Writer // lends the memory
	list      []*text        // each comes after its parent
	byContent names.Index    // into list
}

// text is a node of that tree.
type text struct {
	content        string // escaped, but without quotes
	parent         *text
	child, sibling *text // lists the children that repeat
	base           *text // the nearest node, itself or above, that has a definition
	number         int   // that of its definition

	uses  float32 // how often a string is written that is this or starts with it
	price float32 // of its content
	below float32 // what definitions below it save, if it has one
}

func (all *texts) find(content string) *text {
	if i := all.byContent.Find(content); i >= 0 {
		return all.list[i]
	}
	t := &record.Borrow[text](all.w, 1)[0]
	if prefix := longestPrefix(content); prefix != "" {
		t.parent = all.find(prefix)
	}
	t.content, all.list = content, append(all.list, t)
	all.byContent.Add(content)
	return t
}

// A prefix ends before a separator, and never goes past a space or an escape.
const (
	separator = 1 + iota
	barrier
)

var byteKinds = [256]uint8{
	'/': separator, ':': separator, '?': separator, '#': separator, '{': separator, '.': separator, '&': separator,
	' ': barrier, '\\': barrier,
}

// longestPrefix returns a URL, a path or a qualified name without its last part, or "".
func longestPrefix(s string) (prefix string) {
	const maxPrefixes, maxLength = 15, 512
	// What starts with a digit is a date or a version, which reads badly in pieces.
	if '0' <= s[0] && s[0] <= '9' {
		return ""
	}
	found := 0
	for i, c := range []byte(s[:min(len(s), maxLength)]) {
		switch kind := byteKinds[c]; {
		case kind == 0:
		case kind == barrier || found == maxPrefixes:
			return prefix
		case i >= shortText && byteKinds[s[i-1]] != separator:
			prefix, found = s[:i], found+1
		}
	}
	return prefix
}

// choose settles which strings and prefixes get a definition, and returns what that saves. The savings
// add up from the leaves, and the choices are then made from the top.
func (all *texts) choose(values []*value) (total float32) {
	for _, v := range values {
		for _, m := range v.strings {
			m.uses += v.written
		}
	}
	for _, t := range slices.Backward(all.list) {
		if t.parent != nil {
			t.parent.uses += t.uses
		}
		// Only what repeats is worth pricing.
		if t.uses > 1 {
			t.price = float32(fit.Estimate(t.content))
			t.below = t.savingBelow(t)
		}
		if t.uses > 1 && t.parent != nil {
			t.sibling, t.parent.child = t.parent.child, t
		}
	}
	for _, t := range all.list {
		if t.parent != nil {
			t.base = t.parent.base
		}
		defined, undefined := t.savingOfDefinition(t.base), t.savingBelow(t.base)
		if defined > undefined {
			t.base = t
		}
		if t.parent == nil {
			total += max(defined, undefined)
		}
	}
	return total
}

// savingOfDefinition returns what a definition of t saves, with the best ones below it. base is the
// nearest definition above it, or nil.
func (t *text) savingOfDefinition(base *text) float32 {
	written := t.price
	if base != nil {
		written += referencePrice - base.price
	}
	return t.uses*(written-referencePrice) - t.price - definitionPrice + t.below
}

// savingBelow returns the most that definitions below t can save, if base is the nearest above them.
func (t *text) savingBelow(base *text) (total float32) {
	for child := t.child; child != nil; child = child.sibling {
		total += max(child.savingOfDefinition(base), child.savingBelow(base))
	}
	return total
}
