package deltawire

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/decode/parser"
	"github.com/gcfgen/gcfgen/runtime/internal/decode/reader"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/govalue"
	"github.com/gcfgen/gcfgen/runtime/internal/graphwire"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
	"github.com/gcfgen/gcfgen/runtime/internal/text/textio"
)

// applyFull takes a full payload in the generic profile. Its root says whether it is a tree or a keyed set.
func (c *Consumer) applyFull(in *textio.Text, to govalue.Target) *fault.Error {
	root := in.Header.Value("pack_root")
	_, hasKey := in.Header.Get("key")
	next := new(state)
	err := c.parse(in, func(r *reader.Reader) (err *fault.Error) {
		switch {
		case strings.HasPrefix(root, treeAlgorithm):
			v, err := parsed(&reader.Parser(r).Document, reader.Peek(r), c.Config)
			next = treeState(v)
			if err := cmp.Or(err, checkRoot(next.root, root)); err != nil {
				return err
			}
			to.Value(r)
			return nil
		case hasStrayRoot(in):
			return in.Locate(fault.New(fault.WrongPayload, "the header is damaged around its root; ask for a full payload"), 0)
		case c.Schema.Columns == nil || root == "" && !hasKey:
			return c.readWithoutRoot(in, r, to)
		case root == "" || in.Header.Value("key") != c.Schema.keyName():
			return in.Locate(fault.New(fault.WrongPayload, "the header of a keyed set needs pack_root, and key=%s for this consumer", c.Schema.keyName()), 0)
		}
		next, err = readSet(reader.Parser(r), reader.Peek(r))
		if err != nil && err.Code == fault.UnsupportedValue {
			// No hash is defined for a nested value, so a table that has one is outside the protocol.
			next = new(state)
			return c.readWithoutRoot(in, r, to)
		}
		if err == nil {
			err = next.verify(in)
		}
		return err
	})
	if err == nil && next.set != nil {
		err = c.deliver(next, to)
	}
	if err == nil {
		c.current.Store(next)
	}
	return err
}

// readWithoutRoot takes a payload from outside the protocol, such as that of a table with duplicate keys.
func (c *Consumer) readWithoutRoot(in *textio.Text, r *reader.Reader, to govalue.Target) *fault.Error {
	if err := checkEnd(in); err != nil {
		return err
	}
	// A payload that is truncated after its header is valid, and would pass for an empty set.
	if v := reader.Peek(r); c.Schema.Columns != nil && v.Kind == parser.Object && !slices.Contains(reader.Parser(r).NameLists[v.N], c.Schema.Name) {
		return fault.New(fault.WrongPayload, "the payload does not hold the consumer's table")
	}
	to.Value(r)
	return nil
}

func (c *Consumer) applyFullGraph(in *textio.Text, to govalue.Target) *fault.Error {
	g := graphwire.New(c.Config)
	defer graphwire.Release(g)
	learn, err := c.Receiver.Load().Parse(g, in)
	if err != nil {
		return err
	}
	normal, err := graphOf(g.Content, c.Config)
	if err != nil {
		return err
	}
	next := normal.state()
	if err := next.verify(in); err != nil {
		return err
	}
	next.graph.PackRoot = next.root
	if _, counted := in.Header.Get("symbols"); next.root == "" && !counted && !strings.Contains(in.Padded, "\n"+header.TrailerPrefix) {
		return in.Locate(fault.New(fault.WrongPayload, "the payload has no pack root, count of symbols or trailer to show that it is whole"), 0)
	}
	if err := c.deliver(next, to); err != nil {
		return err
	}
	c.current.Store(next)
	learn()
	return nil
}

// verify compares the root of a set or a graph with the one that its full payload declares. One of another
// algorithm is as good as none (spec 10.2), and leaves s without a root.
func (s *state) verify(in *textio.Text) *fault.Error {
	if declared := in.Header.Value("pack_root"); strings.HasPrefix(declared, specAlgorithm) {
		return checkRoot(s.root, declared)
	}
	s.root = ""
	return checkEnd(in)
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
