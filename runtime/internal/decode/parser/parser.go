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

// Parser builds a Document. It can be reused, which overwrites that Document.
//
// Errors stick: after the first, the input seems to have ended, so every loop stops and each
// container adds its step to the error's path on the way out.
type Parser struct {
	Document
	config *config.Config
	err    *fault.Error

	pos        int // the start of the next line; after peek, the end of its indentation
	indent     int // the indentation of that line, once peeked
	peeked     bool
	truncated  bool   // the input is known to end early
	tail       string // what it has of one more line
	shortCount int    // where the count stands that this leaves short
	stream     stream

	lenient    *Lenience // nil if the parser is strict
	doubts     doubts
	looseNames bool // the latest declaration has a name that lacks its quotes
	rowIndent  int  // of the row whose attachment is starting
	booleans   int  // where Source has "truefalse" after the input, or 0
	fenced     bool // a closing fence shows where the payload ends
	seemsCut   bool // something other than a count suggests that the input ends early

	stops    scalar.Stops
	markers  int // in the row whose cells are being read
	depth    int
	stack    []Value  // members of the open containers, which move to Values when they close
	keys     []string // their names
	mostKeys int      // the greatest length that keys has had
	names    []string // the storage of NameLists
	deferred []int    // the actual counts of the "[?]" containers, in order
	index    names.Index
	payload  uint64 // counts the documents, to tell which one a table last served
	entries  []entry
	nodes    []pathNode

	constants  []constantText // where those of the latest header stand
	shared     []uint32       // where the constants stand that are containers, in a payload with references
	outlined   []byte         // the storage of its outline
	shelves    shelves
	tablesUsed int // the size of the tables of this document
	lists      lists
}

// Parse reads the body of a payload in the generic profile or the dense one.
func (p *Parser) Parse(in *textio.Text, c *config.Config) *fault.Error {
	p.begin(in, c)
	root := p.whole()
	p.Root, p.Values = uint32(len(p.Values)), append(p.Values, root)
	p.Partial = p.err != nil
	return p.err
}

// whole reads all of the body, and returns its value with any references resolved.
func (p *Parser) whole() Value {
	root := p.root()
	p.finish()
	if mark := p.Header.Mark(); mark != "" {
		return p.expand(root, mark)
	}
	return root
}

func (p *Parser) begin(in *textio.Text, c *config.Config) {
	// Copied whole, the header would wait for the stores that have just filled it.
	p.Header.Profile, p.Header.Fields = in.Header.Profile, in.Header.Fields
	p.Source, p.Repairs, p.origin = in.Padded, in.Repairs, in.Origin
	p.config, p.err, p.truncated, p.tail, p.shortCount = c, nil, in.Truncated, in.Tail, 0
	p.end, p.unterminated, p.pos, p.peeked = in.End, in.Unterminated, in.Body, false
	p.stops = scalar.Mark(p.stops, p.Source, p.end, '|')
	p.depth, p.deferred, p.in, p.shared = 0, p.deferred[:0], scalar.Generic, p.shared[:0]
	if in.Header.Profile == header.Dense {
		p.in = scalar.Dense
	}
	if c.Lenient != nil {
		p.lenient, p.isLenient = c.Lenient.(interface{ Forms() *Lenience }).Forms(), true
		p.fenced, p.seemsCut = in.Fenced, in.SeemsCut
	}
	p.newDocument()
}

func (p *Parser) newDocument() {
	p.payload++
	p.Values, p.ColumnTotals, p.stack, p.quota = p.Values[:0], append(p.ColumnTotals[:0], 0), p.stack[:0], p.config.MaxOutput
	p.packings, p.tablesUsed, p.Partial = nil, 0, false
	p.lists.makeRoom()
	p.allow(0, p.end)
}

// Generation changes whenever the numbers of name lists and columns start again.
func (p *Parser) Generation() uint64 { return p.payload }

// Clear lets go of the payload, so that a pooled Parser does not keep it alive.
func (p *Parser) Clear() {
	p.names, p.NameLists, p.entries, p.nodes = cleared(p.names), cleared(p.NameLists), cleared(p.entries), cleared(p.nodes)
	p.Header, p.Source, p.Repairs, p.err, p.tail, p.packings = header.Header{}, "", nil, nil, "", nil
	p.keys, p.mostKeys = cleared(p.keys[:p.mostKeys]), 0
	if p.lenient != nil {
		p.lenient, p.doubts, p.booleans, p.isLenient = nil, doubts{}, 0, false
	}
}

// cleared empties s, and drops its references into the source.
func cleared[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// Size returns how many bytes of scratch memory the last payload needed, and how many p holds
// beyond the fixed room for headers and name lists.
func (p *Parser) Size() (used, capacity int) {
	const value, name = valueSize, nameSize
	used, capacity = p.tablesUsed, max(p.shelves.size-shelvesSize, 0)
	used += value*len(p.Values) + name*len(p.names) + p.end/8
	capacity += value*(cap(p.Values)+cap(p.stack)) + name*(cap(p.names)+cap(p.keys)+cap(p.NameLists)) +
		8*name*(cap(p.entries)+cap(p.nodes)) + p.index.Size() + cap(p.stops) + cap(p.outlined) + 2*value*cap(p.constants)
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
	case p.Source[p.pos+len("## ")] == '{':
		return p.uncounted(p.pos+len("## "), fault.InvalidKey, nesting{})
	}
	return p.counted(p.pos+len("## "), nesting{})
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
	case p.lenient != nil:
		p.lenient.checkOpen(p)
	}
	p.peek()
	if p.err == nil && p.pos < p.end {
		p.fail(p.pos, fault.MalformedLine, "the payload goes on after its end: %s", fault.Excerpt(p.line(p.pos)))
	}
	if p.err != nil && p.err.Line == 0 {
		p.err = p.origin.Place(p.err, p.Source, p.shortCount)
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
	p.stop(p.origin.Place(err, p.Source, max(min(at, p.end-1), 0)))
}

// stop records an error that has its place, if there is one.
func (p *Parser) stop(err *fault.Error) {
	if p.err == nil && err != nil {
		p.err, p.peeked, p.indent = err, true, endOfBody
	}
}

// failShort records that something is missing, which at the end of the input means truncation.
func (p *Parser) failShort(at int, code, format string, args ...any) {
	p.reportShort(at, fault.New(code, format, args...))
}

func (p *Parser) reportShort(at int, err *fault.Error) {
	if p.peek() == endOfBody && p.pos >= p.end {
		fault.AsTruncated(err)
	}
	p.report(at, err)
}

// enter goes one level down, unless that is too deep. The caller undoes it with p.depth--.
func (p *Parser) enter(at int) {
	p.depth++
	if p.depth > p.config.MaxDepth {
		p.report(at, p.config.DepthError())
	}
}
