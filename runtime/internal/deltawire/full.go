package deltawire

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// applyFull takes a full payload in the generic profile.
func (c *Consumer) applyFull(in *textio.Text, to memory.Address) *fault.Error {
	var next state
	err := c.parse(in, func(r *reader.Reader) (err *fault.Error) {
		next, err = c.readFull(in, reader.Parser(r), reader.Peek(r))
		if err == nil && next.set == nil {
			c.coder.Decode(r, to)
		}
		return err
	})
	if err == nil && next.set != nil {
		err = c.deliver(&next, to)
	}
	if err == nil {
		c.current.Store(&next)
	}
	return err
}

// readFull verifies a full payload. Its root says whether it is a tree or a keyed set. One from outside the
// protocol, such as that of a table with duplicate keys, leaves nothing to hold.
func (c *Consumer) readFull(in *textio.Text, p *parser.Parser, v *parser.Value) (next state, err *fault.Error) {
	root, isSet := in.Header.Value("pack_root"), c.schema.Columns != nil
	switch key, hasKey := in.Header.Get("key"); {
	case strings.HasPrefix(root, treeAlgorithm):
		next.tree, err = parsed(&p.Document, v, c.config)
		next.root = next.tree.root()
		return next, cmp.Or(err, checkRoot(next.root, root))
	case hasStrayRoot(in):
		return next, in.Locate(fault.New(fault.WrongPayload, "the header is damaged around its root; ask for a full payload"), 0)
	case isSet && root != "" && key == c.schema.keyName():
		s, err := readSet(p, v)
		if err == nil {
			return verified(state{root: s.Root, set: s}, in)
		}
		// No hash is defined for a nested value, so a table that has one is outside the protocol.
		if err.Code != fault.UnsupportedValue {
			return next, err
		}
	case isSet && (root != "" || hasKey):
		return next, in.Locate(fault.New(fault.WrongPayload, "the header of a keyed set needs pack_root, and key=%s for this consumer", c.schema.keyName()), 0)
	}
	// A payload that is truncated after its header is valid, and would pass for an empty set.
	if isSet && v.Kind == parser.Object && !slices.Contains(p.Names(v), c.schema.name) {
		err = fault.New(fault.WrongPayload, "the payload does not hold the consumer's table")
	}
	return next, cmp.Or(checkEnd(in), err)
}

func (c *Consumer) applyFullGraph(in *textio.Text, to memory.Address) *fault.Error {
	g := graphwire.New(c.config)
	defer graphwire.Release(g)
	learn, err := c.Receiver.Load().Parse(g, in)
	normal, invalid := graphOf(g.Content, c.config)
	if err := cmp.Or(err, invalid); err != nil {
		return err
	}
	next, err := verified(state{root: normal.PackRoot, graph: normal}, in)
	if err != nil {
		return err
	}
	next.graph.PackRoot = next.root
	if _, counted := in.Header.Get("symbols"); next.root == "" && !counted && !strings.Contains(in.Padded, "\n"+header.TrailerPrefix) {
		return in.Locate(fault.New(fault.WrongPayload, "the payload has no pack root, count of symbols or trailer to show that it is whole"), 0)
	}
	if err := c.deliver(&next, to); err != nil {
		return err
	}
	c.current.Store(&next)
	learn()
	return nil
}

// verified compares the root of a set or a graph with the one that its full payload declares. One of another
// algorithm is as good as none (spec 10.2), and leaves s without a root.
func verified(s state, in *textio.Text) (state, *fault.Error) {
	if declared := in.Header.Value("pack_root"); strings.HasPrefix(declared, specAlgorithm) {
		return s, checkRoot(s.root, declared)
	}
	s.root = ""
	return s, checkEnd(in)
}

// checkEnd stands in for a root: without one, only the last line feed shows that a row is whole.
func checkEnd(in *textio.Text) *fault.Error {
	if in.Unterminated {
		return in.Locate(fault.AsTruncated(fault.New(fault.MalformedLine, "the payload has neither a pack root nor a line feed at its end")), in.End-1)
	}
	return nil
}

// hasStrayRoot reports whether the header of a tree is damaged or broken in two, so that a delta or an
// unchanged payload would pass for a value. A member that only mentions a root is no rest of a header.
func hasStrayRoot(in *textio.Text) bool {
	const unchangedStart, deltaStart, mark = " unchanged=true pack", " delta=true base", "_root=" + treeAlgorithm
	second, _, _ := strings.Cut(in.Padded[in.Body:in.End], "\n")
	before, _, found := strings.Cut(second, mark)
	isRest := strings.HasSuffix(unchangedStart, before) || strings.HasSuffix(deltaStart, before)
	return found && isRest || strings.Contains(in.Padded[:in.Body], mark)
}
