package parser

import (
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/names"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// Parser builds a Document. After Clear it can be reused, which overwrites that Document.
//
// Errors stick: after the first, the input seems to have ended, so every loop stops and each
// container adds its step to the error's path on the way out.
type Parser struct {
	Document
	config *config.Config
	err    *fault.Error
	errAt  int // where err is in the source, or none if it has its line. Finding a line is slow, so that waits for the end.

	pos       int // the start of the next line; after peek, the end of its indentation
	indent    int // the indentation of that line, once peeked
	peeked    bool
	truncated bool   // the input is known to end early
	tail      string // what it has of one more line
	stream    stream
	lenience

	stops    scalar.Stops
	markers  int // in the row whose cells are being read
	depth    int
	deepest  int      // the greatest depth in an inline value, since the latest constant began
	stack    []Value  // members of the open containers, which move to Values when they close
	keys     []string // their names
	deferred []int    // the actual counts of the "[?]" containers, in order
	index    names.Index
	payload  uint64 // counts the documents, to tell which one a table or a name list last served

	mark   string                // of the payload's references, or ""
	shared map[Value]*definition // the constants that are containers, if there is a mark

	outlined   []byte         // the outline of the latest header
	constants  []constantText // the values that it leaves out
	tables     tableCache
	tablesUsed int // the size of the tables of this document
	lists      sharedLists
}

// Parse reads the body of a payload in the generic profile or the dense one.
func (p *Parser) Parse(in *textio.Text, c *config.Config) *fault.Error {
	p.begin(in, c)
	root := p.whole()
	p.Root, p.Values = uint32(len(p.Values)), append(p.Values, root)
	p.Partial = p.err != nil
	return p.placedError()
}

// placedError returns the error, if there is one, with its line and column.
func (p *Parser) placedError() *fault.Error {
	if p.err != nil && p.errAt != none {
		return p.origin.Place(p.err, p.Source, max(min(p.errAt, p.end-1), 0))
	}
	return p.err
}

// whole reads all of the body, and returns its value with any references resolved.
func (p *Parser) whole() Value {
	root := p.root()
	p.finish()
	if p.mark != "" {
		return p.expand(root)
	}
	return root
}

func (p *Parser) begin(in *textio.Text, c *config.Config) {
	p.Header, p.Source, p.Repairs, p.origin, p.mark = in.Header, in.Padded, in.Repairs, in.Origin, in.Header.Mark()
	p.config, p.truncated, p.tail = c, in.Truncated, in.Tail
	p.end, p.unterminated, p.pos, p.peeked = in.End, in.Unterminated, in.Body, false
	p.stops = scalar.Mark(p.stops, p.Source, p.end, '|')
	p.depth, p.deferred = 0, p.deferred[:0]
	if in.Header.Profile == header.Dense {
		p.Profile = scalar.Dense
	}
	if p.mark != "" {
		p.shared = make(map[Value]*definition)
	}
	if c.Lenient != nil {
		p.lenience = lenience{fenced: in.Fenced, seemsCut: in.SeemsCut, booleans: len(p.Source)}
		p.Lenient, p.Source = true, p.Source+booleans
	}
	p.newDocument()
}

func (p *Parser) newDocument() {
	p.payload++
	p.Values, p.stack, p.quota, p.tablesUsed = p.Values[:0], p.stack[:0], p.config.MaxOutput, 0
	if p.lists.size > listsSize {
		p.lists = sharedLists{}
	}
	p.allow(0, p.end)
}

// Generation changes whenever the numbers of name lists start again.
func (p *Parser) Generation() uint64 { return p.payload }

// Clear readies p for another payload. It lets go of the last one, so that a pooled Parser does not keep that alive.
func (p *Parser) Clear() {
	clear(p.NameLists)
	clear(p.keys[:cap(p.keys)])
	p.Document = Document{Values: p.Values, NameLists: p.NameLists[:0]}
	p.keys, p.err, p.tail, p.mark, p.shared, p.lenience = p.keys[:0], nil, "", "", nil, lenience{}
}

// Size returns how many bytes of scratch memory the last payload needed, and how many p holds
// beyond the fixed room for headers and name lists.
func (p *Parser) Size() (used, capacity int) {
	used = p.tablesUsed + valueSize*len(p.Values) + p.end/8
	capacity = max(p.tables.size-cacheSize, 0) + valueSize*(cap(p.Values)+cap(p.stack)+2*cap(p.constants)) +
		nameSize*(cap(p.keys)+cap(p.NameLists)) + p.index.Size() + cap(p.stops) + cap(p.outlined)
	return used, capacity
}

// root reads the payload's one value (spec 7.1).
func (p *Parser) root() Value {
	switch {
	case p.atJSON():
		return p.json(p.pos, fault.MalformedLine)
	case p.peek() != 0 || !p.atRootValue():
		return p.object(p.pos, 0)
	case p.Source[p.pos] == '=':
		return p.assigned(p.pos + 1)
	}
	return p.counted(p.pos+len("## "), fault.InvalidKey, nesting{})
}

// atRootValue reports whether the line that was peeked starts a value without a key.
func (p *Parser) atRootValue() bool {
	return p.Source[p.pos] == '=' || strings.HasPrefix(p.Source[p.pos:], "## ") && isOpener(p.Source[p.pos+len("## ")])
}

// finish checks what follows the root value.
func (p *Parser) finish() {
	switch {
	case p.peek() == endOfBody && p.err == nil && p.pos < p.end:
		p.trailer()
	case len(p.deferred) > 0 && p.config.RequireComplete && p.pos >= p.end:
		p.report(p.end, header.MissingTrailer(p.deferred[len(p.deferred)-1]))
	default:
		p.failDoubt(p.doubt)
	}
	if !p.atEnd() && p.err == nil {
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
	// A fault in a last line without a line feed is how truncation in mid-line looks.
	if p.unterminated && err.Code != fault.LimitExceeded && (at >= p.end || p.lineEnd(at) == p.end-1) {
		fault.AsTruncated(err)
	}
	p.stop(err)
	p.errAt = at
}

// stop records an error that has its place, if there is one.
func (p *Parser) stop(err *fault.Error) {
	if p.err == nil && err != nil {
		p.err, p.errAt, p.peeked, p.indent = err, none, true, endOfBody
	}
}

// failShort records that something is missing, which at the end of the input means truncation.
func (p *Parser) failShort(at int, code, format string, args ...any) {
	err := fault.New(code, format, args...)
	err.Truncated = p.atEnd()
	p.report(at, err)
}

// inField puts a member's name in front of the path of the error, if there is one.
func (p *Parser) inField(name string) {
	if p.err != nil {
		fault.InField(p.err, name)
	}
}

// enter goes one level down, unless that is too deep. The caller undoes it with p.depth--.
func (p *Parser) enter(at int) {
	p.depth++
	p.checkDepth(at, p.depth)
}

// checkDepth refuses a container at the given depth, which for the root is 1, if that is beyond the limit.
func (p *Parser) checkDepth(at, depth int) {
	if depth > p.config.MaxDepth {
		p.failDepth(at)
	}
}

//go:noinline
func (p *Parser) failDepth(at int) { p.report(at, p.config.DepthError()) }
