package gcf

import (
	"io"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/gcfgen/gcfgen/runtime/internal/config"
	"github.com/gcfgen/gcfgen/runtime/internal/fault"
	"github.com/gcfgen/gcfgen/runtime/internal/header"
	"github.com/gcfgen/gcfgen/runtime/internal/sink"
	"github.com/gcfgen/gcfgen/runtime/internal/walker"
	"github.com/gcfgen/gcfgen/runtime/internal/writer"
)

// TableWriter streams a payload of one table, whose number of rows is not known in advance. It
// holds one row and a small buffer. It is not safe for concurrent use.
//
// T is a flat struct: its fields are scalars, or marshal to scalars. For any other type every
// method returns an error and nothing is written. An error of the io.Writer sticks.
type TableWriter[T any] struct {
	out    sink.Sink
	row    *writer.Writer
	encode func(*writer.Writer, unsafe.Pointer)
	rows   int
}

// NewTableWriter returns a writer of the table with the given name, or if that is empty of a table
// that is the payload's root.
func NewTableWriter[T any](w io.Writer, name string, opts ...Option) *TableWriter[T] {
	t := reflect.TypeFor[T]()
	row, err := walker.RowOf(t)
	if err != nil {
		return &TableWriter[T]{out: sink.New(w, nil, err)}
	}
	root, err := walker.Root(t)
	start := writer.AppendTableHeader([]byte(header.GenericLine), name, -1, row.Columns, -1)
	return &TableWriter[T]{out: sink.New(w, start, err), row: writer.New(config.New(opts)), encode: root.Encode}
}

// Write adds a row. One that cannot be encoded is an error that writes nothing, after which the
// stream can go on.
func (t *TableWriter[T]) Write(row *T) error {
	if err := t.out.Check(); err != nil {
		return err
	}
	// Done first, since a marshaler that panicked has left its row unfinished.
	writer.Reset(t.row)
	if row == nil {
		t.row.Null()
	} else {
		t.encode(t.row, unsafe.Pointer(row))
	}
	line, err := writer.AppendRow(t.out.Room(), t.row)
	if err != nil {
		return fault.InElement(err, t.rows)
	}
	t.rows++
	return fault.AsError(t.out.Write(line))
}

// Flush passes the header and the rows so far on to the io.Writer.
func (t *TableWriter[T]) Flush() error { return fault.AsError(t.out.Flush()) }

// Close writes the trailer and flushes. It does not close the io.Writer, and calling it again
// writes nothing. If the rows are not all there, call Flush instead: the missing trailer tells the
// reader so.
func (t *TableWriter[T]) Close() error {
	return fault.AsError(t.out.Close([]byte(header.TrailerPrefix + " counts=" + strconv.Itoa(t.rows) + "\n")))
}
