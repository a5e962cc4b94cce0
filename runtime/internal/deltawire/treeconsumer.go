package deltawire

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gcfgen/gcfgen/runtime/internal/codec"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/source"
)

// tree is a value that has been verified against its root.
type tree struct {
	value
	packRoot string
}

// noTree stands in for a tree that is not held.
var noTree = new(tree)

// GenericConsumer follows one value in the generic profile. Each reply says by its root whether it is
// about a tree or a keyed set, which needs the Schema of Sets. It is safe for concurrent use.
type GenericConsumer struct {
	Sets SetConsumer

	held atomic.Pointer[tree]
}

// Root returns the root to echo, or "".
func (c *GenericConsumer) Root() string {
	return cmp.Or(cmp.Or(c.held.Load(), noTree).packRoot, c.Sets.Root())
}

// Apply has decode take the value that a reply leads to. Only if that succeeds too does c move on.
func (c *GenericConsumer) Apply(data []byte, decode func(*reader.Reader)) *fault.Error {
	in, err := open(data, c.Sets.Config, header.Generic)
	if err != nil {
		return err
	}
	if strings.HasPrefix(cmp.Or(in.Header.Value("base_root"), in.Header.Value("pack_root")), treeAlgorithm) {
		if err := c.applyTree(in, decode); err != nil {
			return explain(in, err)
		}
		c.Sets.held.Store(nil)
		return nil
	}
	if hasStrayRoot(in) {
		return in.Locate(fault.New(fault.WrongPayload, "the header is damaged around its root; ask for a full payload"), 0)
	}
	err = c.Sets.apply(in, decode)
	if err == nil {
		c.held.Store(nil)
	}
	return cmp.Or(err, in.CutError(c.Sets.Config))
}

// hasStrayRoot reports whether the header of a tree is damaged or broken in two, so that a delta or an
// unchanged payload would pass for a value. A member that only mentions a root is no rest of a header.
func hasStrayRoot(in *source.Text) bool {
	const mark = "_root=" + treeAlgorithm
	second, _, _ := strings.Cut(in.Padded[in.Body:in.End], "\n")
	before, _, found := strings.Cut(second, mark)
	isRest := slices.ContainsFunc([]string{" unchanged=true pack", " delta=true base"}, func(start string) bool {
		return strings.HasSuffix(start, before)
	})
	return found && isRest || strings.Contains(in.Padded[:in.Body], mark)
}

func (c *GenericConsumer) applyTree(in *source.Text, decode func(*reader.Reader)) (err *fault.Error) {
	base := cmp.Or(c.held.Load(), noTree)
	next := base
	switch {
	case in.Header.Flag("unchanged"):
		err = checkUnchanged(in, base.packRoot, "count", len(base.members))
	case in.Header.Flag("delta"):
		next, err = c.delta(in, base)
	default:
		return c.full(in, decode)
	}
	if err != nil {
		return err
	}
	data, err := next.payload(header.DenseLine, c.Sets.own())
	if err == nil {
		err = c.Sets.decodeOwn(data, decode)
	}
	if err != nil {
		return fault.Detach(err, "reading the new value")
	}
	return advance(&c.held, in, base, next)
}

func (c *GenericConsumer) full(in *source.Text, decode func(*reader.Reader)) *fault.Error {
	next := new(tree)
	var failure *fault.Error
	err := codec.DecodeText(in, c.Sets.Config, func(r *reader.Reader) {
		next.value, failure = parsed(&reader.Parser(r).Document, reader.Peek(r), c.Sets.Config)
		if failure == nil {
			failure = next.seal(in.Header.Value("pack_root"))
		}
		if failure == nil {
			decode(r)
		}
	})
	if err := cmp.Or(err, failure); err != nil {
		return err
	}
	return advance(&c.held, in, nil, next)
}

func (c *GenericConsumer) delta(in *source.Text, base *tree) (*tree, *fault.Error) {
	h, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	var body value
	err = withDocument(in, c.Sets.Config, func(p *parser.Parser, root *parser.Value) (err *fault.Error) {
		body, err = parsed(&p.Document, root, c.Sets.Config)
		return err
	})
	if err != nil {
		return nil, err
	}
	unknown := func(name string) bool {
		return !slices.Contains([]string{added, changed, patched, removed, moved, set, unset}, name)
	}
	if !body.isObject() || slices.ContainsFunc(body.names, unknown) {
		return nil, fault.New(fault.MalformedDelta, "a delta has only the sections added, changed, patched, removed, moved, set and unset")
	}
	if err := checkBase(base.packRoot, h.BaseRoot); err != nil {
		return nil, err
	}
	p := Place{
		Way: strings.FieldsFunc(in.Header.Value("list"), func(r rune) bool { return r == '.' }),
		Key: strings.FieldsFunc(in.Header.Value("key"), func(r rune) bool { return r == ',' }),
	}
	next := new(tree)
	next.value, err = p.apply(&base.value, &body)
	if err != nil {
		return nil, err
	}
	return next, next.seal(h.NewRoot)
}

// seal gives t its root, which must be the declared one.
func (t *tree) seal(declared string) *fault.Error {
	t.packRoot = t.root()
	return checkRoot(t.packRoot, declared)
}
