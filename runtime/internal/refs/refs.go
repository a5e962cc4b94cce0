// Package refs writes what a value repeats only once. It turns a record into another, in which
// definitions come first and references stand for them, and has that printed in the dense layout.
// The parser expands the references again; package header has their syntax.
//
// The steps are: find the distinct containers (values.go), choose those that are worth a definition
// (choose.go), do the same for strings and their prefixes (texts.go), and record the result (rewrite.go).
// What stays as it is, whatever a reference would save, is in exempt.go.
package refs

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/encode/record"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/fit"
	"github.com/gcfgen/gcfgen/runtime/internal/memory"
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

// Payload is Printer.Payload with references, or without them if they would save nothing.
func Payload(dst []byte, head string, root *record.Level, c *config.Config) ([]byte, *fault.Error) {
	w := record.New(c)
	defer record.Release(w)
	plain, err := record.PrinterOf(w).Payload(dst, head, root, c)
	// The prices foresee only roughly how references change the layout around them.
	shared := withReferences(w, head, root, *c)
	if shared != nil && (err != nil || cheaper(shared, plain[len(dst):])) {
		return append(dst, shared...), nil
	}
	return plain, err
}

// cheaper reports whether a takes fewer tokens than b. Those are counted only if the lengths leave a doubt.
func cheaper(a, b []byte) bool {
	return len(a) < len(b)/4*3 || fit.Estimate(memory.String(a)) < fit.Estimate(memory.String(b))
}

// withReferences returns the payload with references. It returns nil if they promise too little, or if the
// definitions or the comment pass a limit, which the value alone may keep.
func withReferences(w *record.Writer, head string, root *record.Level, c config.Config) []byte {
	if !root.Cells[record.Root].IsContainer() || !expandable(root, &c) {
		return nil
	}
	all := distinctValues(w, root)
	saving := chooseValues(all.list)
	saving += all.texts.choose(all.list)
	mark := freeMark(root)
	if saving < leastSaving || mark == "" {
		return nil
	}
	r := rewriter{w: w, mark: mark}
	r.rewrite(all.texts.list, all.list)
	shared, err := record.Record(w)
	if err != nil {
		return nil
	}
	c.RootLines = true // so that a reader finds a definition at the start of a line
	out, err := record.PrinterOf(w).Payload(nil, explain(head, mark, root), shared, &c)
	if err != nil {
		return nil
	}
	return out
}

// explain adds the flag to the first line of head, and the comment that lets a model read the payload
// without a primer.
func explain(head, mark string, root *record.Level) string {
	first, rest, _ := strings.Cut(head, "\n")
	comment := fmt.Sprintf("# %sN stands for the value defined as %[1]sN below, also at the start of a string, as in %[1]sN/x or %[1]sN.x", mark)
	if root.Down.Nodes[0].Shape == nil {
		comment += "; the result is " + mark + header.ReferencesRoot
	}
	return first + " " + header.ReferencesField + "=" + mark + "\n" + rest + comment + "\n"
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
