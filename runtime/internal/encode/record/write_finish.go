package record

import (
	"math"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/text/header"
)

// Narrowing is the step that selects members. Its result is valid until release is called.
type Narrowing func(root *Level, c *config.Config) (narrowed *Level, release func(), _ *fault.Error)

// Printing is a step that appends a payload: head, which is whole lines, and then the value whose top level is root.
type Printing func(dst []byte, head string, root *Level, c *config.Config) ([]byte, *fault.Error)

// IsStep makes it a config.Step.
func (Narrowing) IsStep() {}

// IsStep makes it a config.Step.
func (Printing) IsStep() {}

// Finish appends the payload to dst, in place if it fits. It may overwrite any of the spare
// capacity of dst, also beyond the result. On an error it returns dst as it was given. The Writer
// must not be used afterwards.
func (w *Writer) Finish(dst []byte) ([]byte, error) {
	root, release, err := Narrowed(w)
	switch {
	case err != nil:
	case w.config.Fit != nil:
		dst, err = w.config.Fit.(Printing)(dst, header.Line(w.config.Layout), root, w.config)
	default:
		dst, err = Print(w, dst, header.Line(w.config.Layout), root)
	}
	release()
	Release(w)
	return dst, fault.AsError(err)
}

// Record returns the top level of what w has recorded, which is valid until w is reset or released.
func Record(w *Writer) (*Level, *fault.Error) {
	for l := &w.root; l != nil && len(l.Buf) > 0; l = l.down {
		// The offsets of the cells have wrapped around.
		if uint64(len(l.Buf)) > math.MaxUint32 {
			w.failAt(0, w.config.OutputError())
		}
	}
	return &w.root.Level, w.err
}

// Narrowed is Record with only the members that the options select. The others are omitted, so
// each object keeps its shape. The caller calls release, also after an error.
func Narrowed(w *Writer) (root *Level, release func(), err *fault.Error) {
	root, err = Record(w)
	if err != nil || w.config.Narrow == nil {
		return root, func() {}, err
	}
	return w.config.Narrow.(Narrowing)(root, w.config)
}

// Print appends head and all of a record, which need not be that of w, in the layout that w has for its options.
func Print(w *Writer, dst []byte, head string, root *Level) ([]byte, *fault.Error) {
	switch c := w.config; {
	case c.Print != nil:
		return c.Print.(Printing)(dst, head, root, c)
	case c.Layout == config.References:
		return c.Share.(Printing)(dst, head, root, c)
	}
	return w.printer.Payload(dst, head, root, w.config)
}

// PrinterOf returns a printer that is pooled with w.
func PrinterOf(w *Writer) *Printer { return &w.printer }
