package refs

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/pool"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
)

const (
	// shortText is the length in bytes below which a string or a prefix is never referred to.
	shortText = 16
	// A string has at most maxSteps prefixes, within its first maxPrefix bytes.
	maxSteps  = 15
	maxPrefix = 512
)

// texts is a tree of the long strings and their prefixes, which end before a separator. Under
// "https://example.com" are "https://example.com/a" and under that "https://example.com/a/b".
type texts struct {
	nodes     []text
	textIndex names.Index // their text, escaped but without quotes
	prices    []float32   // the storage of their tables of prices
	byStep    [maxSteps + 1][]uint32
}

// text is a node of that tree.
type text struct {
	parent uint32 // or noText
	step   uint8  // how many nodes are above it
	base   uint32 // the nearest node, itself or above, that has a definition; or noText
	number uint32 // that of its definition

	uses  float32 // how often a string is written that is this or starts with it
	price float32 // of its text
	table uint32  // where its prices are
	worth uint16  // bit i: it is worth a definition if the nearest one above it is at step i-1
}

const noText = ^uint32(0)

func (t *texts) reset() {
	t.nodes, t.prices = t.nodes[:0], t.prices[:0]
	t.textIndex.Reset()
	for i := range t.byStep {
		t.byStep[i] = t.byStep[i][:0]
	}
}

// numberText returns the node of a string.
func (t *texts) numberText(token string) uint32 {
	s := token
	if s[0] == '"' {
		s = s[1 : len(s)-1]
	}
	number, added := t.textIndex.Add(s)
	if !added {
		return uint32(number)
	}
	// Its prefixes are added from the longest on, up to the first that is known.
	var ends [maxSteps]uint16
	steps := prefixEnds(s, &ends)
	for added {
		node := pool.Push(&t.nodes)
		node.parent, node.step, added = noText, uint8(steps), false
		if steps > 0 {
			var parent int
			steps--
			parent, added = t.textIndex.Add(s[:ends[steps]])
			node.parent = uint32(parent)
		}
	}
	return uint32(number)
}

var separators = func() (t [256]bool) {
	for _, c := range "/:?#{.&" {
		t[c] = true
	}
	return t
}()

// prefixEnds finds the prefixes of a URL, a path or a qualified name, and returns how many there are.
// Each prefix has just the earlier ones as its own, so the tree is the same whichever string comes first.
func prefixEnds(s string, ends *[maxSteps]uint16) (n int) {
	// What starts with a digit is a date or a version, which reads badly in pieces.
	if s == "" || '0' <= s[0] && s[0] <= '9' {
		return 0
	}
	s = s[:min(len(s), maxPrefix)]
	for _, end := range []byte(` \`) {
		if i := strings.IndexByte(s, end); i >= 0 {
			s = s[:i]
		}
	}
	for i := shortText; i < len(s) && n < maxSteps; i++ {
		if separators[s[i]] && !separators[s[i-1]] {
			ends[n] = uint16(i)
			n++
		}
	}
	return n
}
