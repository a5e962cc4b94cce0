package direct

import (
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/scalar"
)

// payload is what all the Encoders of one call share.
type payload struct {
	maxDepth int // 0 after an error, so that opening a container needs one check
	err      *fault.Error
	config   *config.Config
	dst      []byte
	text     output
	root     Encoder
	encoders int // how many there are in all

	columns    []*Columns // a stack, of which the tables that are open use the first surveys
	surveys    int
	unsurveyed Columns // stands for those of a list that cannot be a table where it is

	scratch []byte // the text of a token that is yet to be quoted
	keyText []byte // the same for a key
	aside   output // tokens that are yet to be placed: constants, or a marshaler's JSON
	tree    jsonTree
	sorter  *record.Writer // sorts the keys of maps, and owns their shapes; nil until there is one
	planned *record.Writer // records a value for the planner
	planner recorder       // nil until a value needs it, so that a program without one does not link it
	usage   memory.Usage
}

var payloads = sync.Pool{New: func() any {
	p := new(payload)
	p.text.init(p)
	p.aside.init(p)
	p.unsurveyed.blocked = true
	p.root = Encoder{payload: p, out: &p.text, next: finished, form: atRoot, delimiter: '\n'}
	return p
}}

// New returns the Encoder of a payload, which takes one value, at position 0. Finish appends it to dst.
func New(dst []byte, c *config.Config) *Encoder {
	p := payloads.Get().(*payload)
	p.config, p.maxDepth, p.dst, p.root.in = c, c.MaxDepth, dst, scalar.ContextOf(c.Layout)
	if len(dst) < cap(dst) {
		p.text.Set(dst[len(dst):])
	}
	p.text.add(header.Line(c.Layout))
	return &p.root
}

// Finish returns dst with the payload, or on an error as it was given. Any of its spare capacity may
// have been overwritten. The Encoder must not be used afterwards.
func (e *Encoder) Finish() ([]byte, error) {
	p := e.payload
	p.checkSize()
	dst, text, err := p.dst, p.text.Bytes(), p.err
	inPlace := len(dst) < cap(dst) && memory.Start(text) == memory.End(dst)
	switch {
	case err != nil:
	case inPlace:
		dst = dst[:len(dst)+len(text)]
	default:
		dst = append(dst, text...)
	}
	if !inPlace {
		p.text.own = text
	}
	p.release(len(text))
	return dst, fault.AsError(err)
}

func (p *payload) release(used int) {
	const frameSize = 1 << 10
	capacity := cap(p.text.own) + cap(p.scratch) + cap(p.keyText) + cap(p.aside.Bytes()) + frameSize*(p.encoders+len(p.columns))
	for o := p.text.below; o != nil; o = o.below {
		o.Truncate(0)
		capacity += cap(o.Bytes())
	}
	for _, w := range [...]*record.Writer{p.sorter, p.planned} {
		if w != nil {
			record.Release(w)
		}
	}
	p.text.Set(p.text.own[:0])
	p.dst, p.sorter, p.planned, p.err, p.surveys = nil, nil, nil, nil, 0
	if p.usage.Keep(used, capacity) {
		payloads.Put(p)
	}
}

// stop records the first error. No container opens after it, which is what ends the walk of a cyclic value.
func (p *payload) stop(err *fault.Error) {
	if p.err == nil {
		p.err, p.maxDepth = err, 0
	}
}

// checkSize enforces the limit on output, of which attachments that wait are a part.
func (p *payload) checkSize() {
	total := 0
	for o := &p.text; o != nil; o = o.below {
		total += o.Len()
	}
	if total > p.config.MaxOutput {
		p.stop(p.config.OutputError())
	}
}
