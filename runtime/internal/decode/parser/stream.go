package parser

import (
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// stream is the state of a Parser whose input is still arriving. The grammar is the same. It asks
// for more lines when it runs out, and the outermost arrays hand on their elements and forget them.
type stream struct {
	feed    *textio.Feed
	depth   int                     // of the outermost arrays; 0 if there is no stream
	each    func(index uint32) bool // nil in a member that nobody wants
	sent    int                     // how many of the elements on the stack have been handed on
	count   int                     // how many of the current array have been
	body    int                     // where its body begins, once that is known
	stopped bool
}

// Stream reads a generic payload from a feed. It calls each with the index in Values of every
// element of one array, as soon as that is complete, until each reports false. The array is the
// root if name is empty, and otherwise that member of the root. It returns the payload's error.
func (p *Parser) Stream(feed *textio.Feed, c *config.Config, name string, each func(index uint32) bool) *fault.Error {
	p.begin(&feed.Text, c)
	p.stream = stream{feed: feed}
	switch rootless := p.peek() == 0 && p.atRootValue(); {
	case p.mark != "" || p.atJSON() || rootless && p.Source[p.pos] == '=' && p.atInlineValue(p.skipBlanks(p.pos+1)):
		p.streamExpanded(name, each)
	case rootless && name != "":
		p.failRootless(name)
	case rootless:
		p.stream.depth, p.stream.each = 1, each
		p.flush(p.root())
		p.finish()
	default:
		p.streamMembers(name, each)
	}
	if p.stream.stopped {
		p.err = nil
	}
	p.stream = stream{}
	return p.placedError()
}

func (p *Parser) streamMembers(want string, each func(index uint32) bool) {
	var seen names.Index
	p.enter(p.pos)
	for p.continues(0) {
		p.forget(0, nil)
		p.peek()
		name, i := p.memberKey(0)
		if _, added := seen.Add(strings.Clone(name)); !added && p.err == nil {
			p.failDuplicate(p.pos, name)
		}
		p.stream = stream{feed: p.stream.feed, depth: 2}
		if name == want {
			p.stream.each = each
		}
		if v := p.member(name, i, 0); p.err == nil {
			p.flush(v)
			p.inField(name)
		}
	}
	p.finish()
	if seen.Find(want) < 0 {
		p.failMissing(want, seen.Names())
	}
}

// streamExpanded reads all of a payload with references, or one that is JSON or an inline value, before it hands on any element.
func (p *Parser) streamExpanded(want string, each func(index uint32) bool) {
	root := p.whole()
	p.stream.each = each
	switch {
	case p.err != nil:
	case root.Kind != Object && want != "":
		p.failRootless(want)
	case root.Kind != Object:
		p.flush(root)
	case want != "" && slices.Contains(p.Names(&root), want):
		p.flush(p.Members(&root)[slices.Index(p.Names(&root), want)])
	default:
		p.failMissing(want, p.Names(&root))
	}
}

func (p *Parser) failRootless(want string) {
	p.fail(p.pos, fault.WrongPayload, `the payload has no member %s, since its root is not an object; pass the name ""`, fault.Excerpt(want))
}

func (p *Parser) failMissing(want string, given []string) {
	p.fail(p.end, fault.WrongPayload, "the root is an object with no member %s; pass the name of one of its members: %s", fault.Excerpt(want), fault.Excerpt(strings.Join(given, ", ")))
}

// flush hands on what is left of a member or root that has ended.
func (p *Parser) flush(v Value) {
	if p.err == nil && p.Lenient && p.stream.each != nil && p.IsJSON(&v) {
		var err *fault.Error
		v, err = p.Container(&v, p.depth)
		p.stop(err)
	}
	switch {
	case p.err != nil || v.Kind == Null:
	case v.Kind == Array:
		p.hand(p.Members(&v)[p.stream.sent:])
	case p.stream.each != nil:
		p.report(int(v.At), fault.New(fault.TypeMismatch, "the value is not an array, so it has no rows"))
	default:
		p.stop(p.CheckNumbers(&v))
	}
}

func (p *Parser) hand(elements []Value) {
	s := &p.stream
	for i := 0; i < len(elements) && p.err == nil; i++ {
		if s.each == nil {
			if err := p.CheckNumbers(&elements[i]); err != nil {
				p.stop(fault.InElement(err, s.count))
			}
		} else {
			index := len(p.Values)
			p.Values = append(p.Values, elements[i])
			if !s.each(uint32(index)) {
				s.stopped = true
				p.stop(new(fault.Error))
			}
			p.Values = p.Values[:index]
		}
		s.sent++
		s.count++
	}
}

// drain hands on the elements that an outermost array has so far. It is called before anything
// that may wait for input. t is nil for an expanded array.
func (p *Parser) drain(t *table, c count) {
	if p.depth == p.stream.depth && (t == nil || !t.keyed) {
		p.drainStack(t, c)
	}
}

func (p *Parser) drainStack(t *table, c count) {
	p.hand(p.stack[p.stream.sent:])
	// The keys of a table stay until its end, when they are checked for repeats.
	if p.err == nil && (t == nil || t.identity == none) {
		if s := &p.stream; s.body == 0 {
			s.body = p.lineEnd(c.at) + 1
		}
		p.forget(p.stream.body, t)
	}
}

// forget drops the lines from an offset up to the next one, if they are many, and with them the
// document so far. The table t, whose header stands before that offset, goes on in the new one.
func (p *Parser) forget(from int, t *table) {
	feed := p.stream.feed
	if p.peeked {
		p.pos, p.peeked = p.pos-max(p.indent, 0), false
	}
	if !feed.Drop(from, p.pos) {
		return
	}
	p.Source, p.end, p.origin, p.pos = feed.Padded, feed.End, feed.Origin, from
	p.stops = scalar.Mark(p.stops, p.Source, p.end, '|')
	clear(p.NameLists)
	p.NameLists, p.stream.sent = p.NameLists[:0], 0
	p.newDocument()
	if t == nil {
		return
	}
	p.install(t)
	for _, c := range t.constants {
		if v := &t.template[c.slot]; v.Kind >= Object {
			*v, _ = p.constant(int(v.At))
		}
	}
}

// refill adds lines to the source of a stream, and reports whether there were any.
func (p *Parser) refill() bool {
	feed := p.stream.feed
	if feed == nil {
		return false
	}
	more, err := feed.More()
	p.stop(err)
	if more {
		p.stops = scalar.Extend(p.stops, feed.Padded, p.end, feed.End, '|')
		p.allow(p.end, feed.End)
		p.Source, p.end, p.unterminated = feed.Padded, feed.End, feed.Unterminated
	}
	return more
}
