package parser

import (
	"strings"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/scan"
	"github.com/gcfgen/gcfgen/runtime/internal/shape"
	"github.com/gcfgen/gcfgen/runtime/internal/source"
)

// Parser builds a Document. It can be reused, which overwrites that Document.
//
// Errors stick: after the first, the input seems to have ended, so every loop stops and each
// container adds its step to the error's path on the way out.
type Parser struct {
	Document
	config *config.Config
	err    *fault.Error

	end          int  // where the input ends in Source, just after a line feed
	unterminated bool // that line feed was not in the input
	pos          int  // the start of the next line; after peek, the end of its indentation
	indent       int  // the indentation of that line, once peeked
	peeked       bool

	stops    scan.Stops
	markers  int // in the row whose cells are being read
	depth    int
	budget   int        // how much more the document may expand
	stack    []Value    // members of the open containers, which move to Values when they close
	keys     []string   // their names
	names    []string   // the storage of Layouts
	deferred []deferred // the "[?]" containers, in order
	index    shape.Index
	idle     []*table // resolved headers that are not in use, the latest last
	payload  uint64   // counts the documents, to tell which one a table last served
	entries  []entry
	nodes    []pathNode
}

// Parse reads the body of a payload in the generic profile.
func (p *Parser) Parse(in *source.Text, c *config.Config) *fault.Error {
	p.begin(in, c)
	root := p.root()
	p.finish()
	p.Root = uint32(len(p.Values))
	p.Values = append(p.Values, root)
	return p.err
}

func (p *Parser) begin(in *source.Text, c *config.Config) {
	p.Header, p.Source, p.linesBefore = in.Header, in.Padded, in.LinesBefore
	p.config, p.err = c, nil
	p.end, p.unterminated, p.pos, p.peeked = in.End, in.Unterminated, in.Body, false
	p.stops = scan.Mark(p.stops, p.Source, p.end, '|')
	p.payload++
	p.depth, p.budget = 0, c.MaxOutput
	p.Values, p.Families = p.Values[:0], append(p.Families[:0], 0)
	p.stack, p.deferred = p.stack[:0], p.deferred[:0]
}

// Clear lets go of the payload, so that a pooled Parser does not keep it alive.
func (p *Parser) Clear() {
	p.names, p.Layouts, p.entries, p.nodes = cleared(p.names), cleared(p.Layouts), cleared(p.entries), cleared(p.nodes)
	p.Header, p.Source, p.err = header.Header{}, "", nil
}

// cleared empties s, and drops its references into the source.
func cleared[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// Size returns how many bytes of scratch memory the last payload needed, and how many p holds.
func (p *Parser) Size() (used, capacity int) {
	const value, name = int(unsafe.Sizeof(Value{})), int(unsafe.Sizeof(""))
	used, capacity = p.idleSize()
	used += value*len(p.Values) + name*len(p.names) + p.end/8
	capacity += value*(cap(p.Values)+cap(p.stack)) + name*(cap(p.names)+cap(p.keys)+cap(p.Layouts)) +
		8*name*(cap(p.entries)+cap(p.nodes)) + p.index.Size() + cap(p.stops)
	return used, capacity
}

// root reads the payload's one value (spec 7.1).
func (p *Parser) root() Value {
	if p.peek() == 0 {
		switch line := p.Source[p.pos:]; {
		case line[0] == '=':
			return p.assigned(p.pos + 1)
		case strings.HasPrefix(line, "## ["):
			return p.counted(p.pos+len("## "), place{})
		}
	}
	return p.object(p.pos, 0)
}

// finish checks what follows the root value.
func (p *Parser) finish() {
	if p.peek() == endOfBody && p.err == nil && p.pos < p.end {
		p.trailer()
	}
	if p.peek(); p.err == nil && p.pos < p.end {
		p.fail(p.pos, fault.MalformedLine, "the payload goes on after its end: %s", fault.Excerpt(p.line(p.pos)))
	}
}

// fail records an error at an offset of the source.
func (p *Parser) fail(at int, code, format string, args ...any) {
	if p.err == nil {
		p.report(at, fault.New(code, format, args...))
	}
}

func (p *Parser) report(at int, err *fault.Error) {
	if p.err != nil {
		return
	}
	// A fault in a last line without a line feed is what a cut in the middle of a line looks like.
	if p.unterminated && err.Code != fault.LimitExceeded && (at >= p.end || p.lineEnd(at) == p.end-1) {
		fault.Cut(err)
	}
	p.err = p.locate(err, min(at, p.end-1))
	p.peeked, p.indent = true, endOfBody
}

// failShort records that something is missing, which at the end of the input means a cut.
func (p *Parser) failShort(at int, code, format string, args ...any) {
	if p.err != nil {
		return
	}
	cut := p.peek() == endOfBody && p.pos >= p.end
	if p.fail(at, code, format, args...); cut {
		fault.Cut(p.err)
	}
}

// enter goes one level down, unless that is too deep. The caller undoes it with p.depth--.
func (p *Parser) enter(at int) {
	if p.depth++; p.depth > p.config.MaxDepth {
		p.report(at, p.config.DepthError())
	}
}

// spend takes the size of repeated names and constants out of the budget.
func (p *Parser) spend(at, size int) {
	if p.budget -= size; p.budget < 0 {
		p.report(at, p.config.OutputError())
	}
}

// beginArray returns an array whose elements are the values appended next.
func (p *Parser) beginArray(at int) Value {
	p.Values = append(p.Values, Value{})
	return Value{Kind: Array, At: uint32(at), First: uint32(len(p.Values))}
}

// closeArray moves the members above mark from the stack into an array.
func (p *Parser) closeArray(at, mark int) Value {
	v := p.beginArray(at)
	v.N = uint32(len(p.stack) - mark)
	p.Values = append(p.Values, p.stack[mark:]...)
	p.stack = p.stack[:mark]
	return v
}

// closeObject is closeArray for an object, whose names are on top of p.keys.
func (p *Parser) closeObject(at, mark int) Value {
	keys := p.keys[len(p.keys)-(len(p.stack)-mark):]
	if i := p.index.Repeat(keys); i >= 0 {
		p.fail(int(p.stack[mark+i].At), fault.DuplicateKey, "duplicate member key %s", fault.Excerpt(keys[i]))
	}
	v := p.closeArray(at, mark)
	v.Kind, v.N = Object, p.addLayout(keys)
	p.popKeys(len(keys))
	return v
}

func (p *Parser) popKeys(n int) {
	clear(p.keys[len(p.keys)-n:])
	p.keys = p.keys[:len(p.keys)-n]
}

func (p *Parser) addLayout(names []string) uint32 {
	start := len(p.names)
	p.names = append(p.names, names...)
	p.Layouts = append(p.Layouts, p.names[start:len(p.names):len(p.names)])
	return uint32(len(p.Layouts) - 1)
}
