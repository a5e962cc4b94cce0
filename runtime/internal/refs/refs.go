// Package refs writes what a value repeats only once. It turns a record into another, in which
// definitions come first and references stand for them, and has that printed in the dense layout.
// The parser expands the references again; package header has their syntax.
//
// The steps are: number the distinct containers (values.go) and strings (texts.go), choose those
// that are worth a definition (choose.go, prefixes.go), and record the result (rewrite.go).
// What stays as it is, whatever a reference would save, is in exempt.go.
package refs

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit/estimate"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/record"
	"github.com/gcfgen/gcfgen/runtime/internal/generic/writer"
	"github.com/gcfgen/gcfgen/runtime/internal/pool"
	"github.com/gcfgen/gcfgen/runtime/internal/rawmem"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Prices are in tokens.
const (
	referencePrice  = 1.5 // "$7", whose mark mostly joins the delimiter before it
	definitionPrice = 4   // "$7=" and a line feed, or the key of a row
	tablePrice      = 12  // "## $4-$9 [6:]{key" and a line feed
	// leastSaving pays for the header's flag and the comment, with a margin for wrong prices.
	leastSaving = 45
)

// sharer holds the memory of one call.
type sharer struct {
	values
	texts
	rewriter
	unshared []byte
	usage    pool.Usage
}

var sharers = sync.Pool{New: func() any { return new(sharer) }}

// Payload is printer.Payload with references, or without them if they would save nothing.
func Payload(dst []byte, head string, root *record.Level, c *config.Config) ([]byte, *fault.Error) {
	s, w := sharers.Get().(*sharer), writer.New(c)
	defer writer.Release(w)
	defer s.release()
	printer := writer.Printer(w)
	mark := s.share(w, root)
	// The definitions nest a little deeper than their values did, which may be too deep.
	shared, err := writer.Record(w)
	if mark == "" || err != nil {
		return printer.Payload(dst, head, root, c)
	}
	lines := *c
	lines.RootLines = true // so that a reader finds a definition at the start of a line
	out, err := printer.Payload(dst, s.explain(head, root), shared, &lines)
	// The comment, or a table of definitions, may pass a limit that the value alone keeps.
	if err != nil {
		return printer.Payload(dst, head, root, c)
	}
	if len(s.defined) == 0 {
		return out, nil
	}
	// References to containers change the layout around them, which the prices foresee only roughly.
	s.unshared, err = printer.Payload(s.unshared[:0], head, root, c)
	if with := out[len(dst):]; err == nil && !cheaper(with, s.unshared, mark) {
		return append(dst, s.unshared...), nil
	}
	return out, nil
}

// cheaper reports whether a takes fewer tokens than b. Counting them would take longer than all the
// rest, so a large payload goes by its bytes, its lines and its references.
func cheaper(a, b []byte, mark string) bool {
	const small = 8 << 10
	if len(b) <= small {
		return estimate.Tokens(rawmem.String(a)) < estimate.Tokens(rawmem.String(b))
	}
	price := func(text []byte) int {
		return len(text) + bytesPerToken*(bytes.Count(text, []byte("\n"))+bytes.Count(text, []byte(mark[:1])))
	}
	return price(a) < price(b)
}

// share gives w the value with references, and returns their mark. If that is empty, it gave nothing.
func (s *sharer) share(w *writer.Writer, root *record.Level) (mark string) {
	c, top := writer.Config(w), root.Cells[record.Root]
	var text, cells, nodes int
	for l := root; l != nil; l = l.Down {
		text, cells, nodes = text+len(l.Buf), cells+len(l.Cells), nodes+len(l.Nodes)
	}
	if !top.IsContainer() || !expandable(text, cells, nodes, c) {
		return ""
	}
	s.reserve(nodes, text)
	s.textIndex.Reserve(min(cells, text/shortText/2))
	s.spec35 = c.Spec35
	s.number(root.Down, root.Child(top))
	if saving := s.chooseValues() + s.chooseTexts(); saving >= leastSaving {
		mark = freeMark(root)
	}
	if mark != "" {
		s.rewrite(w, mark)
	}
	return mark
}

func (s *sharer) release() {
	used, capacity := len(s.keys)+64*(len(s.list)+len(s.nodes)), cap(s.keys)+cap(s.unshared)+64*(cap(s.list)+cap(s.nodes))
	if s.usage.Keep(used, capacity) {
		s.values.reset()
		s.texts.reset()
		s.rewriter.reset()
		sharers.Put(s)
	}
}

// explain adds the flag to the first line of head, and the comment that lets a model read the payload
// without a primer.
func (s *sharer) explain(head string, root *record.Level) string {
	first, rest, _ := strings.Cut(head, "\n")
	parts := []string{
		first, " ", header.ReferencesField, "=", s.mark, "\n", rest,
		"# ", s.mark, "N stands for the value defined as ", s.mark, "N below, also at the start of a string, as in ", s.mark, "N/x or ", s.mark, "N.x",
		"; the result is ", s.mark, header.ReferencesRoot,
	}
	if root.Down.Nodes[0].Shape != nil {
		parts = parts[:len(parts)-3]
	}
	s.text = s.text[:0]
	for _, part := range parts {
		s.text = append(s.text, part...)
	}
	s.text = append(s.text, '\n')
	return rawmem.String(s.text)
}

// freeMark returns the first mark that the data never has before a digit, or "" if it has them all.
// So data needs no escapes, and a price such as $5 cannot be taken for a reference.
func freeMark(root *record.Level) string {
	for _, mark := range []string{"$", "%", "&", "*", "$$", "%%", "&&", "$$$"} {
		top := root.Down.Nodes[0].Shape
		used := top != nil && slices.ContainsFunc(top.Names, func(name string) bool { return header.IsReserved(mark, name) })
		for l := root; l != nil && !used; l = l.Down {
			used = beforeDigit(l.Buf, mark)
		}
		if !used {
			return mark
		}
	}
	return ""
}

func beforeDigit(text []byte, mark string) bool {
	for {
		i := bytes.Index(text, []byte(mark))
		if i < 0 {
			return false
		}
		// A delimiter ends the text, so something follows a mark.
		if next := text[i+len(mark)]; '0' <= next && next <= '9' {
			return true
		}
		text = text[i+1:]
	}
}
